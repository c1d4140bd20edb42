package cli

import (
	"context"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	dynamicfake "k8s.io/client-go/dynamic/fake"
	corefake "k8s.io/client-go/kubernetes/fake"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	rookfake "github.com/corvid-operator/corvid/pkg/client/clientset/versioned/fake"
	"github.com/corvid-operator/corvid/pkg/client/clientset/versioned/scheme"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const testNamespace = "rook-ceph"

// rig runs the command against fake clientsets. It reads no kubeconfig and opens no socket.
// Set exec or DialCeph to give it pods or a Ceph, and use synctest for a command that waits.
type rig struct {
	*session.Connection
	t     *testing.T
	core  *corefake.Clientset
	rook  *rookfake.Clientset
	stdin string
}

// result is what a user sees of one command.
type result struct {
	code        int
	out, errOut string
}

func newRig(t *testing.T, objects ...runtime.Object) *rig {
	t.Helper()
	var core, rook []runtime.Object
	for _, object := range objects {
		if _, _, err := scheme.Scheme.ObjectKinds(object); err == nil {
			rook = append(rook, object)
		} else {
			core = append(core, object)
		}
	}
	r := &rig{t: t, core: corefake.NewSimpleClientset(core...), rook: rookfake.NewSimpleClientset()}
	for _, object := range rook {
		// The fakes' guess at a plural is wrong for a kind that ends in "way".
		kind := kinds.Named(reflect.TypeOf(object).Elem().Name())
		sim.Must(0, r.rook.Tracker().Create(kind.GroupVersionResource(), object, object.(metav1.Object).GetNamespace()))
	}
	r.Connection = &session.Connection{
		Kube: kube.NewClient(kube.Clientsets{
			Core: r.core, Rook: r.rook, Dynamic: newDynamicFake(scheme.Scheme, rook...),
		}),
		ContextNamespace: "default",
		Exec: func(context.Context, *corev1.Pod, session.PodCommand) error {
			return errors.New("this test runs nothing in pods")
		},
	}
	return r
}

// newDynamicFake is NewSimpleDynamicClient with the catalogue's plurals.
func newDynamicFake(typed *runtime.Scheme, objects ...runtime.Object) *dynamicfake.FakeDynamicClient {
	untyped, lists := runtime.NewScheme(), map[schema.GroupVersionResource]string{}
	for gvk := range typed.AllKnownTypes() {
		if strings.HasSuffix(gvk.Kind, "List") {
			untyped.AddKnownTypeWithName(gvk, &unstructured.UnstructuredList{})
		} else {
			untyped.AddKnownTypeWithName(gvk, &unstructured.Unstructured{})
		}
	}
	for _, kind := range kinds.All() {
		lists[kind.GroupVersionResource()] = kind.Kind + "List"
	}
	var converted []runtime.Object
	for _, object := range objects {
		gvks, _, err := typed.ObjectKinds(object)
		u := &unstructured.Unstructured{Object: sim.Must(runtime.DefaultUnstructuredConverter.ToUnstructured(object))}
		u.SetGroupVersionKind(sim.Must(gvks, err)[0])
		converted = append(converted, u)
	}
	return dynamicfake.NewSimpleDynamicClientWithCustomListKinds(untyped, lists, converted...)
}

func (r *rig) run(args ...string) result {
	return r.runReading(strings.NewReader(r.stdin), args...)
}

func (r *rig) runReading(stdin io.Reader, args ...string) result {
	a := session.NewApp()
	a.Connect = func() (*session.Connection, error) { return r.Connection, nil }
	return runApp(r.t.Context(), a, stdin, args...)
}

func runApp(ctx context.Context, a *session.App, stdin io.Reader, args ...string) result {
	var out, errOut strings.Builder
	command := newRoot(a)
	command.SetArgs(append([]string{}, args...))
	command.SetIn(stdin)
	command.SetOut(&out)
	command.SetErr(&errOut)
	code := run(ctx, command)
	return result{code: code, out: out.String(), errOut: errOut.String()}
}

// want fails the test unless the command ended with code and printed each of texts, on either stream.
func (res result) want(t *testing.T, code int, texts ...string) {
	t.Helper()
	if res.code != code {
		t.Fatalf("exit code %d, want %d\n%s%s", res.code, code, res.out, res.errOut)
	}
	for _, text := range texts {
		if !strings.Contains(res.out+res.errOut, text) {
			t.Errorf("the output lacks %q:\n%s%s", text, res.out, res.errOut)
		}
	}
}

// writes lists the calls that changed something, as "create pods".
func (r *rig) writes() []string {
	var writes []string
	for _, action := range append(r.core.Actions(), r.rook.Actions()...) {
		if verb := action.GetVerb(); verb != "get" && verb != "list" && verb != "watch" {
			writes = append(writes, verb+" "+action.GetResource().Resource)
		}
	}
	return writes
}

func readyCluster() *cephv1.CephCluster {
	return &cephv1.CephCluster{
		ObjectMeta: metav1.ObjectMeta{Namespace: testNamespace, Name: "main", Generation: 1},
		Spec: cephv1.ClusterSpec{
			CephVersion: cephv1.CephVersionSpec{Image: "example.test/ceph:v20"}, DataDirHostPath: "/var/lib/rook",
		},
		Status: cephv1.ClusterStatus{
			Phase: cephv1.PhaseReady, ObservedGeneration: 1, Ceph: cephv1.CephStatus{Health: "HEALTH_OK"},
		},
	}
}

func runningOperator() *appsv1.Deployment {
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Namespace: "corvid-system", Name: "corvid-operator", Labels: session.OperatorLabels},
		Spec: appsv1.DeploymentSpec{
			Replicas: new(int32(1)),
			Selector: &metav1.LabelSelector{MatchLabels: session.OperatorLabels},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: session.OperatorLabels},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "operator", Image: "corvid:test"}}},
			},
		},
		Status: appsv1.DeploymentStatus{ReadyReplicas: 1},
	}
}
