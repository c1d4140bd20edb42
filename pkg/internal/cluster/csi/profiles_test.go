package csi_test

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// ceph-csi-operator lifts a profile's finalizer only while it can load the connection. Here it is stopped, too.
func TestTheConnectionOutlivesItsProfiles(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.InstallCRDs("csi.ceph.io")
		c := settle(w.Create(small))
		profiles := w.Kube.Dynamic.Resource(schema.GroupVersionResource{Group: "csi.ceph.io", Version: "v1", Resource: "clientprofiles"}).
			Namespace(c.Namespace)
		profile := sim.Must(profiles.Get(w.Ctx, c.Namespace, metav1.GetOptions{}))
		profile.SetFinalizers([]string{"csi.ceph.com/cleanup"})
		sim.Must(profiles.Update(w.Ctx, profile, metav1.UpdateOptions{}))
		profile.SetName("left-by-rook")
		sim.Must(profiles.Create(w.Ctx, profile, metav1.CreateOptions{}))

		c.Delete()
		w.Until("the profile is being deleted", func() bool {
			return sim.Must(profiles.Get(w.Ctx, c.Namespace, metav1.GetOptions{})).GetDeletionTimestamp() != nil
		})
		w.Sleep(50 * time.Second)
		if len(specs(w, "cephconnections")) != 1 {
			t.Error("the connection went before its profiles")
		}
		w.Until("all have gone", func() bool {
			return len(specs(w, "cephconnections"))+len(specs(w, "clientprofiles"))+len(sim.Must(w.Kube.Clusters.List(w.Ctx, "", nil))) == 0
		})
	})
}
