package osd_test

import (
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// asRookLeftIt replaces an OSD's Deployment with one that has only what Rook's has.
func asRookLeftIt(w *sim.World, ours *appsv1.Deployment, mode string) {
	d := ours.DeepCopy()
	pod := &d.Spec.Template.Spec
	main := pod.Containers[0]
	for i, env := range main.Env {
		if env.Name == "ROOK_CV_MODE" {
			main.Env[i].Value = mode
		}
	}
	location := "--crush-location=root=default host=" + pod.NodeSelector[corev1.LabelHostname]
	*pod = corev1.PodSpec{NodeSelector: pod.NodeSelector, Containers: []corev1.Container{
		{Name: "osd", Image: main.Image, Command: []string{"ceph-osd"}, Args: []string{location}, Env: main.Env},
	}}
	d.Annotations = nil
	sim.Must(w.Kube.Deployments.Update(w.Ctx, d))
	must(w, w.Kube.Secrets.DeleteNamed(w.Ctx, sim.Namespace, d.Name+"-keyring"))
}

func TestG3RooksOSDsAreAdoptedAndMoveWithTheirNextRestart(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		long := []string{strings.Repeat("n", 62) + "a", strings.Repeat("n", 62) + "b"}
		for _, name := range long {
			w.AddNode(name)
		}
		c := w.Create(oneMon, w.AddOSDDisks(1, long...))
		uuids := waitUp(w, 2)
		c.WaitReady()
		w.Operator.Stop()
		for i, store := range []string{"bluestore", "bluestore-rdr"} {
			d := deployments(w)[i].DeepCopy()
			d.Labels["osd-store"] = store
			asRookLeftIt(w, d, "raw")
		}
		for _, record := range sim.Must(w.Kube.ConfigMaps.List(w.Ctx, sim.Namespace, labels.Set{"app": osd.RecordApp})) {
			must(w, w.Kube.ConfigMaps.Delete(w.Ctx, record))
		}
		w.Sleep(time.Minute)
		pods, untouched := osdPods(c), unchanged(w, long[0], "sdb")

		w.Operator.Start()
		w.Sleep(2 * time.Minute)
		c.WaitReady()
		expect(w, "pods after the takeover", pods, osdPods(c))
		expect(w, "disks that hold an OSD", 2, c.Object().Status.Storage.Disks.OSDs)

		c.Edit(func(s *cephv1.ClusterSpec) { s.CephVersion.Image = sim.Image("20.2.5") })
		w.Sleep(5 * time.Minute)
		c.WaitReady()
		expect(w, "OSDs", uuids, waitUp(w, 2))
		for i, program := range []string{"/corvid/corvid", "ceph-osd"} {
			main := deployments(w)[i].Spec.Template.Spec.Containers[0]
			expect(w, "program and image", []string{program, sim.Image("20.2.5")}, []string{main.Command[0], main.Image})
		}
		untouched()
	})
}
