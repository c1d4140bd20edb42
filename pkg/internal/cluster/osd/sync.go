// Package osd turns the disks and claims that a spec selects into OSDs, and keeps them running.
//
// The unit of work is a target: a node, or the claims of one OSD. A target is looked at in attempts,
// each with one prepare Job (see package osdjob), and only when one of its inputs has changed.
package osd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/task"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// longestPass is when a pass stops acting and reports, so that status keeps up while thousands of OSDs are made.
const longestPass = 20 * time.Second

// provisioner is one pass over a cluster's OSDs.
type provisioner struct {
	*pass.Cluster
	world
	memory *memory
	now    time.Time

	targets   []*target
	instances []*instance
	keyrings  map[string]*corev1.Secret
	jobs      map[string]*task.Task
	// strays is keyed by UUID.
	strays  map[string]*stray
	formats *guard.Formats
	// granted is set once the Jobs' Role is known to be right.
	granted bool
	// retry is when a stray needs another pass.
	retry time.Duration

	// osdMap is the latest that is known. fresh is set once this pass has read it from Ceph.
	osdMap ceph.OSDMap
	fresh  bool
	// hung is set when Ceph has let a call time out, so that the pass does not wait for it again.
	hung bool
	// overdue is set when the remaining targets are only judged, for the report.
	overdue bool
}

// Sync makes one pass. It also runs before Ceph is up, so that disks are inspected while the mons start.
func Sync(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	claims, claimsErr := syncClaims(ctx, c)
	p, err := observe(ctx, c)
	if err != nil {
		return pass.Report{}, errors.Join(claimsErr, err)
	}
	errs := []error{claimsErr, p.followDisks(ctx)}
	// A pass that ran out of time is taken up where it stopped, so that slow targets starve no others.
	first := min(p.memory.resumeAt, len(p.targets))
	p.memory.resumeAt = 0
	for i := range p.targets {
		at := (first + i) % len(p.targets)
		if !p.overdue && time.Since(p.now) > longestPass {
			p.overdue, p.memory.resumeAt = true, at
		}
		t := p.targets[at]
		if err := p.advance(ctx, t); err != nil {
			p.hung = p.hung || ceph.IsTimeout(err)
			errs = append(errs, fmt.Errorf("%s: %w", t, err))
		}
	}
	errs = append(errs, p.keepDeployments(ctx), p.tune(ctx))
	report, err := p.report(ctx)
	if p.overdue {
		report = report.RetryIn(time.Millisecond)
	}
	return pass.Worst(report, claims).RetryIn(p.retry), firstFew(append(errs, err))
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
