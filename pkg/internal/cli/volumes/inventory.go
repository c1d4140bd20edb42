package volumes

import (
	"cmp"
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
	"github.com/corvid-operator/corvid/pkg/internal/kube/foreign"
)

// inventory is what Ceph stores.
type inventory struct {
	began time.Time
	items []Stored
	has   map[Stored]bool
	// groupPools has the data pool of each group.
	groupPools map[Stored]string
	// unread are the filesystems that have no active MDS.
	unread []string
}

func (i *inventory) add(item Stored) { i.items, i.has[item] = append(i.items, item), true }

// lacks is false for a volume that is newer than the reading, or that has nothing of its own: a directory, or a view of a snapshot.
func (i *inventory) lacks(v csivolume.Volume, item Stored) bool {
	ownsNothing := item.Image+item.Subvolume == "" || v.Spec.CSI.VolumeAttributes["backingSnapshot"] == "true"
	return !i.has[item] && !ownsNothing && !slices.Contains(i.unread, item.Filesystem) &&
		v.CreationTimestamp.Time.Before(i.began.Truncate(time.Second))
}

func readCeph(ctx context.Context, s *session.Session) (*inventory, error) {
	i := &inventory{began: time.Now(), has: map[Stored]bool{}, groupPools: map[Stored]string{}}
	client, err := s.ConnectThroughMon(ctx)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	osdMap, err := client.OSDMap(ctx)
	if err != nil {
		return nil, err
	}
	fsMap, err := client.FSMap(ctx)
	for _, pool := range osdMap.Pools {
		// The driver also makes images in a pool that nobody has tagged.
		if err == nil && !pool.Erasure && (len(pool.Applications) == 0 || slices.Contains(pool.Applications, "rbd")) {
			err = i.readPool(ctx, client, pool.Name)
		}
	}
	for _, fs := range fsMap.Filesystems {
		if err == nil {
			err = i.readFilesystem(ctx, client, fs)
		}
	}
	return i, err
}

func (i *inventory) readPool(ctx context.Context, client *ceph.Client, pool string) error {
	namespaces, err := client.RBDNamespaces(ctx, pool)
	if err != nil {
		return err
	}
	for _, namespace := range append([]string{""}, namespaces...) {
		names, _, err := client.ImagesIn(ctx, pool, namespace)
		if err != nil {
			return err
		}
		for _, name := range names {
			i.add(Stored{Pool: pool, RadosNamespace: namespace, Image: name})
		}
	}
	return nil
}

func (i *inventory) readFilesystem(ctx context.Context, client *ceph.Client, fs ceph.Filesystem) error {
	if fs.Count(ceph.MDSActive) == 0 {
		i.unread = append(i.unread, fs.Name)
		return nil
	}
	groups, err := client.SubvolumeGroups(ctx, fs.Name)
	if err != nil {
		return err
	}
	for _, group := range append([]string{""}, groups...) {
		names, err := client.Subvolumes(ctx, fs.Name, group)
		where := Stored{Filesystem: fs.Name, Group: cmp.Or(group, "_nogroup")}
		if err == nil && group != "" && len(names) > 0 {
			var info ceph.Group
			info, err = client.Group(ctx, ceph.GroupSpec{Filesystem: fs.Name, Name: group})
			i.groupPools[where] = info.DataPool
		}
		if err != nil {
			return err
		}
		for _, where.Subvolume = range names {
			i.add(where)
		}
	}
	return nil
}

var snapshotContents = foreign.Kind{
	Resource: schema.GroupVersionResource{Group: "snapshot.storage.k8s.io", Version: "v1", Resource: "volumesnapshotcontents"},
	Name:     "VolumeSnapshotContent",
}

// snapshotUUIDs has the ends of the snapshots' handles.
func snapshotUUIDs(ctx context.Context, s *session.Session) (map[string]bool, error) {
	contents, err := snapshotContents.List(ctx, s.Kube.Dynamic, "")
	uuids := map[string]bool{}
	for _, content := range contents {
		made, _, _ := unstructured.NestedString(content.Object, "status", "snapshotHandle")
		given, _, _ := unstructured.NestedString(content.Object, "spec", "source", "snapshotHandle")
		if uuid, has := csivolume.UUIDIn(cmp.Or(made, given)); has {
			uuids[uuid] = true
		}
	}
	return uuids, foreign.IgnoreNoCRD(err)
}
