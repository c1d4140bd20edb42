package osd

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// Rook's labels and variables, which corvid both writes and reads back. Package osdpod has those that others read too.
const (
	labelClass    = "device-class"
	labelMedia    = "device-type"
	labelPortable = "portable"

	envClass    = "ROOK_OSD_DEVICE_CLASS"
	envNode     = "ROOK_NODE_NAME"
	envAffinity = "ROOK_TOPOLOGY_AFFINITY"

	flagWeight = "--osd-crush-initial-weight="

	annotationOwn = "corvid/osd-settings-v1"
)

// instance is an OSD that has a Deployment, which is the only place where these facts are stored.
type instance struct {
	id   int
	uuid string
	// host is what the pod is pinned to. It is empty if the OSD is portable.
	host string
	// claim is the data claim of an OSD of a device set, and volumes are all its claims.
	claim, set string
	volumes    []string
	// affinity is the label=value within which a portable OSD moves.
	affinity            string
	layout              osdpod.Layout
	class, media, store string
	weight              string
	location            location
	own                 ownSettings
	// keepsRookPod marks what Rook made and corvid's agent cannot start.
	keepsRookPod bool

	deployment *appsv1.Deployment
}

// ownSettings are what a node's entry or a device set gives its OSDs. The pod keeps a copy,
// so that an OSD whose entry leaves the spec goes on as it was.
type ownSettings struct {
	Resources corev1.ResourceRequirements `json:"resources,omitzero"`
	Placement cephv1.Placement            `json:"placement,omitzero"`
	Scheduler string                      `json:"scheduler,omitempty"`
	Tuning    string                      `json:"tuning,omitempty"`
}

func (i *instance) String() string { return "osd." + strconv.Itoa(i.id) }

// toRebuild reports whether the OSD's devices are to be erased and used again, once it is destroyed.
func (i *instance) toRebuild() bool {
	return i.deployment != nil && i.uuid != "" && i.deployment.Annotations[osdpod.AnnotationRebuild] == i.uuid
}

func (i *instance) builtByRook() bool { return rollout.BuiltByRook(i.deployment) }

// readInstance reads a Deployment that Rook or corvid made.
func readInstance(d *appsv1.Deployment) (*instance, error) {
	pod := &d.Spec.Template
	id, err := strconv.Atoi(d.Labels[osdpod.LabelID])
	if err != nil || len(pod.Spec.Containers) == 0 {
		return nil, fmt.Errorf("the Deployment %s has no OSD id in its label %s", d.Name, osdpod.LabelID)
	}
	env := func(name string) string { return osdpod.Env(d, name) }
	i := &instance{
		id: id, uuid: env(osdpod.EnvUUID), deployment: d, host: osdpod.Host(d),
		claim: d.Labels[osdpod.LabelClaim], set: d.Labels[osdpod.LabelSet], affinity: env(envAffinity),
		layout: osdpod.LayoutOf(d), keepsRookPod: osdpod.OnlyRookBuilds(d),
		class: cmp.Or(d.Labels[labelClass], env(envClass)), media: d.Labels[labelMedia], store: osdpod.Store(d),
		weight: osdpod.Flag(d, flagWeight), location: parseLocation(osdpod.Flag(d, osdpod.FlagLocation)), volumes: osdpod.Claims(d),
	}
	if rollout.BuiltByRook(d) {
		i.own = ownSettings{Resources: pod.Spec.Containers[0].Resources, Placement: cephv1.Placement{Tolerations: pod.Spec.Tolerations}}
	} else if json.Unmarshal([]byte(cmp.Or(pod.Annotations[annotationOwn], "{}")), &i.own) != nil {
		i.own = ownSettings{}
	}
	return i, nil
}
