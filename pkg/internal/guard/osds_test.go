package guard_test

import (
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestActsOnOSDsRefuse(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.Operator.Stop()
		fake, target := cephtest.Running(w.T, cephtest.Shape{Mgrs: 1, Hosts: 3, OSDsPerHost: 1})
		ctx := w.Ctx
		c := &pass.Cluster{Namespace: sim.Namespace, Object: &cephv1.CephCluster{}, Kube: w.Kube, Ceph: fake.Client(w.T, target)}
		uuid := sim.Must(c.Ceph.OSDMap(ctx)).OSDs[0].UUID
		const earlier = "aaaaaaaa-0000-0000-0000-000000000000"
		own := labels.Set{"app": osdpod.App, osdpod.LabelID: "0"}
		template := corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Namespace: c.Namespace, Name: "osd-0", Labels: own},
			Spec: corev1.PodSpec{
				Containers: []corev1.Container{{Name: "osd", Env: []corev1.EnvVar{{Name: osdpod.EnvUUID, Value: uuid}}}},
			},
		}
		deployment := sim.Must(w.Kube.Deployments.Create(ctx, &appsv1.Deployment{
			ObjectMeta: metav1.ObjectMeta{Namespace: c.Namespace, Name: "rook-ceph-osd-0", Labels: own},
			Spec: appsv1.DeploymentSpec{
				Replicas: new(int32(0)), Selector: &metav1.LabelSelector{MatchLabels: own}, Template: template,
			},
		}))
		claim := sim.Must(w.Kube.Claims.Create(ctx, &corev1.PersistentVolumeClaim{ObjectMeta: c.Meta("data")}))
		record := sim.Must(w.Kube.ConfigMaps.Create(ctx, &corev1.ConfigMap{ObjectMeta: c.Meta("record")}))
		refused := func(err error, because string) {
			w.T.Helper()
			if refusal, ok := guard.Refused(err); !ok || !strings.Contains(refusal.Objection, because) {
				w.T.Errorf("got %v, want a refusal because %q", err, because)
			}
		}
		refused(guard.ReleaseOSD(ctx, c, deployment), "osd.0 is up")

		fake.Stop("osd", "0")
		_, err := guard.PurgeOSD(ctx, c, 0, earlier)
		refused(err, "now belongs to the OSD with UUID "+uuid)
		_, err = guard.DestroyOSD(ctx, c, 0, earlier)
		refused(err, "now belongs to the OSD with UUID "+uuid)
		refused(guard.AbandonOSD(ctx, c, uuid), "it has run")
		refused(guard.DeleteOSDDeployment(ctx, c, deployment), "osd.0 is up or in")
		refused(guard.DeleteOSDClaim(ctx, c, claim.Name, claim.UID, uuid), "Ceph still has osd.0")
		refused(guard.DeleteOSDClaim(ctx, c, claim.Name, claim.UID, earlier), "osd.1 is up or in, and has no Deployment")
		for _, order := range []osdjob.Format{{UUID: uuid, ID: 7}, {UUID: earlier, ID: 0}} {
			_, err = guard.NewFormats(c).Order(ctx, record, nil, osdjob.Orders{Formats: []osdjob.Format{order}})
			refused(err, "osd.0, which has run already")
		}
		for _, orders := range []osdjob.Orders{
			{Erasures: []osdjob.Erase{{Disk: "sdb", UUID: uuid}}},
			{Formats: []osdjob.Format{{UUID: earlier, ID: 7, DB: "sdb", Replaces: uuid}}},
		} {
			_, err = guard.NewFormats(c).Order(ctx, record, nil, orders)
			refused(err, "sdb is part of osd.0, which Ceph still has")
		}
		fake.With(func(s *cephtest.State) { s.OSDMap.OSDs[0].In = false })
		refused(guard.DeleteOSDDeployment(ctx, c, deployment), "not safe to destroy")
		if verdict, err := guard.PurgeOSD(ctx, c, 0, uuid); verdict.OK || err != nil {
			w.T.Errorf("purging an OSD that Ceph needs gave %+v (%v)", verdict, err)
		}

		left := strings.Join(w.Objects(c.Namespace), " ")
		if len(fake.Writes()) > 0 || !strings.Contains(left, "/data") || !strings.Contains(left, "deployments/rook-ceph-osd-0") {
			w.T.Errorf("Ceph was told %v, and what is left is %s", fake.Writes(), left)
		}
	})
}
