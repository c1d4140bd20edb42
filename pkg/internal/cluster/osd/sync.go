// Package osd turns the disks and claims that a spec selects into OSDs, and keeps them running.
//
// The unit of work is a target: a node, or the claims of one OSD. A target is looked at in attempts,
// each with one prepare Job (see package osdjob), and only when one of its inputs has changed.
package osd

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// longestPass is when a pass stops acting and reports, so that status keeps up while thousands of OSDs are made.
const longestPass = 20 * time.Second

// Orchestrator provisions one cluster's OSDs, and has what lasts from one pass to the next. Apart from the cache and
// lastForGate, only Sync changes it.
type Orchestrator struct {
	claims daemon.ClaimGrower
	cache  snapshotCache
	// last and lastForGate are the snapshots that Sync and Standing follow.
	last, lastForGate *snapshot
	// pods are the OSDs', by id.
	pods    kube.Groups[string, *corev1.Pod]
	visited atomic.Int64
	starts  starts
	// tunedUnder stands for the circumstances in which the OSDs' device classes and CRUSH weights were last found right.
	tunedUnder string
	// kept has the resourceVersions at which each OSD's Deployment and Secret were last found right.
	kept map[int]string
	// resumeAt is the index of the target that the next pass takes first.
	resumeAt int
	// inspectAfter has, by UUID, the time after which a displaced OSD's nodes must have been inspected.
	inspectAfter map[string]time.Time
}

// provisioner is what the mover, the preparer and the deployer of one pass share. It keeps the snapshot up with their acts.
type provisioner struct {
	*snapshot
	memory *Orchestrator
	// displaced is keyed by UUID.
	displaced map[string]*displacedOSD
	// sightings has the disks of all nodes, by the identifiers that this pass has asked for.
	sightings map[string][]sighting
	// failedAt has, by UUID, since when the pod of an OSD has been failing.
	failedAt map[string]time.Time
	// fresh is set once this pass has read the OSD map from Ceph.
	fresh bool
	// hung is set when Ceph has let a call time out, so that the pass does not wait for it again.
	hung bool
}

// Sync makes one pass. It also runs before Ceph is up, so that disks are inspected while the mons start.
func (o *Orchestrator) Sync(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	claims, claimsErr := o.syncClaims(ctx, c)
	s, err := o.snapshotForPass(ctx, c)
	if err != nil {
		return pass.Report{}, errors.Join(claimsErr, err)
	}
	p := &provisioner{snapshot: s, memory: o, sightings: map[string][]sighting{}}
	move, prepare := mover{provisioner: p}, preparer{provisioner: p, formats: guard.NewFormats(c)}
	errs := []error{claimsErr, move.followDisks(ctx)}
	move.lookForFailedDisks()
	errs = append(errs, prepare.advanceAll(ctx)...)
	errs = append(errs, deployer{p}.keepDeployments(ctx), tune(ctx, p))
	report, err := reportAll(ctx, p)
	report = report.RetryIn(o.starts.announce(ctx, c, slices.ContainsFunc(p.open(), func(t *target) bool { return t.attempt != "" })))
	if prepare.overdue {
		report = report.RetryIn(time.Millisecond)
	}
	err = firstFew(append(errs, err))
	prepare.settle(err == nil && !prepare.overdue)
	return pass.Worst(report, claims).RetryIn(move.retry), err
}

// firstFew keeps an outage that fails every node from filling the status. Lost races come last.
func firstFew(errs []error) error {
	errs = slices.DeleteFunc(errs, func(err error) bool { return err == nil })
	if serious := slices.DeleteFunc(slices.Clone(errs), kube.IsStale); len(serious) > 0 {
		errs = serious
	}
	return errors.Join(errs[:min(len(errs), 3)]...)
}

// cephReady reports whether OSDs can be registered and started.
func (p *provisioner) cephReady() bool {
	return p.inCeph != nil && p.Ceph != nil && !p.hung && p.Image.Name == p.Spec.CephVersion.Image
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
	p.cache.lastRead.Store(&osdMapReading{m, time.Now()})
	return nil
}

// forget drops an OSD whose Deployment this pass has deleted.
func (p *provisioner) forget(old *instance) {
	same := func(i *instance) bool { return i == old }
	delete(p.deployed, old.uuid)
	p.instances = slices.DeleteFunc(p.instances, same)
	t := p.targetOf(old)
	t.instances = slices.DeleteFunc(t.instances, same)
	p.reopen(t)
}
