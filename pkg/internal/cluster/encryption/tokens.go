package encryption

import (
	"context"
	"slices"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/daemon/keystore"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/passphrase"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
)

const warnBeforeExpiry = 14 * 24 * time.Hour

// renewal is what was last seen of a store's token.
type renewal struct {
	again  time.Time
	report pass.Report
}

// renewTokens covers the spec's store before it has any entry, so that its token is alive when the first is made.
func (o *Orchestrator) renewTokens(ctx context.Context, c *pass.Cluster, osds []encryptedOSD) (report pass.Report) {
	places := []osdkey.Place{passphrase.Wanted(c.Spec)}
	for _, osd := range osds {
		if !slices.Contains(places, osd.place) {
			places = append(places, osd.place)
		}
	}
	renewals := map[osdkey.Place]*renewal{}
	for _, place := range places {
		store, _ := passphrase.Store(c, place) // validation, or the look at an OSD, names a place that is incomplete
		renewer, expires := store.(keystore.Renewer)
		if !expires {
			continue
		}
		last := o.renewals[place]
		if last == nil || !time.Now().Before(last.again) {
			last = renew(ctx, place, renewer)
		}
		renewals[place], report = last, pass.Worst(report, last.report.RetryIn(time.Until(last.again)))
	}
	o.renewals = renewals
	return report
}

func renew(ctx context.Context, place osdkey.Place, store keystore.Renewer) *renewal {
	lease, err := store.Renew(ctx)
	if err != nil {
		return &renewal{time.Now().Add(retryFault), pass.Blocked(ReasonStoreUnavailable, "Cannot renew the token: %v", err)}
	}
	next := &renewal{again: time.Now().Add(lookEvery)}
	if lease.Ends.IsZero() {
		return next
	}
	left := time.Until(lease.Ends)
	next.again = time.Now().Add(max(time.Second, min(lookEvery, left/4)))
	if !lease.Limit.IsZero() && time.Until(lease.Limit) < warnBeforeExpiry {
		next.report = next.report.Warn(ReasonTokenExpires, "The token for %s cannot be renewed past %s: "+
			"put a periodic token in Secret %s, or use Kubernetes auth", place, lease.Limit.UTC().Format(time.DateOnly), place.TokenSecret)
	}
	return next
}
