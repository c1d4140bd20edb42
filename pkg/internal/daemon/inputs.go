package daemon

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const allKinds = "all"

// Inputs are the spec fields, settings and keys that reach a pod. Their JSON is
// hashed and stored, so never rename a field, and let a new one be empty by
// default: otherwise a new corvid would restart every daemon.
type Inputs struct {
	Image         string                      `json:"image"`
	PullPolicy    corev1.PullPolicy           `json:"pullPolicy,omitempty"`
	Placement     cephv1.Placement            `json:"placement,omitzero"`
	Resources     corev1.ResourceRequirements `json:"resources,omitzero"`
	Annotations   map[string]string           `json:"annotations,omitempty"`
	Labels        map[string]string           `json:"labels,omitempty"`
	PriorityClass string                      `json:"priorityClass,omitempty"`
	Liveness      cephv1.ProbeSpec            `json:"liveness,omitzero"`
	Startup       cephv1.ProbeSpec            `json:"startup,omitzero"`
	DataDir       string                      `json:"dataDir,omitempty"`
	Privileged    bool                        `json:"privileged,omitempty"`
	Logs          *LogRotation                `json:"logs,omitempty"`

	HostNetwork bool `json:"hostNetwork,omitempty"`
	// Networks is the value of Multus' annotation.
	Networks  string `json:"networks,omitempty"`
	IPFamily  string `json:"ipFamily,omitempty"`
	DualStack bool   `json:"dualStack,omitempty"`
	// Encrypted and Compressed reach the daemon as options that it reads only when it starts.
	Encrypted  bool `json:"encrypted,omitempty"`
	Compressed bool `json:"compressed,omitempty"`

	// Key identifies the daemon's cephx key; see KeyID.
	Key string `json:"key,omitempty"`
	// Extra holds the inputs of one kind alone. Leave an entry out while it has its default.
	Extra map[string]string `json:"extra,omitempty"`
}

// KeyID stands for a key or a keyring in Inputs, without revealing it.
func KeyID(key string) string { return naming.HashText(key) }

// Add records one more input, unless its value is empty.
func (in *Inputs) Add(name, value string) {
	if value != "" {
		in.Extra = kube.Merged(in.Extra, map[string]string{name: value})
	}
}

// Hash changes when the daemon has to restart.
func (in Inputs) Hash() string {
	// An empty map in a manifest is the same as none.
	if r := in.Resources; len(r.Limits)+len(r.Requests)+len(r.Claims) == 0 {
		in.Resources = corev1.ResourceRequirements{}
	}
	return kube.Hash(in)
}

// InputsFor returns what the spec gives the pods of a role, which is a key of
// its maps: "mon", "prepareosd", "cleanup".
func InputsFor(c *pass.Cluster, role string) Inputs {
	spec := c.Spec
	return Inputs{
		Image:         spec.CephVersion.Image,
		PullPolicy:    spec.CephVersion.PullPolicy(),
		Placement:     MergePlacement(spec.Placement[allKinds], spec.Placement[role]),
		Resources:     spec.Resources[role],
		Annotations:   kube.Merged(spec.Annotations[role], spec.Annotations[allKinds]),
		Labels:        kube.Merged(spec.Labels[role], spec.Labels[allKinds]),
		PriorityClass: cmp.Or(spec.PriorityClassNames[role], spec.PriorityClassNames[allKinds]),
		DataDir:       spec.DataDirHostPath,
		Privileged:    c.Settings.PrivilegedHostPath,
		HostNetwork:   c.HostNetwork(),
		IPFamily:      spec.Network.IPFamily,
		DualStack:     spec.Network.DualStack,
	}
}

func daemonInputs(c *pass.Cluster, kind Kind) Inputs {
	in := InputsFor(c, string(kind))
	in.Encrypted = c.Spec.Network.Connections.Encryption.Enabled
	if kind.IsNodeDaemon() {
		in.Placement = cephv1.Placement{}
		return in
	}
	in.Compressed = kind == OSD && c.Spec.Network.Connections.Compression.Enabled
	in.Liveness = c.Spec.HealthCheck.LivenessProbe[string(kind)]
	in.Startup = c.Spec.HealthCheck.StartupProbe[string(kind)]
	in.Logs = logRotation(c.Spec)
	in.Networks = Networks(c, kind == OSD)
	return in
}

// MergePlacement lets each field of specific replace that of general. Tolerations add up.
func MergePlacement(general, specific cephv1.Placement) cephv1.Placement {
	merged := cephv1.Placement{
		NodeAffinity:    cmp.Or(specific.NodeAffinity, general.NodeAffinity),
		PodAffinity:     cmp.Or(specific.PodAffinity, general.PodAffinity),
		PodAntiAffinity: cmp.Or(specific.PodAntiAffinity, general.PodAntiAffinity),
		Tolerations:     slices.Concat(general.Tolerations, specific.Tolerations),
	}
	for _, constraints := range [][]corev1.TopologySpreadConstraint{general.TopologySpreadConstraints, specific.TopologySpreadConstraints} {
		if len(constraints) > 0 {
			merged.TopologySpreadConstraints = constraints
		}
	}
	return merged
}

// BothAffinities returns the node affinity that demands all that a and b demand.
func BothAffinities(a, b *corev1.NodeAffinity) *corev1.NodeAffinity {
	if a == nil || b == nil {
		return cmp.Or(a, b).DeepCopy()
	}
	both := &corev1.NodeAffinity{
		PreferredDuringSchedulingIgnoredDuringExecution: slices.Concat(
			a.PreferredDuringSchedulingIgnoredDuringExecution, b.PreferredDuringSchedulingIgnoredDuringExecution),
	}
	left, right := a.RequiredDuringSchedulingIgnoredDuringExecution, b.RequiredDuringSchedulingIgnoredDuringExecution
	if left == nil || right == nil {
		both.RequiredDuringSchedulingIgnoredDuringExecution = cmp.Or(left, right)
		return both.DeepCopy()
	}
	// Terms are alternatives, so the conjunction is every pair of them.
	required := &corev1.NodeSelector{}
	for _, l := range left.NodeSelectorTerms {
		for _, r := range right.NodeSelectorTerms {
			required.NodeSelectorTerms = append(required.NodeSelectorTerms, corev1.NodeSelectorTerm{
				MatchExpressions: slices.Concat(l.MatchExpressions, r.MatchExpressions),
				MatchFields:      slices.Concat(l.MatchFields, r.MatchFields),
			})
		}
	}
	both.RequiredDuringSchedulingIgnoredDuringExecution = required
	return both.DeepCopy()
}
