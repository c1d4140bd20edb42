package mon

import (
	"context"
	"errors"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

const (
	// standIn is a member of the monmap that never runs. Ceph lets one zone serve alone only when it sees the other's mons
	// and OSDs down together, and a recovery of quorum has taken those mons out of the monmap.
	standIn     = "lost-zone"
	standInLife = time.Minute
)

// mendStretch finishes what `corvid recover quorum` begins in stretch mode. It reports false if there is nothing to do.
func (r *run) mendStretch(ctx context.Context, o observed) (report pass.Report, acted bool, err error) {
	if o.quorum == nil || !o.quorum.StretchMode || o.paused != "" || !r.policy.IsStretched() {
		return report, false, nil
	}
	if !o.inMonmap(o.quorum.Tiebreaker) {
		next := o.nextTiebreaker()
		if next == "" {
			return report, false, nil
		}
		return pass.Waiting(ReasonChangingMons, "Making mon %s the tiebreaker", next).RetryIn(lookAgain), true,
			guard.SetTiebreaker(ctx, r.Cluster, next, *o.quorum)
	}
	zone, err := r.lostZone(ctx, o)
	report = pass.Waiting(ReasonChangingMons, "Telling Ceph that a zone is lost, so that the other serves alone").RetryIn(lookAgain)
	starting := o.state.Change != nil && !o.state.Change.Started.IsZero()
	switch since, listed := o.state.OutSince[standIn]; {
	case err != nil:
		return report, true, err
	case listed && (zone == "" || o.now.Sub(since) > standInLife):
		return report, true, guard.RemoveMon(ctx, r.Cluster, standIn, *o.quorum)
	case listed:
		return report, true, nil
	case zone == "" || starting || len(o.absent()) > 0 || 2*o.dependable("") <= len(o.quorum.Mons)+1:
		return report, false, nil
	}
	r.Announce(ctx, ReasonChangingMons, "Zone "+zone+" has no mon and all its OSDs are down, so the other zone is to serve alone")
	nowhere := "127.0.0.1"
	if strings.Contains(o.quorum.Mons[0].IP(), ":") {
		nowhere = "::1"
	}
	return report, true, r.Ceph.MonAdd(ctx, standIn, net.JoinHostPort(nowhere, "1"), r.policy.crushType(), zone)
}

// lostZone names a data zone that has no mon and no OSD that is up, while Ceph still waits for it and the other has a mon.
func (r *run) lostZone(ctx context.Context, o observed) (string, error) {
	var empty []string
	for _, zone := range r.policy.WantedZones() {
		if !zone.Arbiter && population(o.monsBut(""), zone.Name) == 0 {
			empty = append(empty, zone.Name)
		}
	}
	if len(empty) != 1 || r.View.OSDs.StretchDegraded {
		return "", nil
	}
	osds, err := r.osdsIn(ctx, empty[0])
	if len(osds) == 0 || slices.ContainsFunc(osds, r.isUp) {
		return "", err
	}
	return empty[0], nil
}

func (r *run) osdsIn(ctx context.Context, zone string) ([]int, error) {
	tree, err := r.Ceph.CrushTree(ctx)
	return tree.OSDsFor([]ceph.CrushStep{ceph.TakeStep(zone, "")}), err
}

func (r *run) isUp(id int) bool {
	osd, _ := r.View.OSDs.OSD(id)
	return osd.Up
}

// wakeZone restarts the OSDs that are down in a zone whose only working mon has just joined. In stretch mode the other mons
// hang up on them, so one that started before this mon was published never hears of it.
func (r *run) wakeZone(ctx context.Context, o observed, joined mon) error {
	zone := joined.Node.Zone
	if !o.quorum.StretchMode || r.policy.isArbiter(zone) ||
		slices.ContainsFunc(o.monsBut(joined.ID), func(m mon) bool { return m.Node.Zone == zone && o.quorum.Has(m.ID) }) {
		return nil
	}
	osds, err := r.osdsIn(ctx, zone)
	if err != nil {
		return err
	}
	pods, err := r.Kube.Pods.List(ctx, r.Namespace, labels.Set{kube.LabelApp: osdpod.App})
	for _, pod := range pods {
		id, notOSD := strconv.Atoi(pod.Labels[osdpod.LabelID])
		if notOSD == nil && slices.Contains(osds, id) && !r.isUp(id) && pod.Spec.NodeName != "" {
			err = errors.Join(err, r.Kube.Pods.Delete(ctx, pod))
		}
	}
	return err
}

// zoneOfNext is where the next mon goes. A stretch cluster that has lost mons gets its tiebreaker first, without which the
// leader aborts as soon as a zone's mons are down. It then fills the zones that have a working node.
func (r *run) zoneOfNext(ctx context.Context, o observed, replaced string) (string, error) {
	mons := o.monsBut(replaced)
	usual := r.policy.nextZone(mons)
	if !o.quorum.StretchMode || !r.policy.IsStretched() || replaced != "" {
		return usual, nil
	}
	nodes, err := r.Kube.Nodes.List(ctx, "", nil)
	alive := map[string]bool{}
	for _, node := range nodes {
		if kube.NodeReady(node) {
			alive[node.Labels[r.policy.ZoneLabel()]] = true
		}
	}
	var open []string
	for _, zone := range r.policy.WantedZones() {
		switch n := population(mons, zone.Name); {
		case zone.Arbiter && n == 0:
			return zone.Name, err
		case !zone.Arbiter && alive[zone.Name] && n < r.policy.WantedCount()/2:
			open = append(open, zone.Name)
		}
	}
	if len(open) == 0 || alive[usual] {
		return usual, err
	}
	return open[0], err
}
