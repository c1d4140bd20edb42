package guard

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/envelope"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
)

const (
	// LabelKeptFor marks a volume of a mon or OSD with the namespace of its cluster.
	LabelKeptFor = "corvid/kept-for"
	// ProtectionFinalizer keeps what opens a cluster's data through the deletion of its namespace.
	ProtectionFinalizer = "ceph.rook.io/disaster-protection"

	annotationKept = "corvid/kept"
	// annotationReleased says when a volume got its reclaim policy back, just before its claim was to be deleted.
	annotationReleased = "corvid/released"
	keptVersion        = 1
	// releaseLasts is how long a release is believed while the claim stays. After that, its deletion was cut short.
	releaseLasts = time.Minute
)

// KeptVolume is what a volume remembers, so that it can be bound again when its namespace is gone.
type KeptVolume struct {
	Version int    `json:"version"`
	FSID    string `json:"fsid"`
	// ReclaimPolicy is the one that the volume gets back when its data is no longer wanted.
	ReclaimPolicy    corev1.PersistentVolumeReclaimPolicy `json:"reclaimPolicy"`
	ClaimLabels      map[string]string                    `json:"claimLabels,omitempty"`
	ClaimAnnotations map[string]string                    `json:"claimAnnotations,omitempty"`
}

// ReadKeptVolume returns the zero value for a volume that is not kept.
func ReadKeptVolume(volume *corev1.PersistentVolume) (kept KeptVolume, err error) {
	text, has := volume.Annotations[annotationKept]
	if kept, err = envelope.Decode[KeptVolume](text, keptVersion); has && (err != nil || kept.Version < 1) {
		return KeptVolume{}, fmt.Errorf("the annotation %s of PersistentVolume %s is damaged or of a later corvid; run that, or remove it",
			annotationKept, volume.Name)
	}
	return kept, nil
}

// IsBoundTo reports whether the volume is this very claim's. A copy of a claim names a volume that is not.
func IsBoundTo(volume *corev1.PersistentVolume, claim *corev1.PersistentVolumeClaim) bool {
	ref := volume.Spec.ClaimRef
	return ref != nil && ref.Namespace == claim.Namespace && ref.Name == claim.Name && ref.UID == claim.UID
}

// KeepVolume makes a claim's volume outlive the claim. It reports false if that has to be tried again.
func KeepVolume(ctx context.Context, c *pass.Cluster, volume *corev1.PersistentVolume, claim *corev1.PersistentVolumeClaim) (bool, error) {
	released, _ := time.Parse(time.RFC3339, volume.Annotations[annotationReleased])
	if !IsBoundTo(volume, claim) || !released.IsZero() && (claim.DeletionTimestamp != nil || time.Since(released) < releaseLasts) {
		return false, nil
	}
	kept, err := ReadKeptVolume(volume)
	if err != nil {
		return false, err
	}
	if policy := volume.Spec.PersistentVolumeReclaimPolicy; kept.Version == 0 || policy != corev1.PersistentVolumeReclaimRetain {
		kept.ReclaimPolicy = policy
	}
	kept.Version, kept.FSID, kept.ClaimLabels, kept.ClaimAnnotations = keptVersion, c.FSID, claim.Labels, maps.Clone(claim.Annotations)
	maps.DeleteFunc(kept.ClaimAnnotations, func(key, _ string) bool { return strings.Contains(key, "kubernetes.io/") })
	text, err := json.Marshal(kept)
	if err != nil {
		return false, err
	}
	_, err = c.Kube.Volumes.Patch(ctx, volume, func(next *corev1.PersistentVolume) {
		next.Spec.PersistentVolumeReclaimPolicy = corev1.PersistentVolumeReclaimRetain
		metav1.SetMetaDataLabel(&next.ObjectMeta, LabelKeptFor, c.Namespace)
		metav1.SetMetaDataAnnotation(&next.ObjectMeta, annotationKept, string(text))
		delete(next.Annotations, annotationReleased)
	})
	return err == nil, err
}

// releaseVolume gives a kept volume its reclaim policy back. Once it has no claim, that may destroy it.
func releaseVolume(ctx context.Context, client *kube.Client, volume *corev1.PersistentVolume) error {
	kept, err := ReadKeptVolume(volume)
	if err != nil {
		return err
	}
	_, err = client.Volumes.Patch(ctx, volume, func(next *corev1.PersistentVolume) {
		next.Spec.PersistentVolumeReclaimPolicy = cmp.Or(kept.ReclaimPolicy, next.Spec.PersistentVolumeReclaimPolicy)
		delete(next.Labels, LabelKeptFor)
		delete(next.Annotations, annotationKept)
		metav1.SetMetaDataAnnotation(&next.ObjectMeta, annotationReleased, time.Now().UTC().Format(time.RFC3339))
	})
	return err
}

// deleteClaim ends an act that has proved that a mon's or OSD's data is no longer wanted. The volume goes with the claim,
// if its StorageClass says so.
func deleteClaim(ctx context.Context, client *kube.Client, claim *corev1.PersistentVolumeClaim) error {
	if name := claim.Spec.VolumeName; name != "" {
		volume, found, err := client.Volumes.Live(ctx, "", name)
		if found && IsBoundTo(volume, claim) {
			err = releaseVolume(ctx, client, volume)
		}
		if err != nil {
			return err
		}
	}
	key, found, err := client.Secrets.Live(ctx, claim.Namespace, osdkey.Prefix+claim.Name)
	if found {
		err = client.Secrets.RemoveFinalizer(ctx, key, ProtectionFinalizer)
	}
	if err != nil {
		return err
	}
	return client.Claims.Delete(ctx, claim)
}

// RebindVolume frees a volume for a new claim of its old claim's name. A volume that is bound as it should be stays so.
//
// Proof: its claim was of this namespace, and no other claim has taken that name.
func RebindVolume(ctx context.Context, client *kube.Client, namespace, name string) error {
	volume, found, err := client.Volumes.Live(ctx, "", name)
	if !found || volume.Spec.ClaimRef == nil {
		return err
	}
	var claim *corev1.PersistentVolumeClaim
	err = prove("bind PersistentVolume "+name+" again", func() (_ string, err error) {
		ref := volume.Spec.ClaimRef
		if ref.Namespace != namespace {
			return "it belongs to a claim of namespace " + ref.Namespace + " now", nil
		}
		if claim, _, err = client.Claims.Live(ctx, namespace, ref.Name); claim != nil && claim.Spec.VolumeName != name {
			return "another claim has taken the name " + ref.Name + "; delete that one if its data is not wanted", err
		}
		return "", err
	})
	if err != nil || claim != nil && IsBoundTo(volume, claim) {
		return err
	}
	_, err = client.Volumes.Patch(ctx, volume, func(next *corev1.PersistentVolume) {
		next.Spec.ClaimRef.UID, next.Spec.ClaimRef.ResourceVersion = "", ""
		delete(next.Annotations, "pv.kubernetes.io/bound-by-controller")
	})
	return err
}
