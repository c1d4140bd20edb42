package osd

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/task"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/devicelist"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// A snapshot follows the caches from one pass to the next. A target is built anew when an object of its own changes, or an
// entry of one of its OSDs in Ceph's map. When anything else changes, all are.

// sources are what a snapshot's targets are built from.
type sources struct {
	basis  pass.Basis
	common common
	wishes wishes

	deployments kube.Groups[place, *appsv1.Deployment]
	// nodes are keyed by their hostname.
	nodes               kube.Groups[string, *corev1.Node]
	nodeNames           kube.Named[*corev1.Node]
	records, deviceMaps kube.Named[*corev1.ConfigMap]
	secrets             kube.Named[*corev1.Secret]
	claims              map[string]*claimGroup
	// states are the records as decoded, by name. hostOfDeviceMap leads from discovery's ConfigMap to its node, once there is one.
	states          map[string]decoding[state]
	hostOfDeviceMap map[string]string

	// stale are the places whose targets the next snapshot builds anew.
	stale map[place]bool
	// tangled is set by objects that tie targets together, such as two Deployments of one OSD. Such a snapshot is not followed.
	tangled bool
}

// common is what all targets depend on, besides the basis.
type common struct {
	cephIsRead bool
	holds      map[string]string
	erasable   erasable
	claims     []*corev1.PersistentVolumeClaim
	overrides  []*corev1.ConfigMap
}

// objects is one reading of the caches.
type objects struct {
	common
	deployments         []*appsv1.Deployment
	secrets             []*corev1.Secret
	records, deviceMaps []*corev1.ConfigMap
	nodes               []*corev1.Node
	jobs                map[string]*task.Task
}

const labelNodeOverride = "node.config.rook.io/osd"

var nodeOverrides = &kube.Filter[*corev1.ConfigMap]{Picks: func(cm *corev1.ConfigMap) bool {
	_, meant := cm.Labels[labelNodeOverride]
	return meant
}}

func readObjects(ctx context.Context, c *pass.Cluster) (o objects, err error) {
	k, osds := c.Kube, withApp(daemon.OSD.App())
	if o.deployments, err = k.Deployments.Select(ctx, c.Namespace, osds, nil); err != nil {
		return o, err
	}
	if o.erasable, err = readErasable(ctx, c); err != nil {
		return o, err
	}
	if o.secrets, err = k.Secrets.Select(ctx, c.Namespace, osds, nil); err != nil {
		return o, err
	}
	// Holds are read after Deployments, because a removal writes its hold before it stops an OSD.
	if holds, found, err := k.ConfigMaps.Get(ctx, c.Namespace, osdpod.HoldsName); err != nil {
		return o, err
	} else if found {
		o.holds = holds.Data
	}
	if o.jobs, err = task.ListJobs(ctx, c, osdjob.App); err != nil {
		return o, err
	}
	var errs [5]error
	o.records, errs[0] = k.ConfigMaps.Select(ctx, c.Namespace, withApp(RecordApp), nil)
	o.overrides, errs[1] = k.ConfigMaps.Select(ctx, c.Namespace, nil, nodeOverrides)
	o.nodes, errs[2] = k.Nodes.Select(ctx, "", nil, nil)
	o.claims, errs[3] = k.Claims.Select(ctx, c.Namespace, nil, nil)
	if !c.Settings.DisableHotplug {
		o.deviceMaps, errs[4] = k.DeviceMaps.Select(ctx, c.Operator.Namespace, nil, nil)
	}
	return o, errors.Join(errs[:]...)
}

