package osd

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/task"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// snapshot is what the caches say of a cluster's OSDs at one moment. Its methods write neither to Kubernetes nor to Ceph.
type snapshot struct {
	*pass.Cluster
	clusterFacts
	now       time.Time
	targets   []*target
	byPlace   targetSet
	instances []*instance
	keyrings  keyrings
	jobs      map[string]*task.Task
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

// decodeAll decodes the objects that have changed since the last call. It never changes an earlier result.
func decodeAll[O kube.Object, T any](cache *decodeCache[T], objects []O, decode func(O) (T, error)) map[string]decoding[T] {
	cache.Lock()
	defer cache.Unlock()
	all := make(map[string]decoding[T], len(objects))
	for _, object := range objects {
		d, ok := cache.byName[object.GetName()]
		if !ok || d.version != object.GetResourceVersion() {
			d.version = object.GetResourceVersion()
			d.value, d.err = decode(object)
		}
		all[object.GetName()] = d
	}
	cache.byName = all
	return all
}

func takeSnapshot(ctx context.Context, c *pass.Cluster, cache *snapshotCache) (s *snapshot, err error) {
	s = &snapshot{Cluster: c, cache: cache, now: time.Now()}
	s.clusterFacts = clusterFacts{fsid: c.FSID, filters: filters{}, deployed: map[string]*instance{}, onClaims: map[string]bool{}}
	s.observeCeph()
	if err := s.observeInstances(ctx); err != nil {
		return nil, err
	}
	if err := s.observeErasable(ctx); err != nil {
		return nil, err
	}
	if s.keyrings, err = readKeyrings(ctx, c, &cache.soundKeys); err != nil {
		return nil, err
	}
	// Holds are read after Deployments, because a removal writes its hold before it stops an OSD.
	if holds, found, err := c.Kube.ConfigMaps.Get(ctx, c.Namespace, osdpod.HoldsName); err != nil {
		return nil, err
	} else if found {
		s.held = holds.Data
	}
	if s.jobs, err = task.ListJobs(ctx, c, osdjob.App); err != nil {
		return nil, err
	}
	if err := s.observeTargets(ctx); err != nil {
		return nil, err
	}
	s.correctRooksLayouts()
	return s, nil
}

func (s *snapshot) observeCeph() {
	if s.View == nil || s.FSID == "" || s.View.FSID != s.FSID {
		return
	}
	if read := s.cache.lastRead.Load(); read != nil && read.Epoch > s.View.OSDs.Epoch && !s.View.At.After(read.at) {
		s.setOSDMap(read.OSDMap)
		return
	}
	s.setOSDMap(s.View.OSDs)
}

func (s *snapshot) setOSDMap(m ceph.OSDMap) {
	s.osdMap, s.inCeph = m, make(map[string]ceph.OSD, len(m.OSDs))
	s.destroyed = map[int]bool{}
	for _, osd := range m.OSDs {
		if osd.Destroyed() {
			s.destroyed[osd.ID] = true
		} else {
			s.inCeph[osd.UUID] = osd
		}
	}
}

func (s *snapshot) targetOf(osd *instance) *target { return s.byPlace.get(osd.host, osd.claim) }

func withApp(app string) labels.Set { return labels.Set{kube.LabelApp: app} }

func (s *snapshot) observeInstances(ctx context.Context) error {
	deployments, err := s.Kube.Deployments.List(ctx, s.Namespace, withApp(daemon.OSD.App()))
	if err != nil {
		return err
	}
	for _, d := range decodeAll(&s.cache.instances, deployments, readInstance) {
		if d.err != nil {
			s.Log.WithError(d.err).Debug("Ignoring a Deployment")
			continue
		}
		osd := d.value
		if osd.uuid == "" { // an old Rook did not record it
			known, _ := s.osdMap.OSD(osd.id)
			osd = new(*osd)
			osd.uuid = known.UUID
		}
		s.instances = append(s.instances, osd)
		s.deployed[osd.uuid] = osd
	}
	slices.SortFunc(s.instances, func(a, b *instance) int { return a.id - b.id })
	return nil
}
