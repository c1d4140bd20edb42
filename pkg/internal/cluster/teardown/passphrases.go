package teardown

import (
	"context"

	"github.com/corvid-operator/corvid/pkg/internal/daemon/passphrase"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/task"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cleanupjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
)

// concludeErasure follows a Job that has succeeded. It deletes an OSD's passphrase only if no claim of it is left encrypted.
func (e *eraser) concludeErasure(ctx context.Context, p place, job *task.Task) pass.Report {
	report := summarize(p, job)
	result, found, err := task.Result[cleanupjob.Result](job, cleanupjob.Name)
	if len(p.OSDClaims) == 0 || !found || err != nil || result.Unreadable > 0 || e.skipped(p) {
		return report
	}
	var stores []osdkey.Store
	// KMIP finds its object by a Secret, so Secrets come last.
	for _, place := range []osdkey.Place{passphrase.Wanted(e.Spec), passphrase.InSecrets} {
		if store, err := passphrase.Store(e.Cluster, place); err == nil { // a store that corvid cannot use keeps its entries
			stores = append(stores, store)
		}
	}
	if err := guard.DeletePassphrases(ctx, e.Cluster, e.plan.FSID, job.GetName(), p.OSDClaims, stores); err != nil {
		return pass.Blocked(ReasonCleanupFailed, "Erased %s, and cannot delete its passphrase: %v. Or leave that, and %s", p, err,
			e.howToSkip(p))
	}
	return report
}