// nextSnapshot uses up the last, which may be nil.
func nextSnapshot(ctx context.Context, c *pass.Cluster, cache *snapshotCache, last *snapshot) (*snapshot, error) {
	now, osdMap := time.Now(), latestOSDMap(c, cache)
	o, err := readObjects(ctx, c)
	if err != nil {
		return nil, err
	}
	o.cephIsRead = osdMap != nil
	follow := func(s *snapshot) *snapshot {
		s.Cluster, s.now, s.common, s.jobs, s.keyrings.c = c, now, o.common, o.jobs, c
		if osdMap != nil {
			s.setOSDMap(*osdMap)
		}
		s.follow(o)
		return s
	}
	if last != nil && !last.tangled && !last.basis.Renew(c) && reflect.DeepEqual(last.common, o.common) && !follow(last).tangled {
		return last, nil
	}
	return follow(emptySnapshot(c, cache, o)), nil
}

func emptySnapshot(c *pass.Cluster, cache *snapshotCache, o objects) *snapshot {
	s := &snapshot{
		cache: cache, byPlace: map[place]*target{}, byJob: map[string]*target{},
		keyrings: keyrings{secrets: make(map[string]*corev1.Secret, len(o.secrets)), written: map[string]bool{}, sound: &cache.soundKeys},
		clusterFacts: clusterFacts{
			fsid: c.FSID, filters: filters{}, deployed: make(map[string]*instance, len(o.deployments)), onClaims: map[string]bool{},
			held: o.holds, removed: o.erasable.removed,
			wipeOthers: o.erasable.wipeOthers, neighbours: o.erasable.neighbours, unidentified: o.erasable.unidentified,
		},
		sources: sources{
			wishes: wishesOf(c.Spec), claims: map[string]*claimGroup{}, states: map[string]decoding[state]{}, stale: map[place]bool{},
		},
	}
	s.basis.Renew(c)
	for name := range s.wishes.listed {
		s.stale[place{host: name}] = true
	}
	sets := groupClaims(c.Spec, o.claims)
	s.hasClaims = len(sets) > 0 || len(c.Spec.Storage.StorageClassDeviceSets) > 0
	for _, groups := range sets {
		for _, g := range groups {
			if data := g.claims[roleData]; data != nil && !g.leaving {
				s.claims[data.Name], s.stale[place{claim: data.Name}] = g, true
			}
		}
	}
	keepOnly(&cache.instances, o.deployments)
	keepOnly(&cache.states, o.records)
	keepOnly(&cache.fingerprints, o.deviceMaps)
	return s
}

// follow finds the places that have changed, and builds their targets anew.
func (s *snapshot) follow(o objects) {
	for _, at := range s.deployments.Update(o.deployments, placeOfDeployment) {
		s.stale[at] = true
	}
	for _, name := range slices.AppendSeq(s.secrets.Update(o.secrets), maps.Keys(s.keyrings.written)) {
		delete(s.keyrings.written, name)
		if s.keyrings.secrets[name] = s.secrets.Get(name); s.secrets.Get(name) == nil {
			delete(s.keyrings.secrets, name)
		}
		s.reopenID(idOfKeyring(name))
	}
	s.followNodes(o)
	s.followRecords(o.records)
	for name, job := range s.jobs {
		if t := s.byJob[name]; t != nil && !job.Succeeded() {
			s.reopen(t)
		}
	}
	s.rebuild()
}

func placeOfDeployment(d *appsv1.Deployment) place {
	return placeOf(osdpod.Host(d), d.Labels[osdpod.LabelClaim])
}

func (s *snapshot) followNodes(o objects) {
	for _, host := range s.nodes.Update(o.nodes, s.Hostname) {
		s.stale[place{host: host}] = true
	}
	changed := s.nodeNames.Update(o.nodes)
	for _, name := range changed {
		s.stale[place{host: name}] = true // the spec may list a node by its name
	}
	if s.hostOfDeviceMap == nil && len(o.deviceMaps) > 0 {
		s.hostOfDeviceMap, changed = map[string]string{}, sliceutil.Map(o.nodes, (*corev1.Node).GetName)
	}
	for _, name := range changed {
		if node := s.nodeNames.Get(name); node != nil && s.hostOfDeviceMap != nil {
			s.hostOfDeviceMap[devicelist.ConfigMapName(name)] = s.Hostname(node)
		}
	}
	for _, name := range s.deviceMaps.Update(o.deviceMaps) {
		if host, known := s.hostOfDeviceMap[name]; known {
			s.stale[place{host: host}] = true
		}
	}
}

