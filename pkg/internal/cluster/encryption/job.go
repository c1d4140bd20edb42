package encryption

import (
	"strconv"

	batchv1 "k8s.io/api/batch/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/passphrase"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// A Job's annotations say which OSD it is for, and on which node.
const (
	annotationOSD  = "corvid/osd-uuid"
	annotationNode = "corvid/node"
)

// job builds the Job that makes an OSD's key slots agree with held. It shares the claims with the OSD, and sees no other disk.
func (r *rotations) job(osd encryptedOSD, held osdkey.Passphrases) *batchv1.Job {
	in, own := daemon.InputsFor(r.c, "keyrotation"), osd.deployment.Spec.Template.Spec
	in.Placement = cephv1.Placement{Tolerations: own.Tolerations}
	if _, set := r.c.Spec.Resources["keyrotation"]; !set {
		in.Resources = r.c.Spec.Resources["prepareosd"]
	}
	pod := daemon.Task(r.c, osdkey.RotationApp, "rotate", in)
	pod.Spec.NodeName = r.nodeOf(osd)
	pod.Annotations[annotationOSD], pod.Annotations[annotationNode] = osd.uuid, r.nodeOf(osd)
	pod.Annotations[osdkey.AnnotationPassphrases] = held.Fingerprint()
	pod.MountHostPath("cryptsetup-locks", "/run/cryptsetup", "/run/cryptsetup")
	passphrase.DeliverAll(pod, osd.place, osd.claim)
	args := []string{"rekey", "--expect=" + held.Fingerprint()}
	for i, volume := range own.Volumes {
		if volume.PersistentVolumeClaim == nil {
			continue
		}
		claim, device := volume.PersistentVolumeClaim.ClaimName, volume.Name
		if claim == osd.claim {
			device = osdjob.ClaimData
		} else if device != osdjob.ClaimDB && device != osdjob.ClaimWAL { // Rook names it after the claim
			device = "corvid-part-" + strconv.Itoa(i)
		}
		pod.AttachClaim(device, claim)
		args = append(args, "--device="+device)
	}
	pod.Agent(args...)
	return pod.Job(jobName(osd))
}

func jobName(osd encryptedOSD) string {
	return osdkey.RotationApp + "-" + osd.deployment.Labels[osdpod.LabelID]
}
