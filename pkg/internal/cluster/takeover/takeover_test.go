package takeover_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/takeover"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

var createOptions metav1.CreateOptions

// rookOperator has Rook's labels: app is on the pods, and not on the Deployment.
func rookOperator(namespace, ownNamespaceOnly string) *appsv1.Deployment {
	app := map[string]string{"app": "rook-ceph-operator"}
	meta := metav1.ObjectMeta{Namespace: namespace, Name: "rook-ceph-operator", Labels: map[string]string{"operator": "rook"}}
	return &appsv1.Deployment{ObjectMeta: meta, Spec: appsv1.DeploymentSpec{
		Replicas: new(int32(1)), Selector: &metav1.LabelSelector{MatchLabels: app},
		Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: app},
			Spec: corev1.PodSpec{Containers: []corev1.Container{{
				Name: "operator", Image: sim.ImageWithoutCeph,
				Env: []corev1.EnvVar{{Name: "ROOK_CURRENT_NAMESPACE_ONLY", Value: ownNamespaceOnly}},
			}}}},
	}}
}

func startRook(w *sim.World, namespace, ownNamespaceOnly string) (stop func()) {
	deployments := w.Kube.Core.AppsV1().Deployments(namespace)
	rook := sim.Must(deployments.Create(w.Ctx, rookOperator(namespace, ownNamespaceOnly), createOptions))
	return func() {
		sim.Must(w.Kube.Deployments.PatchAnyVersion(w.Ctx, rook, func(d *appsv1.Deployment) { d.Spec.Replicas = new(int32(0)) }))
	}
}

func TestOnlyARookThatWatchesTheNamespaceCounts(t *testing.T) {
	for _, c := range []struct {
		namespace, env, setting string
		watches                 bool
	}{
		{namespace, "true", "", true}, {"other", "true", "", false}, {"other", "false", "", true},
		{"other", "true", "false", true}, {"other", "false", "true", false},
	} {
		sim.Run(t, func(w *sim.World) {
			startRook(w, c.namespace, c.env)
			if c.setting != "" {
				sim.Must(w.Kube.ConfigMaps.Create(w.Ctx, &corev1.ConfigMap{
					ObjectMeta: metav1.ObjectMeta{Namespace: c.namespace, Name: kube.SettingsName},
					Data:       map[string]string{"ROOK_CURRENT_NAMESPACE_ONLY": c.setting},
				}))
			}
			if found := sim.Must(takeover.RookOperators(w.Ctx, w.Kube, namespace)); len(found) > 0 != c.watches {
				w.T.Errorf("%+v: found %v", c, found)
			}
		})
	}
}

func announcements(w *sim.World) (n int) {
	for _, event := range sim.Must(w.Kube.Core.CoreV1().Events(namespace).List(w.Ctx, metav1.ListOptions{})).Items {
		if event.Reason == string(takeover.ReasonRookIsRunning) && strings.Contains(event.Message, "corvid adopt -n "+namespace) {
			n++
		}
	}
	return n
}

func TestP30CorvidStandsBackWheneverRookRuns(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		stop := startRook(w, namespace, "true")
		c := w.Create()
		// These would get a status at once, if they were corvid's.
		second := c.Object()
		second.ObjectMeta = metav1.ObjectMeta{Namespace: namespace, Name: "second"}
		second = sim.Must(w.Kube.Clusters.Create(w.Ctx, second))
		pools := kinds.BlockPools.In(w.Kube)
		pool := sim.Must(pools.Create(w.Ctx, &cephv1.CephBlockPool{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "p"}}))
		w.Sleep(10 * time.Minute)
		writes := slices.DeleteFunc(w.Operator.Calls(), func(call sim.Call) bool { return !call.Write || call.Resource == "events" })
		if len(writes) > 0 || announcements(w) != 1 {
			w.T.Errorf("beside Rook it wrote %v, and said why %d times", writes, announcements(w))
		}
		sim.Must(0, errors.Join(w.Kube.Clusters.Delete(w.Ctx, second), pools.Delete(w.Ctx, pool)))
		stop()
		c.WaitReady()

		startRook(w, "other", "false")
		w.Until("it stands back again", func() bool { return announcements(w) == 2 })
		pods := c.Pods()
		c.Delete()
		if w.Sleep(10 * time.Minute); c.Object() == nil || !maps.Equal(pods, c.Pods()) || c.Object().Status.Phase != cephv1.PhaseReady {
			w.T.Error("beside Rook it tore the cluster down, or wrote its status")
		}
	})
}

