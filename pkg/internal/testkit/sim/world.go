// Package sim runs the real operator against a simulated Kubernetes and Ceph, in
// a testing/synctest bubble, where an hour passes in a moment.
package sim

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-logr/logr"
	"github.com/sirupsen/logrus"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/klog/v2"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// The namespaces of the usual cluster and of the operator.
const (
	Namespace         = "rook-ceph"
	OperatorNamespace = "corvid-system"
)

// World is one Kubernetes with its nodes, its Ceph clusters and the operator.
type World struct {
	T   *testing.T
	Ctx context.Context
	// Kube is the admin's client. It caches nothing.
	Kube *kube.Client
	// Operator runs from the start.
	Operator *Operator

	// tb is T, or the benchmark that called Kubelets. remote is its real API server.
	tb     testing.TB
	remote *kube.Clientsets

	ctx     context.Context
	store   *store
	poke    chan struct{}
	dawdle  atomic.Int64
	running sync.WaitGroup
	// These two belong to runKubernetes.
	workers   map[types.UID]*worker
	templates map[generationOf]string

	mu        sync.Mutex
	cephs     map[string]*cephtest.Cluster
	cut       map[string]time.Time
	crash     func(*Process) error
	nodeCount int
	states    sync.Map
}

// These are set before any test can start an informer, which reads them without a lock.
func init() {
	// client-go's own handlers share a clock between bubbles.
	utilruntime.ErrorHandlers = nil
	klog.SetLogger(logr.Discard())
}

var quiet = sync.OnceFunc(func() {
	logrus.SetLevel(logrus.DebugLevel)
	if os.Getenv("CORVID_SIM_LOG") == "" {
		logrus.SetLevel(logrus.ErrorLevel)
		logrus.SetOutput(io.Discard)
	}
	logrus.AddHook(panicHook{})
})

// panicHook fails the run on a panic, which the operator itself would survive.
type panicHook struct{}

func (panicHook) Levels() []logrus.Level { return []logrus.Level{logrus.ErrorLevel} }

func (panicHook) Fire(entry *logrus.Entry) error {
	if _, inPass := entry.Data["queue"]; inPass {
		go panic(entry.Message)
	}
	return nil
}

// Run runs a test in a world of four nodes, n1 to n4, and no cluster yet. Set CORVID_SIM_LOG to see the operator's log.
func Run(t *testing.T, test func(*World)) {
	t.Helper()
	quiet()
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(context.Background())
		w := &World{
			T: t, tb: t, Ctx: ctx, ctx: ctx, store: newStore(), poke: make(chan struct{}, 1),
			workers: map[types.UID]*worker{}, templates: map[generationOf]string{},
			cephs: map[string]*cephtest.Cluster{}, cut: map[string]time.Time{},
		}
		defer func() {
			cancel()
			w.running.Wait()
			// Lets whatever is backing off wake up and see that it is over.
			time.Sleep(time.Minute)
		}()
		w.Kube, w.Operator = kube.NewClient(w.NewClientsets(Hooks{})), newOperator(w)
		for i := 1; i <= 4; i++ {
			w.AddNode(fmt.Sprintf("n%d", i))
		}
		w.running.Go(w.runKubernetes)
		w.Operator.Start()
		test(w)
	})
}

// State returns the world's one value of type T, zero at first. T guards itself.
func State[T any](w *World) *T {
	value, _ := w.states.LoadOrStore((*T)(nil), new(T))
	return value.(*T)
}

// Ceph returns the Ceph of the usual cluster.
func (w *World) Ceph() *cephtest.Cluster { return w.CephOf(Namespace) }

// CephOf returns the Ceph whose daemons run in a namespace.
func (w *World) CephOf(namespace string) *cephtest.Cluster {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.cephs[namespace] == nil {
		w.cephs[namespace] = cephtest.New()
	}
	return w.cephs[namespace]
}

// SetCeph puts a Ceph in the world: one that runs elsewhere, or a fresh one in place of one that was wiped.
func (w *World) SetCeph(namespace string, cluster *cephtest.Cluster) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.cephs[namespace] = cluster
}

// AddNode adds a Ready node. The n-th has the address 192.0.2.(100+n).
func (w *World) AddNode(name string, edits ...func(*corev1.Node)) {
	w.mu.Lock()
	w.nodeCount++
	address := fmt.Sprintf("192.0.2.%d", 100+w.nodeCount)
	w.mu.Unlock()
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{corev1.LabelHostname: name}},
		Status: corev1.NodeStatus{
			Addresses:  []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: address}},
			Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
		},
	}
	for _, edit := range edits {
		edit(node)
	}
	Must(w.store.create(nodes, node))
}

// EditNode changes a node, its status included.
func (w *World) EditNode(name string, edit func(*corev1.Node)) {
	mutate(w.store, nodes, Must(w.store.get(nodes, "", name)).(*corev1.Node), edit)
}

// DeleteNode deletes a node, and with it its pods.
func (w *World) DeleteNode(name string) {
	w.store.remove(nodes, Must(w.store.get(nodes, "", name)), true)
}

// Cut takes a node off the network. Ceph notices at once and Kubernetes after 40 s.
func (w *World) Cut(node string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.cut[node].IsZero() {
		w.cut[node] = time.Now()
	}
	w.wake()
}

// Heal brings a node back, and its pods start again.
func (w *World) Heal(node string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.cut, node)
	w.wake()
}

func (w *World) cutSince(node string) time.Time {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.cut[node]
}

func (w *World) wake() {
	select {
	case w.poke <- struct{}{}:
	default:
	}
}

// Crash is asked at each start of a pod, and an error from it is the pod's exit. It may block. Nil turns it off.
func (w *World) Crash(crash func(*Process) error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.crash = crash
}

// InstallCRDs makes a group such as "monitoring.coreos.com" or "csi.ceph.io" known.
func (w *World) InstallCRDs(group string) {
	w.store.mu.Lock()
	defer w.store.mu.Unlock()
	delete(w.store.missingGroups, group)
}

// DeleteNamespace deletes all that a namespace holds, and refuses anything new there.
func (w *World) DeleteNamespace(namespace string) {
	w.store.mu.Lock()
	w.store.terminating[namespace] = true
	w.store.mu.Unlock()
	w.removeAll(func(obj object) bool { return obj.GetNamespace() == namespace })
}

// DeleteDependents does what a foreground deletion does to an owner's objects, whatever finalizers the owner has.
func (w *World) DeleteDependents(owner types.UID) {
	w.removeAll(func(obj object) bool {
		return slices.ContainsFunc(obj.GetOwnerReferences(), func(ref metav1.OwnerReference) bool { return ref.UID == owner })
	})
}

// Objects lists what a namespace holds as "resource/name", without Events.
func (w *World) Objects(namespace string) []string {
	var names []string
	for resource, objects := range w.store.everything(func(obj object) bool { return obj.GetNamespace() == namespace }) {
		for _, obj := range objects {
			if resource != events {
				names = append(names, resource.Resource+"/"+obj.GetName())
			}
		}
	}
	slices.Sort(names)
	return names
}

// Must returns the value of a call that a test expects to succeed.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
