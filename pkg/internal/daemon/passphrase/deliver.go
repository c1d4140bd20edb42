package passphrase

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/keystore"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

const (
	// Volume holds the files of osdkey.Dir.
	Volume = "passphrase"
	// FetchCommand is the init container, and the command of corvid that it runs.
	FetchCommand = "fetch-passphrase"
	// CredentialsDir is where that container alone has the store's credentials.
	CredentialsDir = "/etc/corvid-key-store"

	credentialsVolume = "key-store"
)

// Deliver puts a claim's passphrase at osdkey.Path in a pod's main container. It does nothing for the zero place.
//
// An outside store is asked by an init container in the operator's image. So the pod starts while the operator is down,
// the passphrase is never in a Secret, and the agent links no client of a store.
func Deliver(pod *daemon.Pod, place osdkey.Place, claim string) {
	if place != (osdkey.Place{}) {
		deliver(pod, place, claim, []osdkey.Slot{osdkey.Current})
	}
}

// DeliverAll is Deliver with the passphrases of a rotation too.
func DeliverAll(pod *daemon.Pod, place osdkey.Place, claim string) {
	deliver(pod, place, claim, osdkey.Slots)
}

func deliver(pod *daemon.Pod, place osdkey.Place, claim string, slots []osdkey.Slot) {
	pod.Annotations[osdpod.AnnotationKeyPlace] = place.Input()
	mount := corev1.VolumeMount{Name: Volume, MountPath: osdkey.Dir, ReadOnly: true}
	var files []corev1.VolumeProjection
	if !place.Outside() {
		for _, slot := range slots {
			files = append(files, secretFile(slot.Entry(claim), keystore.SecretKey, string(slot), slot != osdkey.Current))
		}
		pod.Mount(mount, projected(files))
		return
	}
	pod.Mount(mount, corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{Medium: corev1.StorageMediumMemory}})

	fetch := *pod.Spec.InitContainers[0].DeepCopy() // the one that installs the agent
	fetch.Name, fetch.Command = FetchCommand, []string{daemon.CommandInImage, FetchCommand}
	fetch.Args = []string{"--place=" + daemon.Literal(place.Input()), "--claim=" + claim}
	fetch.TerminationMessagePolicy = corev1.TerminationMessageFallbackToLogsOnError
	fetch.VolumeMounts = []corev1.VolumeMount{
		{Name: Volume, MountPath: osdkey.Dir}, {Name: credentialsVolume, MountPath: CredentialsDir, ReadOnly: true},
	}
	for _, slot := range slots {
		if fetch.Args = append(fetch.Args, "--slot="+string(slot)); place.Provider == osdkey.KMIP {
			files = append(files, secretFile(slot.Entry(claim), keystore.SecretKey, slot.Entry(claim), true))
		}
	}
	// They are optional so that the container starts, and says which is missing.
	for _, source := range place.Sources() {
		files = append(files, secretFile(source.Secret, source.Key, string(source.Credential), true))
	}
	if place.Role != "" {
		pod.Spec.ServiceAccountName = daemon.OSDAccount
		files = append(files, corev1.VolumeProjection{
			ServiceAccountToken: &corev1.ServiceAccountTokenProjection{Path: string(osdkey.AccountToken),
				ExpirationSeconds: new(int64(3600))},
		})
	}
	pod.Spec.InitContainers = append(pod.Spec.InitContainers, fetch)
	pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: credentialsVolume, VolumeSource: projected(files)})
}

func secretFile(secret, key, file string, optional bool) corev1.VolumeProjection {
	return corev1.VolumeProjection{Secret: &corev1.SecretProjection{
		LocalObjectReference: corev1.LocalObjectReference{Name: secret}, Optional: &optional,
		Items: []corev1.KeyToPath{{Key: key, Path: file}},
	}}
}

func projected(files []corev1.VolumeProjection) corev1.VolumeSource {
	return corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{Sources: files, DefaultMode: new(int32(0o400))}}
}
