package apitest_test

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/manager"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/apitest"
)

// rig is the real manager, with install.yaml's permissions, on a real API server.
type rig struct {
	node
	server *apitest.Server
	admin  kube.Clientsets
}

func (r rig) startOperator() (stop func()) {
	ctx, cancel := context.WithCancel(r.ctx)
	config := manager.Config{
		Clientsets: must(kube.Connect(r.server.Operator)), Dial: r.ceph.Dial, Getenv: func(string) string { return "" },
		Operator: pass.Operator{Namespace: "corvid-system", Image: "corvid:test"},
	}
	var running sync.WaitGroup
	running.Go(func() { manager.Run(ctx, config) })
	stop = func() { cancel(); running.Wait() }
	r.t.Cleanup(stop)
	return stop
}

func (r rig) cluster() (*cephv1.CephCluster, error) {
	return r.admin.Rook.CephV1().CephClusters(namespace).Get(r.ctx, "ceph", metav1.GetOptions{})
}

func (r rig) until(what string, holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !holds(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("it is still not so that %s\n%s", what, r.server.Kubectl(r.t, "-n", namespace, "get", "cephclusters", "-o", "yaml"))
		}
		r.step()
	}
}

// writes leaves out status and Events, which may be refreshed at any time.
func (r rig) writes() []apitest.Call {
	return slices.DeleteFunc(r.server.Calls(r.t), func(c apitest.Call) bool {
		return !c.IsWrite() || c.ObjectRef.Subresource == "status" || c.ObjectRef.Resource == "events"
	})
}

// finished tells whether every step is done, also those that Ready does not wait for.
func (r rig) finished() bool {
	status := must(r.cluster()).Status
	unfinished := func(c cephv1.Condition) bool {
		return c.Status != corev1.ConditionTrue && c.Type != cephv1.ConditionProgressing
	}
	active := must(r.kube.CoreV1().Pods(namespace).List(r.ctx, metav1.ListOptions{LabelSelector: "mgr_role=active"}))
	return status.Phase == cephv1.PhaseReady && !slices.ContainsFunc(status.Conditions, unfinished) && len(active.Items) == 1
}

// settle waits for every step and for writes to stop, and returns all that there have been.
func (r rig) settle() (writes []apitest.Call) {
	r.t.Helper()
	since := time.Now()
	r.until("every step is done and the operator has stopped writing", func() bool {
		if now := r.writes(); len(now) != len(writes) || !r.finished() {
			writes, since = now, time.Now()
		}
		return time.Since(since) > 3*time.Second
	})
	return writes
}

const clusterManifest = `
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {name: ceph, namespace: rook-ceph}
spec:
  cephVersion: {image: ceph.invalid/ceph}
  dataDirHostPath: /var/lib/rook
  mon: {count: 1}
  dashboard: {enabled: true}
  resources: {mon: {limits: {cpu: "0.5", memory: 2048Mi}}}
`

func TestOperator(t *testing.T) {
	s := apitest.Start(t)
	admin := must(kube.Connect(s.Admin))
	r := rig{node: node{t: t, ctx: t.Context(), kube: admin.Core, ceph: cephtest.New()}, server: s, admin: admin}
	r.register()
	s.Kubectl(t, "create", "namespace", namespace)
	if out, err := s.TryKubectl(clusterManifest, "create", "-f", "-"); err != nil {
		t.Fatal(out)
	}
	stop := r.startOperator()
	before := r.settle()

	// The server has filled in defaults and respelled quantities, none of which is a change. The missing Service is one.
	stop()
	s.Kubectl(t, "-n", namespace, "delete", "service", "rook-ceph-mgr")
	r.startOperator()
	r.until("the Service is back", func() bool {
		_, err := r.kube.CoreV1().Services(namespace).Get(r.ctx, "rook-ceph-mgr", metav1.GetOptions{})
		return err == nil
	})
	if writes := r.settle()[len(before):]; len(writes) != 1 {
		t.Errorf("a new operator should have written one Service, but wrote %+v", writes)
	}
	if generation := must(r.cluster()).Generation; generation != 1 {
		t.Errorf("the operator has changed the spec, to generation %d", generation)
	}

	identity := []string{"-n", namespace, "secret/rook-ceph-mon", "configmap/rook-ceph-mon-endpoints"}
	s.Kubectl(t, append([]string{"delete", "--wait=false"}, identity...)...)
	s.Kubectl(t, append([]string{"get"}, identity...)...) // their finalizers hold them
	s.Kubectl(t, "-n", namespace, "delete", "--wait=false", "cephcluster", "ceph")
	r.until("the cluster has gone", func() bool {
		_, err := r.cluster()
		return apierrors.IsNotFound(err)
	})
	if left := s.Kubectl(t, append([]string{"get", "--ignore-not-found"}, identity...)...); left != "" {
		t.Errorf("finalizers have outlived the cluster:\n%s", left)
	}

	for _, call := range s.Calls(t) {
		if code := call.ResponseStatus.Code; code == http.StatusForbidden || code == http.StatusUnprocessableEntity {
			t.Errorf("the API server refused %+v", call)
		}
	}
}
