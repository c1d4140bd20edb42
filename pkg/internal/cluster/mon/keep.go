package mon

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
)

// restoreDelay is how long the mons that run get to say whether a stopped one is still in the monmap.
// After an admin has restored quorum by hand, the old mons could otherwise form a second one.
const restoreDelay = 20 * time.Second

// keep makes the objects follow the endpoints and the record, and notes which mons have lost their address.
func (r *run) keep(ctx context.Context, o *observed) error {
	if err := r.keepInputs(ctx, *o); err != nil {
		return err
	}
	for i := range o.members {
		lost, err := r.keepService(ctx, o.members[i].mon)
		if err != nil {
			return err
		}
		o.members[i].addressLost = lost
	}
	wanted := slices.Clone(o.members)
	// With no quorum even an abandoned mon may be the one that is missing.
	if startedMon := o.state.startedMon(); startedMon != nil && (o.state.Change.Abandoned.IsZero() || o.quorum == nil) {
		if m, unlisted := find(o.unlisted, startedMon.ID); unlisted {
			if _, err := r.keepService(ctx, m.mon); err != nil {
				return err
			}
			wanted = append(wanted, m)
		}
	}
	return r.keepDeployments(ctx, o, wanted)
}

// keepInputs writes what a mon's pod reads when it starts, and frees the nodes that canaries hold.
func (r *run) keepInputs(ctx context.Context, o observed) error {
	var placing []string
	if pending := o.state.pending(); pending != nil && !pending.placed() {
		placing = []string{pending.ID}
	}
	// The mons run on with the keyring that they have.
	keyringErr := identity.PublishKeyrings(ctx, r.Cluster, r.credentials)
	if refusal, refused := guard.Refused(keyringErr); refused {
		r.keyringRefusal, keyringErr = refusal, nil
	}
	return errors.Join(keyringErr, identity.PublishMonHost(ctx, r.Cluster, r.endpoints),
		r.keepSeeds(ctx, o), cleaner{r}.deleteCanaries(ctx, placing...))
}

func (r *run) keepDeployments(ctx context.Context, o *observed, wanted []member) error {
	if o.quorum != nil {
		r.memory.silentSince = time.Time{}
	} else if r.memory.silentSince.IsZero() {
		r.memory.silentSince = o.now
	}
	if !r.Image.Known() || o.paused != "" {
		return nil
	}
	mayRestore := o.quorum != nil || o.now.Sub(r.memory.silentSince) >= restoreDelay || len(r.objects.deployments) == 0
	var errs []error
	for _, m := range wanted {
		if m.deployed || mayRestore && !o.state.isRetired(m.ID) || o.state.neverJoined(m.ID) {
			_, err := rollout.Ensure(ctx, r.Cluster, r.daemon(m.mon))
			errs = append(errs, err)
		}
	}
	for i, m := range o.members {
		if mayRestore && m.trouble == troubleUndeployed {
			o.members[i].trouble = ""
		}
	}
	return errors.Join(errs...)
}
