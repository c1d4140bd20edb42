package rados

import (
	"context"
	"errors"
	"net/netip"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
)

// volumeBackend is the part of a backend that ceph-csi would play.
type volumeBackend interface {
	// addImage reports whether Ceph took it.
	addImage(ceph.ImageSpec) bool
	watchImage(ceph.ImageSpec) (stop func())
}

func (f *fakeCeph) addImage(image ceph.ImageSpec) (taken bool) {
	f.cluster.With(func(s *cephtest.State) {
		if taken = slices.Contains(s.PoolData(image.Pool).Objects["/rbd_namespace"], "name_"+image.Namespace); taken {
			s.AddImage(image)
		}
	})
	return taken
}

func (f *fakeCeph) watchImage(image ceph.ImageSpec) func() {
	f.cluster.With(func(s *cephtest.State) {
		s.Clients().Running = []cephtest.Client{
			{Address: "127.0.0.1:0/7", User: ceph.AdminEntity, Images: []ceph.ImageSpec{image}, Root: "/"},
		}
	})
	return func() { f.cluster.With(func(s *cephtest.State) { s.Clients().Running[0].Address = "127.0.0.1:0/8" }) }
}

func (r *realCeph) addImage(image ceph.ImageSpec) bool {
	return r.command("rbd", "--keyring", "keyring", "create", "--size", "1", image.String()).Run() == nil
}

func (r *realCeph) watchImage(image ceph.ImageSpec) func() {
	cmd := r.command("rbd", "--keyring", "keyring", "watch", image.String())
	_, err := cmd.StdinPipe()
	must(r.t, errors.Join(err, cmd.Start()))
	r.processes["watcher"] = cmd
	return func() { r.end("watcher", os.Kill) }
}

func (r *recorder) Tell(ctx context.Context, daemonType, id string, command []byte) ([]byte, error) {
	r.note()
	return r.conn.(ceph.Teller).Tell(ctx, daemonType, id, command)
}

func (r *recorder) CallRBD(ctx context.Context, object ceph.Object, method string, input []byte) error {
	r.note()
	return r.conn.(ceph.RBDIndex).CallRBD(ctx, object, method, input)
}

func (r *recorder) ReadStart(ctx context.Context, object ceph.Object, length int) ([]byte, error) {
	r.note()
	return r.conn.(ceph.RBDIndex).ReadStart(ctx, object, length)
}

func (r *recorder) RemoveObject(ctx context.Context, object ceph.Object) error {
	r.note()
	return r.conn.(ceph.RBDIndex).RemoveObject(ctx, object)
}

func (c *contract) rbdNamespaces() {
	ctx, image := c.Context(), ceph.ImageSpec{Pool: "data", Namespace: "ours", Name: "disk"}
	must(c.T, c.CreateRBDNamespace(ctx, "data", "ours"))
	must(c.T, c.CreateRBDNamespace(ctx, "data", "ours"))
	names, err := c.RBDNamespaces(ctx, "data")
	c.expect(slices.Equal(slices.Sorted(slices.Values(names)), []string{"ours", "tenant"}), "the namespaces", names, err)
	c.expect(c.addImage(image), "the rbd tool makes an image in corvid's namespace")
	c.expect(ceph.IsBusy(c.RemoveRBDNamespace(ctx, "data", "ours")), "a namespace with an image stays")
	c.blocklist(image)

	must(c.T, c.ForgetCSIObject(ctx, "data", "ours", "absent"))
	_, trashed, err := c.ImagesIn(ctx, "data", "")
	must(c.T, err)
	c.eventually("the mgr to take tasks", func() error { return c.DestroyImage(ctx, image) })
	must(c.T, c.DestroyTrashedImage(ctx, ceph.ImageSpec{Pool: "data", Name: trashed[0]}))
	c.eventually("the images to go", func() error {
		if _, trashed, err := c.ImagesIn(ctx, "data", ""); err != nil || len(trashed) > 0 {
			return errors.Join(errors.New("the trash is not empty"), err)
		}
		return c.RemoveRBDNamespace(ctx, "data", "ours")
	})
	must(c.T, c.RemoveRBDNamespace(ctx, "data", "ours"))
	c.expect(!c.addImage(image), "a removed namespace takes no image")
}

