package objectstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/mirrorcheck"
)

const (
	// infoRepaired is the period for which the Job was last run because the endpoints in it were not the resources'.
	infoRepaired = "repairedPeriod"

	// outdated takes the place of a hash in the record, where "" would say that the zone was never set up.
	outdated = "outdated"

	recheckSync = time.Minute
	// recheckUnknown is also the least time between two checks, since a zone that waits for something is woken often.
	recheckUnknown = 15 * time.Second
)

var errNoGateway = errors.New("no CephObjectStore of this zone has a gateway that is ready and copies; see theirs")

// check reads the realm through the zone's gateways, and says in status how far the zone is behind the others.
// applied says that the Job has nothing left to do.
func (z *zone) check(ctx context.Context, applied bool) (pass.Report, error) {
	status, report := &z.obj.Status, pass.Done("")
	if lag := status.MirroringLag; lag != nil && time.Since(lag.Measured.Time).Abs() < recheckUnknown {
		report.Warnings = warningsOf(&status.ResourceStatus, mirrorcheck.ReasonPeerUnreachable, mirrorcheck.ReasonBehind,
			mirrorcheck.ReasonNoDaemon, ReasonRealmKeyRefused, ReasonRealmSplit, ReasonEndpointsByHand)
		return report.RetryIn(recheckUnknown - time.Since(lag.Measured.Time).Abs()), nil
	}
	var now []cephv1.ZoneSyncStatus
	r, blind := z.openRealm(ctx)
	if blind == nil {
		now, report = r.progress(ctx)
	} else {
		for _, last := range status.Sync {
			now = append(now, cephv1.ZoneSyncStatus{Source: last.Source, Log: last.Log, State: cephv1.ZoneSyncUnknown})
		}
		if len(now) > 0 {
			report = report.Warn(mirrorcheck.ReasonNoDaemon, "how far the zone is behind is not known: %v", blind)
		}
	}
	status.Sync, status.MirroringLag = withLag(now, status.Sync, status.MirroringLag)
	report = mirrorcheck.WarnIfBehind(report, status.MirroringLag, "see radosgw-admin sync status, and the gateways' logs")
	sources := sliceutil.Map(now, func(s cephv1.ZoneSyncStatus) string { return s.Source })
	report.Message = "the zone copies from " + pass.Some(sliceutil.Union(sources))
	mirrorcheck.SetCondition(&status.ResourceStatus, z.obj.Generation, len(now) > 0, report)
	if blind != nil && len(z.copying) > 0 || status.MirroringLag != nil && status.MirroringLag.Unknown > 0 {
		report = report.RetryIn(recheckUnknown)
	}
	if report = report.RetryIn(recheckSync); blind != nil {
		return report, nil
	}
	_, master := r.period.Master()
	if status.Info[infoMaster] = master.Name; !applied {
		return report, nil
	}
	endpoints, err := z.checkEndpoints(ctx, r)
	return pass.Worst(report, endpoints), err
}

func (z *zone) openRealm(ctx context.Context) (r *realmView, err error) {
	err = errNoGateway
	for _, store := range z.copying {
		if gateway, _, _ := connect(ctx, z.Pass, store); gateway != nil { // the store's status says why there is none
			if r, err = openRealm(ctx, z.Pass, store, gateway); err == nil {
				break
			}
		}
	}
	return r, err
}

// checkEndpoints has the Job put back endpoints that have changed in Ceph, once for each period.
func (z *zone) checkEndpoints(ctx context.Context, r *realmView) (pass.Report, error) {
	endpoints, report, period := z.endpoints(), pass.Done(""), fmt.Sprintf("%s:%d", r.period.ID, r.period.Epoch)
	switch have := r.self.Endpoints; {
	case !endpoints.Differ(have):
		delete(z.obj.Status.Info, infoRepaired)
	case !endpoints.Replace(have):
		return report.Warn(ReasonEndpointsByHand, "the zone keeps its endpoints %s, which are not its stores'; "+
			"list those that other sites reach in spec.customEndpoints", pass.Some(have)), nil
	case z.obj.Status.Info[infoRepaired] != period:
		storage.SetInfo(&z.obj.Status.ResourceStatus, infoRepaired, period)
		z.record.Value.Zone = outdated
		return report.RetryIn(recheckGateway), z.record.Save(ctx)
	}
	return report, nil
}

