package storage_test

import (
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage/nvmeof"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestRooksNVMeOFGatewayRunsOnUntouched(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		gateway := func(name string) handle[*cephv1.CephNVMeOFGateway] {
			obj := &cephv1.CephNVMeOFGateway{ObjectMeta: named(name), Spec: cephv1.NVMeOFGatewaySpec{Group: "g", Instances: 1}}
			return create(w, kinds.NVMeOFGateways.In(w.Kube), obj,
				func(g *cephv1.CephNVMeOFGateway) []cephv1.Condition { return g.Status.Conditions })
		}
		rooks := gateway("my-gw")
		labels := map[string]string{kube.LabelApp: "rook-ceph-nvmeof", kube.LabelCluster: sim.Namespace, "nvmeof": "my-gw-a"}
		d := &appsv1.Deployment{ObjectMeta: named("rook-ceph-nvmeof-my-gw-a"), Spec: appsv1.DeploymentSpec{
			Replicas: new(int32(1)), Selector: &metav1.LabelSelector{MatchLabels: labels},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: labels},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "nvmeof-gateway", Image: sim.ImageWithoutCeph}}},
			},
		}}
		d.Labels, d.OwnerReferences = labels, kube.OwnedBy("CephNVMeOFGateway", rooks.get())
		sim.Must(w.Kube.Deployments.Create(w.Ctx, d))
		rooks.await(pass.ReasonSettled, "does not act", d.Name)
		gateway("my").await(nvmeof.ReasonNotActedOn, "starts no gateway")

		w.Sleep(5 * time.Second)
		before, _ := lookUp(w, w.Kube.Deployments, sim.Namespace, d.Name)
		rooks.edit(func(g *cephv1.CephNVMeOFGateway) { g.Spec.Instances = 2 })
		rooks.ready()
		isQuiet(w)
		after, _ := lookUp(w, w.Kube.Deployments, sim.Namespace, d.Name)
		expect(w, "the Deployment's version", after.ResourceVersion, before.ResourceVersion)
		rooks.remove()
	})
}
