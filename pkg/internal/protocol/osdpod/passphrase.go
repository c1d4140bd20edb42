package osdpod

import (
	"cmp"
	"encoding/json"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
)

// AnnotationKeyPlace, on corvid's pod of an encrypted OSD on claims, holds its osdkey.Place.
const AnnotationKeyPlace = "corvid/passphrase-place-v1"

// KeyPlace says where the pod of an OSD on claims gets its passphrase, and is zero for any other. Of Rook's pod
// it gives only the provider.
func KeyPlace(d *appsv1.Deployment) (place osdkey.Place) {
	if text, ours := d.Spec.Template.Annotations[AnnotationKeyPlace]; ours {
		if json.Unmarshal([]byte(text), &place) != nil {
			return osdkey.Place{Provider: "unreadable"}
		}
		return place
	}
	has := func(name string) bool {
		return slices.ContainsFunc(d.Spec.Template.Spec.InitContainers, func(c corev1.Container) bool { return c.Name == name })
	}
	switch {
	case has("encryption-kms-get-kek"):
		place.Provider = osdkey.Provider(cmp.Or(Env(d, "KMS_PROVIDER"), Env(d, "KMIP_KMS_PROVIDER"), "unnamed"))
	case has("encryption-open"):
		place.Provider = osdkey.Secrets
	}
	return place
}