// progress looks at each log that the zone follows, side by side, so that a zone which does not answer delays no other.
func (r *realmView) progress(ctx context.Context) ([]cephv1.ZoneSyncStatus, pass.Report) {
	type source struct {
		zone   rgwmeta.Zone
		log    rgw.Log
		status cephv1.ZoneSyncStatus
		err    error
		split  string
	}
	var sources []*source
	if _, master := r.period.Master(); master.ID != r.self.ID {
		sources = append(sources, &source{zone: master, log: rgw.MetadataLog})
	}
	byName := func(a, b rgwmeta.Zone) int { return cmp.Compare(a.Name, b.Name) }
	for _, other := range slices.SortedFunc(slices.Values(r.group.Zones), byName) {
		if r.self.CopiesFrom(other) {
			sources = append(sources, &source{zone: other, log: rgw.DataLog})
		}
	}
	var running sync.WaitGroup
	for _, s := range sources {
		running.Go(func() {
			if s.status, s.err = r.behind(ctx, s.zone, s.log); s.err == nil {
				s.split, s.err = r.disagreement(ctx, s.zone)
			}
		})
	}
	running.Wait()
	var all []cephv1.ZoneSyncStatus
	var named []string
	report := pass.Done("")
	for _, s := range sources {
		if s.status.State != "" {
			all = append(all, s.status)
		}
		if s.err == nil && s.split == "" || slices.Contains(named, s.zone.Name) {
			continue
		}
		switch named = append(named, s.zone.Name); {
		case s.split != "":
			report = report.Warn(ReasonRealmSplit, "%s", s.split)
		case rgw.IsBadKey(s.err):
			report = report.Warn(ReasonRealmKeyRefused, "zone %s does not take the realm's key; if it is not new, "+
				"copy the realm's Secret from the site of the master zone", s.zone.Name)
		default:
			report = report.Warn(mirrorcheck.ReasonPeerUnreachable, "how far this zone is behind zone %s is not known: %v; "+
				"check that site's gateways, and the way to them", s.zone.Name, s.err)
		}
	}
	return all, report
}

// disagreement says what another zone's newer period has changed for this one. Ceph sends none to a zone that it has dropped.
func (r *realmView) disagreement(ctx context.Context, other rgwmeta.Zone) (string, error) {
	peer, err := r.peer(other)
	if err != nil {
		return "", err
	}
	theirs, err := peer.Period(ctx, r.realm)
	if err != nil || !r.period.Before(theirs) {
		return "", err
	}
	if _, self, _ := theirs.Named(r.self.Name); self.ID != r.self.ID {
		return fmt.Sprintf("zone %s has dropped this zone from the realm, and does not copy what is written here; "+
			"send clients to another site, and make a zone of another name here", other.Name), nil
	}
	if _, master := theirs.Master(); master.ID != r.period.MasterZone {
		return fmt.Sprintf("zone %s has made %s the master, whose period has not arrived here; check that it reaches this zone's endpoints",
			other.Name, master.Name), nil
	}
	return "", nil
}

// behind returns no state for a zone that a sync policy leaves out.
func (r *realmView) behind(ctx context.Context, source rgwmeta.Zone, log rgw.Log) (cephv1.ZoneSyncStatus, error) {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	status := cephv1.ZoneSyncStatus{Source: source.Name, Log: string(log), State: cephv1.ZoneSyncUnknown}
	peer, err := r.peer(source)
	if err != nil {
		return status, err
	}
	position, err := r.local.Position(ctx, log, source.ID)
	switch notBegun := rgw.Is(err, "NoSuchKey"); {
	case notBegun && log == rgw.DataLog && len(r.group.Policy.Groups) > 0:
		return cephv1.ZoneSyncStatus{}, nil
	case err != nil && !notBegun:
		return status, err
	}
	backlog, err := peer.Backlog(ctx, position)
	if err == nil && log == rgw.DataLog && position.Markers != nil {
		var retrying []int
		retrying, err = r.retrying(ctx, source, len(position.Markers))
		backlog.Shards = sliceutil.Union(backlog.Shards, retrying)
	}
	switch {
	case err != nil:
	case position.Markers == nil:
		status.State = cephv1.ZoneSyncFirstCopy
	case len(backlog.Shards) == 0 && (log == rgw.DataLog || position.Period == r.period.ID):
		status.State = cephv1.ZoneSyncCaughtUp
	default:
		if status.State, status.ShardsBehind = cephv1.ZoneSyncBehind, len(backlog.Shards); !backlog.Oldest.IsZero() {
			status.Since = new(metav1.NewTime(backlog.Oldest).Rfc3339Copy())
		}
	}
	return status, err
}

func (r *realmView) retrying(ctx context.Context, source rgwmeta.Zone, shards int) ([]int, error) {
	logPool, err := r.local.LogPool(ctx)
	if err != nil {
		return nil, err
	}
	return r.Ceph.RetryingShards(ctx, logPool, source.ID, shards)
}

// withLag dates what has no date of its own from the last check that found nothing amiss, so that silence raises the alert too.
func withLag(now, before []cephv1.ZoneSyncStatus, last *cephv1.MirroringLag) ([]cephv1.ZoneSyncStatus, *cephv1.MirroringLag) {
	if len(now) == 0 {
		return nil, nil
	}
	lag := &cephv1.MirroringLag{Measured: metav1.Now().Rfc3339Copy()}
	for i := range now {
		s := &now[i]
		if s.State == cephv1.ZoneSyncUnknown || s.State == cephv1.ZoneSyncFirstCopy {
			lag.Unknown++
		}
		if s.State == cephv1.ZoneSyncCaughtUp || s.State == cephv1.ZoneSyncFirstCopy {
			continue
		}
		earlier, known := sliceutil.Find(before, func(e cephv1.ZoneSyncStatus) bool { return e.Source == s.Source && e.Log == s.Log })
		if s.Since = cmp.Or(s.Since, earlier.Since); s.Since == nil {
			if s.Since = new(lag.Measured); known && last != nil {
				s.Since = new(last.Measured)
			}
		}
		if age := max(lag.Measured.Unix()-s.Since.Unix(), 0); age >= lag.Seconds {
			lag.Seconds, lag.OverdueSeconds, lag.Worst = age, age, fmt.Sprintf("zone %s's %s", s.Source, s.Log)
		}
	}
	return now, lag
}
