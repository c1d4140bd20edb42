package storage

import (
	"maps"
	"slices"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// ReasonEffectStays warns of a field that has left the spec, and whose effect in Ceph cannot be taken back.
const ReasonEffectStays pass.Reason = "EffectStays"

// AcceptAnnotation lists, with commas between, the fields for which the warning EffectStays is no longer wanted.
const AcceptAnnotation = "corvid/accept"

// infoLasting starts the keys of status.info that remember such fields.
const infoLasting = "lasting/"

// Lasting has the fields of a spec whose effect would outlive their removal, by path. Each value says what would
// stay, and why. An empty one means that nothing is left of that field.
type Lasting map[string]string

// NothingLasts is for a resource that is no longer in charge of anything that it has set.
func NothingLasts(status *cephv1.ResourceStatus) Lasting {
	none := Lasting{}
	for key := range status.Info {
		if path, lasting := strings.CutPrefix(key, infoLasting); lasting {
			none[path] = ""
		}
	}
	return none
}

// followLasting remembers the lasting fields of a spec that has been carried out, and warns of those that have left it.
func followLasting(status *cephv1.ResourceStatus, annotations map[string]string, now Lasting, report pass.Report) pass.Report {
	for path, effect := range now {
		if effect == "" {
			delete(status.Info, infoLasting+path)
		} else if report.IsDone() {
			SetInfo(status, infoLasting+path, effect)
		}
	}
	accepted := strings.Fields(strings.ReplaceAll(annotations[AcceptAnnotation], ",", " "))
	for _, key := range slices.Sorted(maps.Keys(status.Info)) {
		switch path, lasting := strings.CutPrefix(key, infoLasting); {
		case !lasting || now[path] != "":
		case slices.Contains(accepted, path):
			delete(status.Info, key)
		default:
			report = report.Warn(ReasonEffectStays, "%s has left the spec, but %s; put it back, or annotate the resource with %s=%[1]s",
				path, status.Info[key], AcceptAnnotation)
		}
	}
	return report
}
