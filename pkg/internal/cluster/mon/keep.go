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
func (r *run) keep(ctx context.Context, w *world) error {
	if err := r.keepInputs(ctx, *w); err != nil {
		return err
	}
	for i := range w.members {
		lost, err := r.keepService(ctx, w.members[i].mon)
		if err != nil {
			return err
		}
		w.members[i].addressLost = lost
	}
	wanted := slices.Clone(w.members)
	// With no quorum even an abandoned mon may be the one that is missing.
	if starter := w.state.starter(); starter != nil && (w.state.Change.Abandoned.IsZero() || w.quorum == nil) {
		if m, unlisted := find(w.unlisted, starter.ID); unlisted {
			if _, err := r.keepService(ctx, m.mon); err != nil {
				return err
			}
			wanted = append(wanted, m)
		}
	}
	return r.keepDeployments(ctx, w, wanted)
}

// keepInputs writes what a mon's pod reads when it starts, and frees the nodes that canaries hold.
func (r *run) keepInputs(ctx context.Context, w world) error {
	var placing []string
	if recruit := w.state.recruit(); recruit != nil && !recruit.placed() {
		placing = []string{recruit.ID}
	}
	// The mons run on with the keyring that they have.
	keyringErr := identity.PublishKeyrings(ctx, r.Cluster, r.credentials)
	if refusal, refused := guard.Refused(keyringErr); refused {
		r.keyringRefusal, keyringErr = refusal, nil
	}
	return errors.Join(keyringErr, identity.PublishMonHost(ctx, r.Cluster, r.endpoints),
		r.keepSeeds(ctx, w), r.deleteCanaries(ctx, placing...))
}

func (r *run) keepDeployments(ctx context.Context, w *world, wanted []member) error {
	if w.quorum != nil {
		r.memory.silentSince = time.Time{}
	} else if r.memory.silentSince.IsZero() {
		r.memory.silentSince = w.now
	}
	if !r.Image.Known() || w.paused != "" {
		return nil
	}
	mayRestore := w.quorum != nil || w.now.Sub(r.memory.silentSince) >= restoreDelay || len(r.objects.deployments) == 0
	var errs []error
	for _, m := range wanted {
		if m.deployed || mayRestore && !w.state.isRetired(m.ID) || w.state.unborn(m.ID) {
			_, err := rollout.Ensure(ctx, r.Cluster, r.daemon(m.mon))
			errs = append(errs, err)
		}
	}
	for i, m := range w.members {
		if mayRestore && m.trouble == troubleUndeployed {
			w.members[i].trouble = ""
		}
	}
	return errors.Join(errs...)
}
