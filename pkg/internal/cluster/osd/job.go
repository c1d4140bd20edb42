package osd

import (
	"cmp"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

const labelAttempt = "corvid/attempt"

func (p *preparer) jobHash(t *target) string { return kube.Hash(p.job(t, "").Spec) }

// job builds a prepare Job. It needs nothing of the cluster's identity, and so can start before there is one.
func (p *preparer) job(t *target, attempt string) *batchv1.Job {
	in := daemon.InputsFor(p.Cluster, "prepareosd")
	var own cephv1.Placement
	if t.group != nil {
		own = *cmp.Or(t.group.set.PreparePlacement, &t.group.set.Placement)
	}
	in.Placement = placementOf(p.Spec, "prepareosd", own)
	// Wherever an OSD may run, it must be possible to prepare one.
	in.Placement.Tolerations = slices.Concat(in.Placement.Tolerations, p.Spec.Placement["osd"].Tolerations)

	pod := daemon.Task(p.Cluster, osdjob.App, "provision", in)
	pod.Labels[labelAttempt] = attempt
	pod.UseAccount(daemon.OSDAccount)
	pod.Agent("osd", "prepare", "--namespace="+p.Namespace, "--configmap="+t.recordName(), "--attempt="+attempt, "--node=$(NODE_NAME)")
	pod.Main().Env = append(pod.Main().Env, daemon.FieldEnv("NODE_NAME", "spec.nodeName"))
	addEnvOverride(pod)
	config := daemon.OverrideSource(daemon.OverrideName)
	config.Projected.Sources[0].ConfigMap.Optional = new(true)
	pod.Mount(corev1.VolumeMount{Name: daemon.OverrideName, MountPath: "/etc/ceph", ReadOnly: true}, config)
	if t.group == nil {
		pod.PinTo(t.host)
		pod.MountHostDevices()
		mountLocks(pod)
		// Through the first process it follows the paths of PersistentVolumes. A mount of the node's root would pin all its volumes.
		pod.Spec.HostPID = true
		job := pod.Job(t.jobName())
		// On a claim, a pod that stayed would hold up the claim's deletion.
		job.Spec.TTLSecondsAfterFinished = new(int32(keepJobFor.Seconds()))
		return job
	}
	pod.Labels[osdpod.LabelClaim], pod.Labels[osdpod.LabelSet] = naming.LabelValue(t.claim), t.group.set.Name
	encrypted := func(d disk.Disk) bool { return d.LUKS != nil && d.LUKS.Owner != "" }
	if t.selection.Config.encrypted() || slices.ContainsFunc(t.disks(), encrypted) {
		allowMapping(pod)
	}
	pod.Spec.SchedulerName = t.group.set.SchedulerName
	for _, role := range claimRoles {
		if claim := t.group.claims[role]; claim != nil {
			pod.AttachClaim(role.device(), claim.Name)
			pod.Main().Args = append(pod.Main().Args, "--device="+role.device())
		}
	}
	return pod.Job(t.jobName())
}

func addEnvOverride(pod *daemon.Pod) {
	pod.Main().EnvFrom = append(pod.Main().EnvFrom, corev1.EnvFromSource{ConfigMapRef: &corev1.ConfigMapEnvSource{
		LocalObjectReference: corev1.LocalObjectReference{Name: "rook-ceph-osd-env-override"}, Optional: new(true),
	}})
}