func TestADeletionThatBeganUnderRookIsLeftAlone(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(func(spec *cephv1.ClusterSpec) { spec.Mon.Count = 1 })
		c.WaitReady()
		w.Operator.Stop()
		secret := sim.Must(w.Kube.Core.CoreV1().Secrets(namespace).Get(w.Ctx, "rook-ceph-mon", metav1.GetOptions{}))
		secret.OwnerReferences = kube.OwnedBy("CephCluster", c.Object())
		sim.Must(w.Kube.Secrets.Update(w.Ctx, secret))
		pods := c.Pods()
		c.Delete()
		w.Operator.Start()
		if w.Sleep(time.Minute); c.Object() == nil || !maps.Equal(pods, c.Pods()) {
			w.T.Fatal("the cluster was torn down")
		}
		c.WaitReason(takeover.ReasonDeletedUnderRook)
	})
}

func TestDiskKeysLoseTheirOwnerAndTheSurveyNamesObstacles(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(func(spec *cephv1.ClusterSpec) { spec.Mon.Count = 1 })
		c.WaitReady()
		w.Operator.Stop()
		for _, name := range []string{"rook-ceph-osd-encryption-key-set-data-0", "rook-ceph-admin-rotator-keyring"} {
			sim.Must(w.Kube.Secrets.Create(w.Ctx, &corev1.Secret{
				ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, OwnerReferences: kube.OwnedBy("CephCluster", c.Object())},
			}))
		}
		survey := sim.Must(takeover.Inspect(w.Ctx, w.Kube, c.Object()))
		if len(survey.Obstacles) != 1 || !strings.Contains(survey.Obstacles[0], "rotating the admin key") {
			w.T.Errorf("obstacles: %v", survey.Obstacles)
		}
		w.Operator.Start()
		c.Delete()
		w.Until("it is gone", func() bool { return c.Object() == nil })
		if w.Sleep(time.Minute); !slices.Contains(w.Objects(namespace), "secrets/rook-ceph-osd-encryption-key-set-data-0") {
			w.T.Error("the disk's key went with the CephCluster")
		}
	})
}

func TestTheSurveySaysWhyAnOSDKeepsRooksPod(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(func(spec *cephv1.ClusterSpec) { spec.Mon.Count = 1 }, w.AddOSDDisks(1, "n1", "n2"))
		c.WaitReady()
		w.Operator.Stop()
		osd := sim.Must(w.Kube.Core.AppsV1().Deployments(namespace).Get(w.Ctx, "rook-ceph-osd-0", metav1.GetOptions{}))
		osd.Labels["osd-store"] = "bluestore-rdr"
		sim.Must(w.Kube.Deployments.Update(w.Ctx, osd))
		listed := slices.DeleteFunc(sim.Must(takeover.Inspect(w.Ctx, w.Kube, c.Object())).Unmanaged, func(line string) bool {
			return !strings.HasPrefix(line, "Deployment rook-ceph-osd-")
		})
		if len(listed) != 1 || !strings.Contains(listed[0], "osd-0: it keeps Rook's pod, since its store is bluestore-rdr") {
			w.T.Errorf("listed: %q", listed)
		}
	})
}

func TestASecondTakeoverRestartsNoNodeDaemon(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(func(spec *cephv1.ClusterSpec) { spec.Mon.Count, spec.CrashCollector.Disable = 1, false })
		c.WaitReady()
		w.Sleep(3 * time.Minute)
		stop := startRook(w, namespace, "true")
		w.Until("it stands back", func() bool { return announcements(w) == 1 })
		// As Rook leaves a daemon that corvid had restarted: the pod is its own, and the annotations are corvid's.
		collector := sim.Must(w.Kube.Deployments.ListLive(w.Ctx, namespace, map[string]string{"app": "rook-ceph-crashcollector"}))[0]
		rooks := sim.Must(w.Kube.Deployments.PatchAnyVersion(w.Ctx, collector, func(d *appsv1.Deployment) {
			d.Annotations[rollout.AnnotationRestart] = "earlier"
			pod := &d.Spec.Template
			pod.Annotations, pod.Spec.InitContainers = nil, nil
			pod.Spec.Containers = []corev1.Container{{Name: "ceph-crash", Image: pod.Spec.Containers[0].Image}}
		}))
		stop()
		w.Sleep(5 * time.Minute)
		now := sim.Must(w.Kube.Core.AppsV1().Deployments(namespace).Get(w.Ctx, rooks.Name, metav1.GetOptions{}))
		if !rollout.BuiltByRook(now) || !rollout.Adopted(now) {
			w.T.Errorf("the collector was restarted, or not taken over: %v", now.Annotations)
		}
	})
}
