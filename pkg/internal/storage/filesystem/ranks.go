package filesystem

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// ReasonRanksHeld warns that Ceph will not change the number of active MDSs while one has a health warning.
const ReasonRanksHeld pass.Reason = "RanksHeld"

// No event announces the end of a health warning.
const recheckHeld = 15 * time.Second

// setRanks sets how many MDSs are active, and what the others do. held says why the number stays, if it does.
func (f *filesystem) setRanks(ctx context.Context, active int, standbyReplay bool) (held string, err error) {
	// Ceph's health warns of a standby that is wanted and missing.
	standbys := 0
	if f.obj.Spec.MetadataServer.ActiveStandby {
		standbys = max(f.have.StandbysWanted, 1)
	}
	for _, setting := range [][3]string{
		{"allow_standby_replay", strconv.FormatBool(f.have.Flags.StandbyReplay), strconv.FormatBool(standbyReplay)},
		{"max_mds", strconv.Itoa(f.have.MaxMDS), strconv.Itoa(active)},
		{"standby_count_wanted", strconv.Itoa(f.have.StandbysWanted), strconv.Itoa(standbys)},
	} {
		name, have, want := setting[0], setting[1], setting[2]
		if have == want {
			continue
		}
		switch err = f.Ceph.SetFilesystem(ctx, f.obj.Name, name, want); {
		case !ceph.IsHeldByMDSHealth(err):
		case f.Spec.SkipUpgradeChecks || f.Spec.ContinueUpgradeAfterChecksEvenIfNotHealthy:
			err = f.Ceph.ConfirmMaxMDS(ctx, f.obj.Name, active)
		default:
			held, err = f.explainHeldRanks(ctx, active)
		}
		if err != nil {
			return "", err
		}
	}
	return held, nil
}

// explainHeldRanks leaves out the checks' own messages, whose counts tick.
func (f *filesystem) explainHeldRanks(ctx context.Context, active int) (string, error) {
	health, err := f.Ceph.Health(ctx)
	codes := slices.DeleteFunc(slices.Sorted(maps.Keys(health.Checks)), func(code string) bool { return !strings.HasPrefix(code, "MDS_") })
	return fmt.Sprintf("Ceph keeps filesystem %s at %d active MDSs, not %d, while any MDS has a health warning (%s); "+
		"see ceph health detail and mend that, or set continueUpgradeAfterChecksEvenIfNotHealthy in the CephCluster",
		f.obj.Name, f.have.MaxMDS, active, strings.Join(codes, ", ")), err
}
