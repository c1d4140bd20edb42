package csidriver

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/foreign"
)

const (
	// surveyLifetime is how long another's DaemonSet may go unnoticed. corvid looks afresh before it makes its own.
	surveyLifetime = 2 * time.Minute
	// announcement is how long a new CSIDriver is taken to announce a DaemonSet. Only a cluster's admin can make one.
	announcement = time.Minute
	rookOperator = "rook-ceph-operator"
)

// operatorDrivers are the requests that ceph-csi-operator acts on.
var operatorDrivers = foreign.Kind{
	Resource: schema.GroupVersionResource{Group: "csi.ceph.io", Version: "v1", Resource: "drivers"}, Name: "Driver",
}

// survey is what anybody runs of ceph-csi, in any namespace.
type survey struct {
	// sets have a Ceph driver's socket, or one of our names.
	sets []*appsv1.DaemonSet
	// requested has the namespace of each Driver of ceph-csi-operator.
	requested map[string]string
	// rookRuns has the namespaces, of those of sets, where Rook's operator is not stopped.
	rookRuns map[string]bool
	// standings are by DaemonSet. `corvid adopt --csi` has none, since its admin judges.
	standings map[types.UID]standing
}

func takeSurvey(ctx context.Context, client *kube.Client) (survey, error) {
	s := survey{requested: map[string]string{}, rookRuns: map[string]bool{}}
	sets, err := client.Driver.DaemonSets.ListLive(ctx, "", nil)
	if err != nil {
		return s, err
	}
	for _, set := range sets {
		named := slices.ContainsFunc(driverTypes, func(t driverType) bool { return strings.HasPrefix(set.Name, t.plugin()) })
		if !named && socketOf(set) == "" {
			continue
		}
		s.sets = append(s.sets, set.DeepCopy())
		if _, asked := s.rookRuns[set.Namespace]; named && !asked && set.Labels[kube.LabelDriver] == "" {
			rook, found, err := client.Deployments.Live(ctx, set.Namespace, rookOperator)
			if err != nil {
				return s, err
			}
			s.rookRuns[set.Namespace] = found && (rook.Spec.Replicas == nil || *rook.Spec.Replicas > 0)
		}
	}
	requests, err := operatorDrivers.List(ctx, client.Dynamic, "")
	for _, request := range requests {
		s.requested[request.GetName()] = request.GetNamespace()
	}
	return s, foreign.IgnoreNoCRD(err)
}

// look surveys again whenever a driver has come or gone.
func (w *world) look(ctx context.Context) (survey, error) {
	trusted := slices.Concat(w.clusters, w.namespaces(), []string{w.Operator.Namespace, w.settings.CSINamespace})
	key := slices.Clone(trusted)
	for _, name := range slices.Sorted(maps.Keys(w.drivers)) {
		key = append(key, fmt.Sprint(w.drivers[name].UID, w.records[name] != nil, len(w.registered[name]) > 0))
	}
	return w.survey.get(w, strings.Join(key, ","), surveyLifetime, func() (survey, error) {
		s, err := takeSurvey(ctx, w.Kube)
		if err == nil {
			s.standings, err = w.vet(ctx, s.sets, trusted)
		}
		return s, err
	})
}

func (w *world) lookAfresh(ctx context.Context) (survey, error) {
	w.survey.forget()
	return w.look(ctx)
}

func hostPaths(pod corev1.PodSpec) (paths []string) {
	for _, volume := range pod.Volumes {
		if volume.HostPath != nil {
			paths = append(paths, path.Clean(volume.HostPath.Path))
		}
	}
	return paths
}

// socketDir is the host's directory in which a pod finds a Ceph driver's socket, or "".
func socketDir(pod corev1.PodSpec) string {
	for _, dir := range hostPaths(pod) {
		if kube.IsCephDriver(path.Base(dir)) {
			return dir
		}
	}
	return ""
}

