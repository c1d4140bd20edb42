package storage_test

import (
	"syscall"
	"testing"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/cephclient"
	"github.com/corvid-operator/corvid/pkg/internal/storage/filesystem"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// leftByRook gives a resource the status of one that works under Rook. The operator must be stopped.
func leftByRook[T kube.Object](h handle[T], status func(T) *cephv1.ResourceStatus) handle[T] {
	sim.Must(h.resource.PatchStatus(h.w.Ctx, h.get(), func(obj T) {
		*status(obj) = cephv1.ResourceStatus{Phase: cephv1.PhaseReady, ObservedGeneration: obj.GetGeneration()}
	}))
	return h
}

func TestWhatVanishedUnderRookIsNotMadeAnew(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		w.Operator.Stop()
		p := leftByRook(createPool(w, "p"), pool.Kind().Status)
		fs := leftByRook(createFilesystem(w), filesystem.Kind().Status)
		store := leftByRook(createStore(w), objectstore.Kind().Status)
		w.Operator.Start()
		w.Sleep(2 * time.Minute)
		for _, name := range []string{"p", "myfs-data0", "my-store.rgw.buckets.data"} {
			expect(w, "there is a pool "+name, hasPool(w, name), false)
		}
		p.await(storage.ReasonVanished, "pool p is no longer")
		fs.await(storage.ReasonVanished, "filesystem myfs")
		store.await(storage.ReasonVanished, "my-store.rgw.meta")
	})
}

func TestRooksClientWithoutASecretOutlastsAFailedCall(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		w.Operator.Stop()
		user := ceph.User{Entity: "client.app", Key: cephtest.MustKey(t, ceph.AES), Caps: ceph.Caps{"mon": "allow r"}}
		w.Ceph().With(func(s *cephtest.State) {
			s.Users[user.Entity], s.Failures["auth get"] = user, ceph.NewError("auth get", syscall.EBUSY, "not now")
		})
		client := leftByRook(createClient(w, "app", func(s *cephv1.ClientSpec) { s.RemoveSecret = true }), cephclient.Kind().Status)
		w.Operator.Start()
		w.Until("the failure is reported", func() bool { return len(client.get().Status.Warnings) > 0 })
		w.Ceph().With(func(s *cephtest.State) { clear(s.Failures) })
		client.await(pass.ReasonSettled, "client.app is ready")
		expect(w, "the user", cephUser(w, user.Entity), user)
	})
}
