package osdremoval

import (
	"context"
	"fmt"
	"maps"
	"slices"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/passphrase"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// MigrationConfirmation is the value of spec.storage.migration.confirmation that has OSDs rebuilt.
const MigrationConfirmation = "yes-really-migrate-osds"

// confirmed says which changes the spec allows an OSD to be rebuilt for. Each has its own phrase.
func confirmed(spec *cephv1.ClusterSpec) (encryption, store bool) {
	storage := spec.Storage
	return storage.Migration.Confirmation == MigrationConfirmation, storage.Store.UpdateStore == validation.UpdateStoreConfirmation
}

func migrationConfirmed(spec *cephv1.ClusterSpec) bool {
	encryption, store := confirmed(spec)
	return encryption || store
}

// askMigration gives the goal Migrate to the OSD that is being migrated, or else to the one whose turn has come.
// The report counts those that are left, and says what the next one waits for.
func (r remover) askMigration(ctx context.Context, targets map[string]target) (report pass.Report, err error) {
	var ids []int
	if encryption, store := confirmed(r.c.Spec); encryption || store {
		if ids, err = r.inventories.Mismatched(ctx, r.c, encryption, store); err != nil {
			return report, err
		}
	}
	var pending []target
	for t := range maps.Values(targets) {
		if slices.Contains(ids, t.id) && t.goal == "" && t.deployment != nil && !kube.Paused(t.deployment) {
			pending = append(pending, t)
		}
	}
	slices.SortFunc(pending, func(a, b target) int { return a.id - b.id })
	next, begun := sliceutil.Find(pending, func(t target) bool { return r.stored.Value[t.uuid].Goal == Migrate })
	if !begun && len(pending) > 0 && !othersUnderWay(targets, r.stored.Value) {
		next, report = r.nextToMigrate(ctx, pending)
	}
	if next.uuid != "" {
		next.goal = Migrate
		targets[next.uuid] = next
	}
	left := len(pending)
	for _, removal := range r.stored.Value {
		if removal.Goal == Migrate && !begun { // it is no longer its former self, and not yet done
			left++
		}
	}
	report.Status = func(status *cephv1.ClusterStatus) { status.Storage.OSD.MigrationStatus.Pending = left }
	return report, nil
}

func othersUnderWay(targets map[string]target, removals Removals) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(targets)), func(t target) bool { return t.goal != "" }) ||
		slices.ContainsFunc(slices.Collect(maps.Values(removals)), func(r Removal) bool { return r.Goal != Retire })
}

// nextToMigrate returns the zero target, and why, unless the cluster can spare one of the OSDs.
func (r remover) nextToMigrate(ctx context.Context, pending []target) (target, pass.Report) {
	view := r.c.View
	if view == nil {
		return target{}, pass.Waiting(pass.ReasonWaitingForCeph, "OSDs can be migrated once Ceph answers")
	}
	// One that is down may have no disk to be made on again.
	t, found := sliceutil.Find(pending, func(t target) bool {
		osd, _ := view.OSDs.OSD(t.id)
		return osd.UUID == t.uuid && osd.Up && osd.In
	})
	switch {
	case !found:
		return target{}, pass.Waiting(ReasonMigrating, "osd.%d is migrated once it is up and in", pending[0].id)
	case r.c.Unaccepted != "":
		return target{}, pass.Waiting(ReasonMigrating, "osd.%d is migrated once the latest spec is accepted", t.id)
	case !view.PGs.Clean():
		return target{}, pass.Waiting(ReasonMigrating, "osd.%d is migrated once all PGs are clean", t.id).RetryIn(poll)
	}
	if why := r.whyNotRemade(ctx, t); why != "" {
		return target{}, pass.Blocked(ReasonMigrating, "osd.%d is not migrated, because %s", t.id, why).RetryIn(slowPoll)
	}
	return t, pass.Report{}
}

// whyNotRemade stores the passphrase that a plain OSD on claims will need, so that none is destroyed while the key store is down.
func (r remover) whyNotRemade(ctx context.Context, t target) string {
	if t.deployment == nil || t.deployment.Labels[osdpod.LabelClaim] == "" || osdpod.Encrypted(t.deployment) {
		return ""
	}
	if slices.ContainsFunc(r.c.Spec.Storage.StorageClassDeviceSets, func(set cephv1.StorageClassDeviceSet) bool {
		return set.Name == t.deployment.Labels[osdpod.LabelSet] && !set.Encrypted
	}) {
		return "" // only its store changes
	}
	if _, err := passphrase.Ensure(ctx, r.c, passphrase.ClaimOf(t.deployment)); err != nil {
		return fmt.Sprintf("corvid cannot %v", err)
	}
	return ""
}