func (c *contract) blocklist(image ceph.ImageSpec) {
	ctx := c.Context()
	defer c.watchImage(image)()
	var watchers []ceph.Watcher
	awaitWatchers := func(count int) {
		c.eventually("the image's watchers", func() error {
			all, err := c.ImageWatchers(ctx, []ceph.ImageSpec{{Pool: "data", Name: "absent"}, image})
			if watchers = all[image]; len(watchers) != count {
				return errors.Join(errors.New("there are more or fewer"), err)
			}
			return err
		})
	}
	awaitWatchers(1)
	watcher, host := watchers[0], ceph.AllClientsAt(netip.MustParseAddr("2001:db8::1"))
	c.expect(watcher.Address.IP().IsLoopback() && !watcher.Kernel, "a program's watch", watcher)
	quorum, err := c.Quorum(ctx)
	must(c.T, err)
	users, err := c.ConnectedUsers(ctx, quorum.In())
	c.expect(slices.Contains(users, ceph.AdminEntity) && !slices.Contains(users, "client.absent"), "who is connected", users, err)

	addresses := netip.MustParsePrefix("192.0.2.1/32")
	_, err = c.conn.Command(ctx, []byte(`{"prefix":"osd blocklist","range":"range","blocklistop":"add","addr":"192.0.2.1/32"}`), nil)
	must(c.T, errors.Join(err, c.Block(ctx, watcher.Address, time.Hour), c.Block(ctx, host, 3*365*24*time.Hour)))
	list, err := c.Blocklist(ctx)
	c.expect(slices.Contains(list.Clients, watcher.Address) && slices.Contains(list.Clients, host) &&
		slices.Equal(list.Ranges, []netip.Prefix{addresses}), "the blocklist spells entries as corvid does", list, err)
	awaitWatchers(0)
	must(c.T, errors.Join(c.Unblock(ctx, host), c.Unblock(ctx, host), c.UnblockRange(ctx, addresses)))
	list, err = c.Blocklist(ctx)
	c.expect(err == nil && !slices.Contains(list.Clients, host) && len(list.Ranges) == 0, "entries are lifted", list, err)
}

func (c *contract) subvolumeGroup(fs ceph.Filesystem) {
	ctx, spec := c.Context(), ceph.GroupSpec{Filesystem: fs.Name, Name: "team"}
	_, err := c.Group(ctx, spec)
	c.expect(ceph.IsNotFound(err), "an absent group", err)
	must(c.T, c.CreateSubvolumeGroup(ctx, fs.Name, spec.Name))
	group, err := c.Group(ctx, spec)
	c.expect(group == ceph.Group{DataPool: "files", Mode: 0o755}, "a new group", group, err)
	must(c.T, c.SetGroupQuota(ctx, spec, 10_000_000_001))
	group.UID = 7
	c.eventually("the MDS to know the pool", func() error { return c.SetGroupPool(ctx, spec, group, "more") })
	must(c.T, errors.Join(c.PinGroup(ctx, spec, "export", "-1"), c.PinGroup(ctx, spec, "random", "0")))
	group, err = c.Group(ctx, spec)
	c.expect(group == ceph.Group{DataPool: "more", Quota: 10_000_000_001, UID: 7, Mode: 0o755}, "a changed group", group, err)
	must(c.T, c.SetGroupQuota(ctx, spec, 0))
	mounts, err := c.Mounts(ctx, fs)
	c.expect(slices.ContainsFunc(mounts, func(m ceph.Mount) bool { return m.Root == "/" && m.Address.IP().IsLoopback() }),
		"the mgr's mount", mounts, err)

	c.addSubvolume(c.conn, fs.Name, spec.Name, "volume")
	c.expect(errors.Is(c.RemoveGroup(ctx, spec), syscall.ENOTEMPTY), "a group with a subvolume stays")
	must(c.T, errors.Join(c.DestroySubvolume(ctx, spec, "volume"), c.RemoveGroup(ctx, spec), c.RemoveGroup(ctx, spec)))
}
