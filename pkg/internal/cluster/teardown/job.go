package teardown

import (
	"fmt"
	"path"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cleanupjob"
)

const (
	cleanupApp = "rook-ceph-cleanup"
	// maxJobName is Rook's limit for these Jobs.
	maxJobName = 53
	dataMount  = "/var/lib/rook"
)

func cleanupLabels(c *pass.Cluster) labels.Set {
	return labels.Set{kube.LabelApp: cleanupApp, kube.LabelCluster: c.Namespace}
}

func jobName(p place) string {
	return naming.NameWithin(maxJobName, "cluster-cleanup-job-%s", p.name())
}

// buildJob returns a Job that the CephCluster owns, so that none outlives a deletion that is ended by force.
func buildJob(c *pass.Cluster, plan plan, p place) *batchv1.Job {
	in := daemon.InputsFor(c, "cleanup")
	// The operator's image has LVM too, and the cluster's may be one that cannot be pulled.
	in.Image, in.PullPolicy = c.Operator.Image, c.Operator.PullPolicy
	pod := daemon.Task(c, cleanupApp, cleanupjob.Name, in)
	pod.Labels[cleanupApp] = "true"
	// The data is where it is, however the node has been tainted or cordoned since.
	pod.Spec.Tolerations = append(pod.Spec.Tolerations, corev1.Toleration{Operator: corev1.TolerationOpExists})

	sanitize := c.Object.Spec.CleanupPolicy.SanitizeDisks
	order := cleanupjob.Order{FSID: plan.FSID, Namespace: c.Namespace, MonKeyID: plan.MonKeyID, Sanitize: cleanupjob.Sanitize{
		Complete: sanitize.Method == "complete", Random: sanitize.DataSource == "random", Passes: max(int(sanitize.Iteration), 1),
	}}
	if p.Host != "" {
		pod.PinTo(p.Host)
		pod.MountHostDevices()
		pod.MountHostPath("lvm-locks", cephpod.LVMLockDir, cephpod.LVMLockDir)
		if order.HostDisks = true; plan.DataDir != "" {
			order.DataDir = dataMount
			pod.MountHostPath("data", plan.DataDir, dataMount)
		}
	}
	if p.MonClaim != "" {
		order.DataDir = dataMount
		pod.Mount(corev1.VolumeMount{Name: "data", MountPath: path.Join(dataMount, "mon")}, daemon.ClaimSource(p.MonClaim))
	}
	encrypted := func(set cephv1.StorageClassDeviceSet) bool { return set.Encrypted }
	if len(p.OSDClaims) > 0 && slices.ContainsFunc(c.Object.Spec.Storage.StorageClassDeviceSets, encrypted) {
		pod.Main().SecurityContext.Privileged = new(true) // Rook's pods leave their dm-crypt devices open
	}
	for i, claim := range p.OSDClaims {
		device := fmt.Sprint("claim", i)
		pod.AttachClaim(device, claim)
		order.Devices = append(order.Devices, "/dev/"+device)
	}
	pod.Agent(order.Args()...)
	return pod.Job(jobName(p))
}
