package takeover_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/sirupsen/logrus"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/cli"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/takeover"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/manager"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/apitest"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/rookmade"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const (
	namespace = "rook-ceph"
	rookImage = "lab.invalid/rook:peer"
)

// stage is a real API server that holds a cluster as Rook stored it, with corvid's operator running.
type stage struct {
	*testing.T
	server *apitest.Server
	kube   *kube.Client
}

type noNetwork struct{}

func (noNetwork) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, errors.New("this test has no network")
}

func newStage(t *testing.T, objects string) stage {
	s := stage{T: t, server: apitest.Start(t)}
	s.kube = kube.NewClient(sim.Must(kube.Connect(s.server.Admin)))
	s.server.Kubectl(t, "create", "namespace", namespace)
	// The Services' addresses move into this server's range.
	stored := strings.ReplaceAll(objects, "10.78.", "198.18.")
	var lines []string
	for line := range strings.Lines(stored) {
		if !strings.HasPrefix(line, "  resourceVersion:") && !strings.HasPrefix(line, "  uid:") {
			lines = append(lines, line)
		}
	}
	if out, err := s.server.TryKubectl(strings.Join(lines, ""), "create", "--validate=false", "-f", "-"); err != nil {
		t.Fatal(out)
	}
	// The recording leaves out this long list, and the gate stops no gateway whose next pod would lack it.
	s.server.Kubectl(t, "-n", namespace, "create", "configmap", "rook-ceph-rgw-my-store-mime-types")
	var rooks cephv1.CephCluster // the first of the objects
	sim.Must(0, yaml.Unmarshal([]byte(stored), &rooks))
	sim.Must(s.kube.Clusters.PatchStatus(t.Context(), s.cluster(), func(c *cephv1.CephCluster) { c.Status = rooks.Status }))
	addNodes(t.Context(), s.kube)
	nodes := startCeph(t, s.kube)
	sim.Must(s.kube.Core.AppsV1().Deployments("default").Create(t.Context(), rookOperator("default", "false"), createOptions))

	markOperatorReady(t, s.server)

	logrus.SetOutput(io.Discard)
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	t.Cleanup(func() {
		stop()
		running.Wait()
	})
	running.Go(func() { nodes.run(ctx, t) })
	running.Go(func() {
		manager.Run(ctx, manager.Config{
			Clientsets: sim.Must(kube.Connect(s.server.Operator)), Dial: nodes.ceph.Dial, Getenv: func(string) string { return "" },
			Operator: pass.Operator{Namespace: "corvid-system", Image: "corvid:test", Version: "test"}, Transport: noNetwork{},
		})
	})
	return s
}

// markOperatorReady does the work of the controllers that a bare API server lacks.
func markOperatorReady(t *testing.T, server *apitest.Server) {
	server.Kubectl(t, "-n", "corvid-system", "patch", "deployment", "corvid-operator", "--subresource=status", "--type=merge",
		"-p", `{"status": {"replicas": 1, "readyReplicas": 1}}`)
}

func (s stage) cluster() *cephv1.CephCluster {
	return sim.Must(s.kube.Clusters.ListLive(s.Context(), namespace, nil))[0]
}

func (s stage) deployments() []*appsv1.Deployment {
	return sim.Must(s.kube.Deployments.ListLive(s.Context(), namespace, nil))
}

func (s stage) templates() map[string]corev1.PodTemplateSpec {
	templates := map[string]corev1.PodTemplateSpec{}
	for _, d := range s.deployments() {
		templates[d.Name] = d.Spec.Template
	}
	return templates
}

func (s stage) until(what string, holds func() bool) {
	s.Helper()
	for deadline := time.Now().Add(6 * time.Minute); !holds(); time.Sleep(time.Second) {
		if time.Now().After(deadline) {
			s.Fatalf("it is still not so that %s: %+v", what, s.cluster().Status)
		}
	}
}

func (s stage) has(kind cephv1.ConditionType, reason pass.Reason) bool {
	cluster := s.cluster()
	condition := cephv1.FindCondition(cluster.Status.Conditions, kind)
	return condition != nil && condition.Reason == string(reason) && condition.ObservedGeneration == cluster.Generation
}

func (s stage) run(args ...string) (string, error) {
	var out strings.Builder
	command := cli.NewCommand()
	command.SetArgs(append(args, "--kubeconfig", s.server.AdminKubeconfig, "--cache-dir", s.TempDir()))
	command.SetOut(&out)
	command.SetErr(&out)
	err := command.ExecuteContext(s.Context())
	return out.String(), err
}

func (s stage) adopt(args ...string) string {
	s.Helper()
	out, err := s.run(append([]string{"adopt"}, args...)...)
	if err != nil {
		s.Fatalf("adopt %v: %v\n%s", args, err, out)
	}
	return out
}

func (s stage) owned() []string {
	return sim.Must(takeover.Inspect(s.Context(), s.kube, s.cluster())).Released
}

func TestTakeoverOfAClusterThatRookMade(t *testing.T) { rookmade.Each(t, takeOver) }

func takeOver(t *testing.T, made rookmade.Cluster) {
	s := newStage(t, made.YAML)
	templates, id, owned := s.templates(), sim.Must(identity.Load(t.Context(), s.kube, namespace)), s.owned()

	rooks := s.cluster().Status
	s.until("corvid stands back", func() bool {
		return strings.Contains(s.server.Kubectl(t, "-n", namespace, "get", "events"), string(takeover.ReasonRookIsRunning))
	})
	if out := s.adopt("--dry-run"); !strings.Contains(out, id.FSID) ||
		!strings.Contains(out, "scale Deployment default/rook-ceph-operator to 0") {
		t.Errorf("the dry run says:\n%s", out)
	}
	if !slices.Contains(owned, "Deployment rook-ceph-osd-0") || !slices.Contains(owned, "Secret rook-ceph-mon") ||
		!slices.Equal(owned, s.owned()) {
		t.Fatalf("owned before: %v; after the dry run: %v", owned, s.owned())
	}

	if diff := cmp.Diff(rooks, s.cluster().Status); diff != "" {
		t.Errorf("beside Rook, the status changed:\n%s", diff)
	}

	s.adopt("--yes")
	s.until("every daemon is adopted", func() bool {
		return s.has("Rollout", pass.ReasonSettled) && s.cluster().Status.Rollout.OlderPods == len(templates)
	})
	if diff := cmp.Diff(templates, s.templates()); diff != "" {
		t.Errorf("the takeover changed pod templates:\n%s", diff)
	}
	if now := sim.Must(identity.Load(t.Context(), s.kube, namespace)); now.Credentials != id.Credentials ||
		!now.Endpoints.Equal(id.Endpoints) || len(s.owned()) > 0 {
		t.Errorf("the identity %v %v became %v %v, and %v still have owners", id, id.Endpoints, now, now.Endpoints, s.owned())
	}

	s.server.Kubectl(t, "-n", namespace, "annotate", "deployments", "--all", rollout.AnnotationRestart+"=1")
	s.until("every daemon runs in a pod of corvid's", func() bool { return !slices.ContainsFunc(s.deployments(), rollout.BuiltByRook) })
	for name, template := range s.templates() {
		for _, container := range slices.Concat(template.Spec.InitContainers, template.Spec.Containers) {
			if _, known := templates[name]; container.Image == rookImage || !known {
				t.Errorf("%s is new, or its container %s runs Rook's image", name, container.Name)
			}
		}
	}
	for _, call := range s.server.Calls(t) {
		if call.ResponseStatus.Code == http.StatusForbidden {
			t.Errorf("forbidden: %+v", call)
		}
	}
}