func (s *snapshot) followRecords(records []*corev1.ConfigMap) {
	changed := s.records.Update(records)
	for _, name := range changed {
		if old, known := s.states[name]; known {
			s.stale[placeOf(old.value.Host, old.value.Claim)] = true
			for _, uuid := range old.value.osdsOnClaim() {
				delete(s.onClaims, uuid)
			}
			delete(s.states, name)
		}
	}
	for _, name := range changed {
		if _, done := s.states[name]; done || s.records.Get(name) == nil {
			continue
		}
		stored, err := decoded(&s.cache.states, s.records.Get(name), decodeState)
		at := placeOf(stored.Host, stored.Claim)
		s.states[name], s.stale[at] = decoding[state]{value: stored, err: err}, true
		// A record that is damaged or misnamed does not say whose it is.
		s.tangled = s.tangled || err != nil || at.recordName() != name ||
			slices.ContainsFunc(stored.osdsOnClaim(), func(uuid string) bool { return s.onClaims[uuid] })
		for _, uuid := range stored.osdsOnClaim() {
			s.onClaims[uuid] = true
		}
	}
}

func (s state) osdsOnClaim() (uuids []string) {
	for _, found := range s.disks() {
		if found.Label != nil && s.Claim != "" {
			uuids = append(uuids, found.Label.UUID)
		}
	}
	return uuids
}

// reopen has a target visited for the rest of this pass, and built anew for the next.
func (s *snapshot) reopen(t *target) { t.settled, s.stale[t.place()] = nil, true }

func (s *snapshot) reopenOSD(osd *instance) {
	if osd != nil {
		s.reopen(s.targetOf(osd))
	}
}

func (s *snapshot) reopenID(text string) {
	if id, err := strconv.Atoi(text); err == nil {
		for _, osd := range s.withID(id) {
			s.reopenOSD(osd)
		}
	}
}

// rebuild takes all stale targets out before it puts any in, since an OSD may have moved from one to another.
func (s *snapshot) rebuild() {
	for at := range s.stale {
		if old := s.byPlace[at]; old != nil {
			s.takeOut(old)
		}
	}
	var onClaims []*target
	for at := range s.stale {
		if t := s.build(at); t != nil {
			if s.putIn(t); t.group != nil {
				onClaims = append(onClaims, t)
			}
		}
	}
	s.addFlashClasses(onClaims)
	s.stale = map[place]bool{}
}

func (s *snapshot) takeOut(t *target) {
	at, _ := slices.BinarySearchFunc(s.targets, t, comparePlaces)
	s.targets = slices.Delete(s.targets, at, at+1)
	delete(s.byPlace, t.place())
	delete(s.byJob, t.jobName())
	for _, osd := range t.instances {
		at, _ := slices.BinarySearchFunc(s.instances, osd, compareIDs)
		at += slices.Index(s.instances[at:], osd)
		s.instances = slices.Delete(s.instances, at, at+1)
		delete(s.deployed, osd.uuid)
	}
	s.unindex(t)
}

func (s *snapshot) putIn(t *target) {
	at, _ := slices.BinarySearchFunc(s.targets, t, comparePlaces)
	s.targets = slices.Insert(s.targets, at, t)
	s.tangled = s.tangled || s.byJob[t.jobName()] != nil
	s.byPlace[t.place()], s.byJob[t.jobName()] = t, t
	for _, osd := range t.instances {
		at, _ := slices.BinarySearchFunc(s.instances, osd, compareIDs)
		s.tangled = s.tangled || s.deployed[osd.uuid] != nil
		s.instances, s.deployed[osd.uuid] = slices.Insert(s.instances, at, osd), osd
	}
	s.index(t)
}
