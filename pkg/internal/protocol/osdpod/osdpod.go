// Package osdpod reads an OSD's Deployment, whether Rook or corvid made it.
package osdpod

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// App is the app label of an OSD's objects, and the start of their names.
const App = "rook-ceph-osd"

// Rook's labels on an OSD's objects.
const (
	LabelID       = "ceph-osd-id"
	LabelStore    = "osd-store"
	LabelClaim    = "ceph.rook.io/pvc"
	LabelSet      = "ceph.rook.io/DeviceSet"
	LabelSetIndex = "ceph.rook.io/setIndex"
)

// Rook's variables and flags in an OSD's pod.
const (
	EnvUUID      = "ROOK_OSD_UUID"
	EnvData      = "ROOK_BLOCK_PATH"
	EnvMode      = "ROOK_CV_MODE"
	FlagLocation = "--crush-location="
)

// HoldsName is the ConfigMap in which a removal lists, by UUID, the OSDs that provisioning must not start again.
const HoldsName = "corvid-osd-holds"

// Bluestore is the only store that corvid makes or starts.
const Bluestore = "bluestore"

// Env returns a plain variable of the pod, or "". Rook puts some on an init container alone.
func Env(d *appsv1.Deployment, name string) string {
	pod := &d.Spec.Template.Spec
	for _, containers := range [][]corev1.Container{pod.Containers, pod.InitContainers} {
		for i := range containers {
			for _, v := range slices.Backward(containers[i].Env) {
				if v.Name == name && v.Value != "" {
					return v.Value
				}
			}
		}
	}
	return ""
}

// Flag returns what follows prefix in the daemon's arguments, or "".
func Flag(d *appsv1.Deployment, prefix string) string {
	for _, arg := range d.Spec.Template.Spec.Containers[0].Args {
		if value, found := strings.CutPrefix(arg, prefix); found {
			return value
		}
	}
	return ""
}

// Host returns what the pod is pinned to. It is empty if the OSD is portable.
func Host(d *appsv1.Deployment) string {
	selector := d.Spec.Template.Spec.NodeSelector
	if len(selector) == 0 {
		return ""
	}
	return cmp.Or(selector[corev1.LabelHostname], slices.Min(slices.Collect(maps.Values(selector))))
}

// Claims names the PersistentVolumeClaims that the pod uses.
func Claims(d *appsv1.Deployment) []string { return ClaimsIn(&d.Spec.Template.Spec) }

// ClaimsIn is Claims for any pod.
func ClaimsIn(pod *corev1.PodSpec) (names []string) {
	for _, volume := range pod.Volumes {
		if source := volume.PersistentVolumeClaim; source != nil {
			names = append(names, source.ClaimName)
		}
	}
	return names
}

// OutOfService reports whether an admin has declared a node powered off, so that its OSDs may start elsewhere.
func OutOfService(node *corev1.Node) bool {
	return slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == corev1.TaintNodeOutOfService })
}

// Store returns the OSD's object store.
func Store(d *appsv1.Deployment) string { return cmp.Or(d.Labels[LabelStore], Bluestore) }

// WhyOnlyRookBuilds says why corvid cannot build the pod of an OSD, as in "it is on LVM inside a claim". Such an OSD
// keeps the pod that it has. The answer is empty for any other Deployment.
func WhyOnlyRookBuilds(d *appsv1.Deployment) string {
	if d.Labels[kube.LabelApp] != App {
		return ""
	}
	switch l, onClaim := LayoutOf(d), d.Labels[LabelClaim] != ""; {
	case l.LVM && onClaim:
		return "it is on LVM inside a claim"
	case l.Key.Provider != "" && !l.Key.Usable():
		return "its passphrase is in " + l.Key.String()
	case l.Encrypted && !l.LVM && !l.Key.Usable():
		return "it is encrypted, and its pod does not say where the passphrase is"
	case Store(d) != Bluestore:
		return "its store is " + Store(d)
	case Env(d, EnvUUID) == "":
		return "it has no variable " + EnvUUID
	case l.Data == "" && !l.LVM:
		return "it has no variable " + EnvData
	case !slices.ContainsFunc(strings.Fields(Flag(d, FlagLocation)), namesHost):
		return "its CRUSH location names no host"
	case Host(d) == "" && d.Labels[LabelClaim] == "":
		return "it has neither a node nor a claim"
	}
	return ""
}

func namesHost(level string) bool { return strings.HasPrefix(level, "host=") && level != "host=" }

// OnlyRookBuilds reports whether WhyOnlyRookBuilds has a reason.
func OnlyRookBuilds(d *appsv1.Deployment) bool { return WhyOnlyRookBuilds(d) != "" }
