package validation

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	k8svalidation "k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// The keys that each map of a ClusterSpec acts on.
var (
	placementKeys = []string{"all", "mon", "arbiter", "mgr", "osd", "prepareosd", "cleanup"}
	metadataKeys  = []string{"all", "mon", "mgr", "osd", "prepareosd", "keyrotation",
		"crashcollector", "exporter", "dashboard", "cleanup", "cmdreporter"}
	labelKeys      = append(slices.Clone(metadataKeys), "monitoring")
	annotationKeys = append(slices.Clone(metadataKeys), "clusterMetadata")
	resourceKeys   = []string{"mon", "mgr", "mgr-sidecar", "osd", "prepareosd", "keyrotation",
		"crashcollector", "exporter", "logcollector", "cleanup", "cmd-reporter"}
	priorityKeys = []string{"all", "mon", "mgr", "osd", "cleanup", "crashcollector", "exporter"}
	// componentKeys are no misspelling in any of those maps: Rook knows them, or once did.
	componentKeys = slices.Concat(placementKeys, labelKeys, annotationKeys, resourceKeys,
		[]string{"floating-mon-shutdown", "mds", "rgw", "rbdmirror"})
)

// advisedMemory is the least memory limit under which a daemon is not likely to be killed.
var advisedMemory = map[string]string{"mon": "1Gi", "mgr": "512Mi", "osd": "2Gi", "mds": "4Gi"}

func (fs *Findings) podSettings(spec *cephv1.ClusterSpec) {
	eachComponent(fs, "spec.placement", spec.Placement, placementKeys, fs.placement)
	eachComponent(fs, "spec.labels", spec.Labels, labelKeys, fs.labels)
	eachComponent(fs, "spec.annotations", spec.Annotations, annotationKeys, fs.annotations)
	eachComponent(fs, "spec.priorityClassNames", spec.PriorityClassNames, priorityKeys, fs.objectName)

	known := slices.Clone(resourceKeys)
	for _, key := range slices.Sorted(maps.Keys(spec.Resources)) {
		if strings.HasPrefix(key, "osd-") {
			known = append(known, key)
		}
	}
	eachComponent(fs, "spec.resources", spec.Resources, known, func(at string, r corev1.ResourceRequirements) {
		daemon := strings.TrimPrefix(at, "spec.resources.")
		if strings.HasPrefix(daemon, "osd-") {
			daemon = "osd"
		}
		fs.daemonResources(at, r, daemon)
	})
}

// eachComponent checks the keys of a map by component, and the values under those that count.
func eachComponent[V any](fs *Findings, at string, values map[string]V, known []string, check func(string, V)) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		switch {
		case slices.Contains(known, key):
			check(at+"."+key, values[key])
		case slices.Contains(componentKeys, key):
			fs.warn(at+"."+key, "corvid does not act on this key here", "remove it, or use one of "+strings.Join(known, ", "))
		default:
			*fs = append(*fs, UnknownKey(at, key, known))
		}
	}
}

func (fs *Findings) placement(at string, p cephv1.Placement) {
	fs.unknownKeys(at, p.UnknownKeys, fieldNames[cephv1.Placement]())
	if p.NodeAffinity != nil && p.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution != nil {
		if _, err := nodeaffinity.NewNodeSelector(p.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution); err != nil {
			fs.refuse(at+".nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution", err.Error(), "correct that term")
		}
	}
	for i, toleration := range p.Tolerations {
		fs.toleration(indexed(at+".tolerations", i), toleration)
	}
}

func (fs *Findings) toleration(at string, t corev1.Toleration) {
	exists := t.Operator == corev1.TolerationOpExists
	effects := []corev1.TaintEffect{"", corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute}
	fs.labelKey(at+".key", t.Key)
	switch {
	case !slices.Contains([]corev1.TolerationOperator{"", "Equal", "Exists", "Lt", "Gt"}, t.Operator):
		fs.refuse(at+".operator", fmt.Sprintf("%q is not an operator", t.Operator), "use Equal or Exists")
	case t.Key == "" && !exists:
		fs.refuse(at+".operator", "a toleration with no key needs the operator Exists", "give a key, or use Exists")
	case t.Value != "" && exists:
		fs.refuse(at+".value", "the operator Exists takes no value", "remove the value, or use Equal")
	case !slices.Contains(effects, t.Effect):
		fs.refuse(at+".effect", fmt.Sprintf("%q is not an effect", t.Effect), "use NoSchedule, PreferNoSchedule or NoExecute")
	}
}