// socketOf returns the Ceph driver that a DaemonSet registers with the kubelet, or "". Holder pods and csi-addons register none.
func socketOf(set *appsv1.DaemonSet) string {
	pod := set.Spec.Template.Spec
	registers := slices.ContainsFunc(hostPaths(pod), func(dir string) bool { return path.Base(dir) == registryDir })
	if dir := socketDir(pod); registers && dir != "" {
		return path.Base(dir)
	}
	return ""
}

// on returns the DaemonSets that serve a driver's socket.
func (s survey) on(driver string) []*appsv1.DaemonSet {
	return slices.DeleteFunc(slices.Clone(s.sets), func(set *appsv1.DaemonSet) bool {
		return socketOf(set) != driver || s.standings[set.UID] == hollow
	})
}

// holders returns the DaemonSets of Rook 1.15 and older that keep the network of a type's mounts.
func (s survey) holders(t driverType, namespace string) []*appsv1.DaemonSet {
	return slices.DeleteFunc(slices.Clone(s.sets), func(set *appsv1.DaemonSet) bool {
		return set.Namespace != namespace || !strings.HasPrefix(set.Name, t.plugin()+"-holder")
	})
}

// field is all that decides whether corvid may run a driver of which it has no record.
type field struct {
	survey
	name string
	kind driverType
	// object is nil if there is no CSIDriver.
	object *storagev1.CSIDriver
	// registered counts the nodes whose kubelets know the driver.
	registered int
	// clusters are their namespaces, and home is where a new driver would go.
	clusters []string
	home     string
	now      time.Time
}

type move int

const (
	// leave means that another runs the driver, and wait that nobody does but that corvid cannot yet.
	leave move = iota
	wait
	create
	// adopt takes a DaemonSet that Rook made, and reclaim one that corvid did.
	adopt
	reclaim
)

// verdict is a move, with the DaemonSet that it takes or else the reason.
type verdict struct {
	move move
	set  *appsv1.DaemonSet
	why  string
}

func (f field) decide() verdict {
	sets := f.on(f.name)
	switch {
	case f.requested[f.name] != "":
		return verdict{move: leave, why: "ceph-csi-operator in namespace " + f.requested[f.name]}
	case f.object != nil && f.object.Annotations[annotationRecord] != "":
		return verdict{move: leave, why: "another corvid"}
	case len(sets) > 0:
		return f.judge(sets)
	case f.object != nil && f.registered > 0:
		return verdict{move: leave, why: "pods of no DaemonSet"}
	case f.object != nil && f.now.Sub(f.object.CreationTimestamp.Time) < announcement:
		return verdict{move: leave, why: "whoever has just made its CSIDriver"}
	}
	for _, set := range f.sets {
		if set.Namespace == f.home && set.Name == f.kind.plugin() {
			return verdict{move: wait, set: set}
		}
	}
	return verdict{move: create}
}

func (f field) judge(sets []*appsv1.DaemonSet) verdict {
	set := sets[0]
	// Adoption gives a namespace's accounts rights over all Secrets, and ordinary pods can make any DaemonSet look ready.
	trusted := len(sets) == 1 && set.Name == f.kind.plugin() && set.DeletionTimestamp == nil && f.standings[set.UID] == proven &&
		(set.Status.NumberReady > 0 || slices.Contains(f.clusters, set.Namespace))
	rooks := set.Spec.Template.Spec.ServiceAccountName == f.kind.nodeAccount()
	switch {
	case trusted && set.Annotations[annotationRecord] != "":
		return verdict{move: reclaim, set: set}
	case trusted && rooks && f.rookRuns[set.Namespace]:
		return verdict{move: leave, why: "Rook in namespace " + set.Namespace}
	case trusted && rooks:
		return verdict{move: adopt, set: set}
	}
	return verdict{move: leave, why: "DaemonSet " + set.Namespace + "/" + set.Name}
}
