package osd

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/task"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// snapshot is what the caches say of a cluster's OSDs at one moment. Its methods write neither to Kubernetes nor to Ceph.
type snapshot struct {
	*pass.Cluster
	clusterFacts
	sources
	now time.Time
	// targets are sorted by place, and instances by id.
	targets   []*target
	byPlace   map[place]*target
	byJob     map[string]*target
	instances []*instance
	// byIdentifier has the targets that show a disk with a WWN or a serial number. It is nil until a pass would format one.
	byIdentifier map[string][]*target
	keyrings     keyrings
	jobs         map[string]*task.Task
	// osdMap is the latest that is known.
	osdMap ceph.OSDMap
	cache  *snapshotCache
}

// snapshotCache spares a snapshot the decoding of what has not changed. Snapshots are taken side by side.
type snapshotCache struct {
	states       decodeCache[state]
	instances    decodeCache[*instance]
	fingerprints decodeCache[string]
	// lastRead is ahead of the watcher's OSD map for a moment after an OSD is made.
	lastRead  atomic.Pointer[osdMapReading]
	soundKeys sync.Map
}

type osdMapReading struct {
	ceph.OSDMap
	at time.Time
}

type decoding[T any] struct {
	version string
	value   T
	err     error
}

// decodeCache holds, by name, what objects decoded to.
type decodeCache[T any] struct {
	sync.Mutex
	byName map[string]decoding[T]
}

// decoded decodes an object only if it has changed since the last call.
func decoded[O kube.Object, T any](cache *decodeCache[T], object O, decode func(O) (T, error)) (T, error) {
	cache.Lock()
	defer cache.Unlock()
	d, ok := cache.byName[object.GetName()]
	if !ok || d.version != object.GetResourceVersion() {
		d.version = object.GetResourceVersion()
		if d.value, d.err = decode(object); cache.byName == nil {
			cache.byName = map[string]decoding[T]{}
		}
		cache.byName[object.GetName()] = d
	}
	return d.value, d.err
}

// keepOnly forgets the objects that have gone.
func keepOnly[O kube.Object, T any](cache *decodeCache[T], objects []O) {
	cache.Lock()
	defer cache.Unlock()
	kept := make(map[string]decoding[T], len(objects))
	for _, object := range objects {
		if d, ok := cache.byName[object.GetName()]; ok {
			kept[object.GetName()] = d
		}
	}
	cache.byName = kept
}

func takeSnapshot(ctx context.Context, c *pass.Cluster, cache *snapshotCache) (*snapshot, error) {
	return nextSnapshot(ctx, c, cache, nil)
}

// latestOSDMap is nil while Ceph cannot be read.
func latestOSDMap(c *pass.Cluster, cache *snapshotCache) *ceph.OSDMap {
	if c.View == nil || c.FSID == "" || c.View.FSID != c.FSID {
		return nil
	}
	if read := cache.lastRead.Load(); read != nil && read.Epoch > c.View.OSDs.Epoch && !c.View.At.After(read.at) {
		return &read.OSDMap
	}
	return &c.View.OSDs
}

// setOSDMap reopens the targets of the OSDs whose entries have changed.
func (s *snapshot) setOSDMap(m ceph.OSDMap) {
	if s.inCeph == nil {
		s.inCeph, s.destroyed = make(map[string]ceph.OSD, len(m.OSDs)), map[int]bool{}
	}
	were, are := m.OSDsChangedSince(s.osdMap)
	s.osdMap = m
	for _, osd := range were {
		if delete(s.destroyed, osd.ID); s.inCeph[osd.UUID].ID == osd.ID {
			delete(s.inCeph, osd.UUID)
		}
		s.reopenOSD(s.deployed[osd.UUID])
	}
	for _, osd := range are {
		if osd.Destroyed() {
			s.destroyed[osd.ID] = true
		} else {
			s.inCeph[osd.UUID] = osd
		}
		s.reopenOSD(s.deployed[osd.UUID])
	}
}

func (s *snapshot) targetOf(osd *instance) *target { return s.byPlace[placeOf(osd.host, osd.claim)] }

// withID returns the instances that have an id: one, unless somebody has copied a Deployment.
func (s *snapshot) withID(id int) []*instance {
	byID := func(osd *instance, id int) int { return osd.id - id }
	from, _ := slices.BinarySearchFunc(s.instances, id, byID)
	to, _ := slices.BinarySearchFunc(s.instances, id+1, byID)
	return s.instances[from:to]
}

func compareIDs(a, b *instance) int { return a.id - b.id }

func withApp(app string) labels.Set { return labels.Set{kube.LabelApp: app} }