// daemonResources checks requests against limits, and the memory limit against what the daemon needs.
func (fs *Findings) daemonResources(at string, r corev1.ResourceRequirements, daemon string) {
	fs.sizeUnits(at, r)
	fs.resourceList(at+".limits", r.Limits)
	fs.resourceList(at+".requests", r.Requests)
	for _, name := range slices.Sorted(maps.Keys(r.Requests)) {
		request := r.Requests[name]
		if limit, ok := r.Limits[name]; ok && request.Cmp(limit) > 0 {
			fs.refuse(fmt.Sprintf("%s.requests.%s", at, name), fmt.Sprintf("the request of %s is above the limit of %s", &request, &limit),
				"lower the request or raise the limit")
		}
	}
	if advised, ok := advisedMemory[daemon]; ok && r.Limits.Memory().CmpInt64(1<<20) >= 0 &&
		r.Limits.Memory().Cmp(resource.MustParse(advised)) < 0 {
		fs.warn(at+".limits.memory", fmt.Sprintf("with %s the %s may be killed for lack of memory", r.Limits.Memory(), daemon),
			"allow "+advised+" or more")
	}
}

// tooFewBytes explains a size whose unit is mistaken or missing, or returns "".
func tooFewBytes(size resource.Quantity) (cause, fix string) {
	if size.Sign() <= 0 || size.CmpInt64(1<<20) >= 0 {
		return "", ""
	}
	return fmt.Sprintf("%s is less than a megabyte: m means thousandths of a byte, and no unit means bytes", &size),
		"write megabytes with Mi and gigabytes with Gi, as in 512Mi"
}

// sizeUnits refuses a limit under which no pod could run. Such a request only reserves nothing.
func (fs *Findings) sizeUnits(at string, r corev1.ResourceRequirements) {
	for _, name := range []corev1.ResourceName{corev1.ResourceMemory, corev1.ResourceEphemeralStorage} {
		if cause, fix := tooFewBytes(r.Limits[name]); cause != "" {
			fs.refuse(at+".limits."+string(name), cause, fix)
		}
		if cause, fix := tooFewBytes(r.Requests[name]); cause != "" {
			fs.warn(at+".requests."+string(name), cause, fix)
		}
	}
}

func (fs *Findings) resourceList(at string, list corev1.ResourceList) {
	for _, name := range slices.Sorted(maps.Keys(list)) {
		key, amount := string(name), list[name]
		if !strings.Contains(key, "/") && !strings.HasPrefix(key, corev1.ResourceHugePagesPrefix) {
			fs.unknownKeys(at, []string{key}, []string{"cpu", "memory", "ephemeral-storage"})
		}
		if amount.Sign() < 0 {
			fs.refuse(at+"."+key, "it is negative", "use an amount above 0")
		}
	}
}

func (fs *Findings) daemonProbe(at string, spec cephv1.ProbeSpec) {
	p := spec.Probe
	if p == nil {
		return
	}
	if p.ProbeHandler != (corev1.ProbeHandler{}) {
		fs.warn(at+".probe", "corvid uses the probe's timings but not its handler", "remove the handler")
	}
	if min(p.InitialDelaySeconds, p.TimeoutSeconds, p.PeriodSeconds, p.SuccessThreshold, p.FailureThreshold) < 0 {
		fs.refuse(at+".probe", "a timing is negative", "use 0 for the default, or more")
	}
}

func (fs *Findings) labels(at string, labels map[string]string) {
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		fs.kubernetesRule(at+"."+key, key, k8svalidation.IsQualifiedName)
		fs.labelValue(at+"."+key, labels[key])
	}
}

func (fs *Findings) annotations(at string, annotations map[string]string) {
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		fs.kubernetesRule(at+"."+key, strings.ToLower(key), k8svalidation.IsQualifiedName)
	}
}
