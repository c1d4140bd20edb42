package cluster

import (
	"maps"
	"reflect"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// applyReading puts Ceph's word in status. A change of health or versions shows at once. Figures that
// drift, such as capacity, are refreshed once an interval. It returns the time until that refresh.
func applyReading(status *cephv1.CephStatus, reading Reading, interval time.Duration, periodic bool) time.Duration {
	// Mons that have never answered are not a fault: they are starting.
	if reading.View == nil && (reading.Err == nil || status.FSID == "") {
		return 0
	}
	now := time.Now().UTC()
	next := cephStatus(*status, reading, now.Format(time.RFC3339))
	checked, _ := time.Parse(time.RFC3339, status.LastChecked)
	same := next.Health == status.Health && next.FSID == status.FSID && reflect.DeepEqual(next.Versions, status.Versions) &&
		next.Capacity.BytesTotal == status.Capacity.BytesTotal &&
		maps.EqualFunc(next.Details, status.Details, func(a, b cephv1.HealthMessage) bool { return a.Severity == b.Severity })
	if same && !periodic {
		return 0
	}
	if left := interval - now.Sub(checked); same && left > 0 {
		return left
	}
	if next.Health != status.Health && status.Health != "" {
		next.PreviousHealth, next.LastChanged = status.Health, next.LastChecked
	}
	*status = next
	return interval
}

func cephStatus(status cephv1.CephStatus, reading Reading, now string) cephv1.CephStatus {
	status.LastChecked = now
	view := reading.View
	if view == nil {
		status.Health = ceph.HealthErr
		status.Details = map[string]cephv1.HealthMessage{
			"error": {Severity: ceph.HealthErr, Message: "Ceph does not answer: " + reading.Err.Error()},
		}
		return status
	}
	status.Health, status.FSID, status.Details = view.Health.Status, view.FSID, map[string]cephv1.HealthMessage{}
	for code, check := range view.Health.Checks {
		if !check.Muted {
			status.Details[code] = cephv1.HealthMessage{Severity: check.Severity, Message: check.Message}
		}
	}
	if view.Capacity.Total > 0 {
		status.Capacity = cephv1.Capacity{
			BytesTotal: view.Capacity.Total, BytesUsed: view.Capacity.Used, BytesAvailable: view.Capacity.Available, LastUpdated: now,
		}
	}
	// Ceph lists a type with no daemons as an empty map, which status stores as none.
	of := func(daemonType string) map[string]int {
		if len(view.Versions[daemonType]) == 0 {
			return nil
		}
		return view.Versions[daemonType]
	}
	status.Versions = cephv1.DaemonVersions{
		Mon: of("mon"), Mgr: of("mgr"), OSD: of("osd"), RGW: of("rgw"), MDS: of("mds"),
		RBDMirror: of("rbd-mirror"), CephFSMirror: of("cephfs-mirror"), Overall: of(ceph.Overall),
	}
	return status
}
