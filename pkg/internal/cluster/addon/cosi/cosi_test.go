package cosi_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/addon/cosi"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const name = "ceph-cosi-driver"

// driver is a test's hold on one CephCOSIDriver.
type driver struct {
	*sim.World
	namespace string
}

func create(w *sim.World, namespace string, strategy cephv1.COSIStrategy) driver {
	sim.Must(kinds.COSIDrivers.In(w.Kube).Create(w.Ctx, &cephv1.CephCOSIDriver{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
		Spec: cephv1.COSIDriverSpec{
			DeploymentStrategy: strategy, Image: sim.ImageWithoutCeph, ObjectProvisionerImage: sim.ImageWithoutCeph,
		},
	}))
	return driver{w, namespace}
}

func (d driver) get() *cephv1.CephCOSIDriver {
	return sim.Must(kinds.COSIDrivers.In(d.Kube).ListLive(d.Ctx, d.namespace, nil))[0]
}

func (d driver) edit(edit func(*cephv1.COSIDriverSpec)) {
	sim.Must(kinds.COSIDrivers.In(d.Kube).PatchAnyVersion(d.Ctx, d.get(), func(obj *cephv1.CephCOSIDriver) { edit(&obj.Spec) }))
}

func (d driver) delete() { sim.Must(0, kinds.COSIDrivers.In(d.Kube).Delete(d.Ctx, d.get())) }

func (d driver) await(reason pass.Reason, says string) {
	d.T.Helper()
	d.Until("the driver gives "+string(reason)+": "+says, func() bool {
		obj := d.get()
		ready := cephv1.FindCondition(obj.Status.Conditions, cephv1.ConditionReady)
		return ready != nil && ready.Reason == string(reason) && ready.ObservedGeneration == obj.Generation &&
			strings.Contains(ready.Message, says)
	})
}

func (d driver) deployment() *appsv1.Deployment {
	found, _, err := d.Kube.Deployments.Live(d.Ctx, d.namespace, name)
	return sim.Must(found, err)
}

func (d driver) pods() []*corev1.Pod {
	pods := sim.Must(d.Kube.Pods.ListLive(d.Ctx, d.namespace, map[string]string{kube.LabelApp: name}))
	return slices.DeleteFunc(pods, func(pod *corev1.Pod) bool { return pod.DeletionTimestamp != nil })
}

// bound returns the namespace of the account that has the driver's rights, or "".
func bound(w *sim.World) string {
	binding, found, err := w.Kube.Driver.ClusterBindings.Live(w.Ctx, "", "corvid-cosi-"+sim.OperatorNamespace)
	if !sim.Must(found, err) {
		return ""
	}
	return binding.Subjects[0].Namespace
}

func TestDriverSurvivesKills(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		w.InstallCOSI()
		arm()
		d := create(w, sim.OperatorNamespace, cephv1.COSIAlways)
		d.await(pass.ReasonSettled, cosi.DriverName)
		d.edit(func(s *cephv1.COSIDriverSpec) { s.Image = sim.Image("20.2.4") })
		d.await(pass.ReasonSettled, cosi.DriverName)
		if pods := d.pods(); len(pods) != 1 || pods[0].Spec.Containers[0].Image != sim.Image("20.2.4") || bound(w) != d.namespace {
			w.T.Errorf("the rights are with %q, and the pods are %v", bound(w), pods)
		}
		d.delete()
		w.Until("nothing is left", func() bool { return d.deployment() == nil && bound(w) == "" })
	})
}

func TestDriverFollowsItsStrategyAndSaysWhatItLacks(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		tenant := create(w, "tenant", cephv1.COSIAlways)
		tenant.await(cosi.ReasonWaitingForCluster, "only beside a CephCluster")
		w.Sleep(2 * time.Second)
		d := create(w, sim.OperatorNamespace, cephv1.COSIAuto)
		d.await(pass.ReasonSettled, "no CephObjectStore")
		if tenant.deployment() != nil || d.deployment() != nil || bound(w) != "" {
			t.Error("a driver runs, or has its rights")
		}
		sim.Must(kinds.ObjectStores.In(w.Kube).Create(w.Ctx,
			&cephv1.CephObjectStore{ObjectMeta: metav1.ObjectMeta{Namespace: sim.Namespace, Name: name}}))
		d.await(cosi.ReasonNoCOSI, "install")
		w.InstallCOSI()
		d.await(pass.ReasonSettled, cosi.DriverName)
		w.Operator.Calls()
		w.Operator.Start()
		w.Sleep(6 * time.Minute)
		ofTheStore := func(c sim.Call) bool { return strings.Contains(c.Resource, "store") }
		if writes := slices.DeleteFunc(w.Operator.Writes(), ofTheStore); len(writes) > 0 {
			t.Errorf("a new operator wrote %v", writes)
		}
		d.edit(func(s *cephv1.COSIDriverSpec) { s.Image = "" })
		d.await(cosi.ReasonFailing, "cannot pull image quay.io/ceph/cosi")
		d.edit(func(s *cephv1.COSIDriverSpec) { s.DeploymentStrategy = "" })
		d.await(pass.ReasonSettled, "does not run")
		if d.deployment() != nil || bound(w) != "" {
			t.Error("the driver runs, or has its rights")
		}
	})
}

func TestRooksDriverIsAdoptedAndAStrangerIsLeft(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.InstallCOSI()
		deploy := func(namespace string, labels map[string]string) *appsv1.Deployment {
			return sim.Must(w.Kube.Core.AppsV1().Deployments(namespace).Create(w.Ctx, &appsv1.Deployment{
				ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: labels},
				Spec: appsv1.DeploymentSpec{
					Replicas: new(int32(1)), Selector: &metav1.LabelSelector{MatchLabels: labels},
					Template: corev1.PodTemplateSpec{
						ObjectMeta: metav1.ObjectMeta{Labels: labels},
						Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "c", Image: sim.ImageWithoutCeph}}},
					},
				},
			}, metav1.CreateOptions{}))
		}
		deploy(sim.Namespace, map[string]string{kube.LabelApp: name, kube.LabelCluster: sim.Namespace, "app.kubernetes.io/part-of": name})
		stranger := deploy(sim.OperatorNamespace, map[string]string{kube.LabelApp: "other"})
		rooks := create(w, sim.Namespace, cephv1.COSIAlways)
		w.Sleep(5 * time.Second)
		pod := w.PodsWith(name)[0].UID
		w.Create(func(s *cephv1.ClusterSpec) { s.Mon.Count = 1 })
		rooks.await(pass.ReasonSettled, cosi.DriverName)
		if pods := w.PodsWith(name); len(pods) != 1 || pods[0].UID != pod || bound(w) != sim.Namespace {
			t.Errorf("the rights are with %q, and the pods are %v", bound(w), pods)
		}

		second := create(w, sim.OperatorNamespace, cephv1.COSIAlways)
		second.await(cosi.ReasonNameTaken, "came first")
		rooks.delete()
		second.await(cosi.ReasonNameTaken, "is not a COSI driver")
		if bound(w) != "" {
			t.Error("the first driver's account has kept its rights")
		}
		second.edit(func(s *cephv1.COSIDriverSpec) { s.DeploymentStrategy = cephv1.COSINever })
		second.await(pass.ReasonSettled, "does not run")
		now := second.deployment()
		if now == nil || now.Generation != stranger.Generation || len(now.Labels) != 1 || rooks.deployment() != nil {
			t.Errorf("the stranger is %v, and Rook's is %v", now, rooks.deployment())
		}
	})
}
