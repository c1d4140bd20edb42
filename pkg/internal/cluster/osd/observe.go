package osd

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/task"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// memory spares a pass the decoding of what has not changed.
type memory struct {
	sync.Mutex
	states       decoded[state]
	instances    decoded[*instance]
	fingerprints decoded[string]
	// osdMap is the last that was read here. It is ahead of the watcher's for a moment after an OSD is made.
	osdMap     ceph.OSDMap
	osdMapRead time.Time
	// tuned stands for the circumstances in which classes and weights were last found right.
	tuned string
	// kept has the resourceVersions at which each OSD's Deployment and Secret were last found right. Only Sync uses it.
	kept map[int]string
	// resumeAt is the index of the target that the next pass takes first. Only Sync uses it.
	resumeAt int
	// strayed has, by UUID, the time after which a stray OSD's nodes must have been inspected. Only Sync uses it.
	strayed map[string]time.Time
	// soundKeys has, by name, the resourceVersion at which each keyring Secret last agreed with Ceph.
	soundKeys sync.Map
}

type decoding[T any] struct {
	version string
	value   T
	err     error
}

// decoded holds, by name, what objects decoded to.
type decoded[T any] map[string]decoding[T]

// decodeAll decodes the objects that have changed since the earlier result. It never changes that result.
func decodeAll[O kube.Object, T any](earlier decoded[T], objects []O, decode func(O) (T, error)) decoded[T] {
	all := make(decoded[T], len(objects))
	for _, object := range objects {
		d, ok := earlier[object.GetName()]
		if !ok || d.version != object.GetResourceVersion() {
			d.version = object.GetResourceVersion()
			d.value, d.err = decode(object)
		}
		all[object.GetName()] = d
	}
	return all
}

// observe reads everything from the caches, and writes nothing.
func observe(ctx context.Context, c *pass.Cluster) (*provisioner, error) {
	p := &provisioner{Cluster: c, memory: pass.Memo[memory](c.Memory), now: time.Now(), formats: guard.NewFormats(c)}
	p.world = world{fsid: c.FSID, filters: filters{}, deployed: map[string]*instance{}, onClaims: map[string]bool{}}
	p.observeCeph()
	// Holds are read after Deployments, because a removal writes its hold before it stops an OSD.
	for _, read := range []func(context.Context) error{p.observeInstances, p.observeHolds, p.observeJobs, p.observeTargets} {
		if err := read(ctx); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *provisioner) observeCeph() {
	if p.View == nil || p.FSID == "" || p.View.FSID != p.FSID {
		return
	}
	p.memory.Lock()
	defer p.memory.Unlock()
	if p.memory.osdMap.Epoch > p.View.OSDs.Epoch && !p.View.At.After(p.memory.osdMapRead) {
		p.setOSDMap(p.memory.osdMap)
		return
	}
	p.setOSDMap(p.View.OSDs)
}

func (p *provisioner) setOSDMap(m ceph.OSDMap) {
	p.osdMap, p.inCeph = m, make(map[string]ceph.OSD, len(m.OSDs))
	for _, osd := range m.OSDs {
		if !osd.Destroyed() {
			p.inCeph[osd.UUID] = osd
		}
	}
}

// readCeph makes sure that what follows is decided on a reading of this pass.
func (p *provisioner) readCeph(ctx context.Context) error {
	if p.fresh {
		return nil
	}
	m, err := p.Ceph.OSDMap(ctx)
	if err != nil {
		return err
	}
	p.setOSDMap(m)
	p.fresh = true
	p.memory.Lock()
	defer p.memory.Unlock()
	p.memory.osdMap, p.memory.osdMapRead = m, time.Now()
	return nil
}

func withApp(app string) labels.Set { return labels.Set{kube.LabelApp: app} }

func byName[O kube.Object](objects []O) map[string]O {
	named := make(map[string]O, len(objects))
	for _, object := range objects {
		named[object.GetName()] = object
	}
	return named
}

func (p *provisioner) observeInstances(ctx context.Context) error {
	deployments, err := p.Kube.Deployments.List(ctx, p.Namespace, withApp(daemon.OSD.App()))
	if err != nil {
		return err
	}
	p.memory.Lock()
	all := decodeAll(p.memory.instances, deployments, readInstance)
	p.memory.instances = all
	p.memory.Unlock()
	for d := range maps.Values(all) {
		if d.err != nil {
			p.Log.WithError(d.err).Debug("Ignoring a Deployment")
			continue
		}
		osd := d.value
		if osd.uuid == "" { // an old Rook did not record it
			known, _ := p.osdMap.OSD(osd.id)
			osd = new(*osd)
			osd.uuid = known.UUID
		}
		p.instances = append(p.instances, osd)
		p.deployed[osd.uuid] = osd
	}
	slices.SortFunc(p.instances, func(a, b *instance) int { return a.id - b.id })
	secrets, err := p.Kube.Secrets.List(ctx, p.Namespace, withApp(daemon.OSD.App()))
	p.keyrings = byName(secrets)
	return err
}

func (p *provisioner) observeHolds(ctx context.Context) error {
	holds, found, err := p.Kube.ConfigMaps.Get(ctx, p.Namespace, osdpod.HoldsName)
	if found {
		p.held = holds.Data
	}
	return err
}

func (p *provisioner) observeJobs(ctx context.Context) (err error) {
	p.jobs, err = task.ListJobs(ctx, p.Cluster, osdjob.App)
	return err
}
