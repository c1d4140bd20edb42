package keys

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func (k rotator) syncRotation(ctx context.Context, stored *kube.Stored[record]) (pass.Report, error) {
	rec := &stored.Value
	if rec.Rotation == nil {
		if !k.due(*rec) {
			return pass.Done("The daemons' keys are of generation %d", rec.Generation), nil
		}
		if report, err := k.begin(ctx, stored); err != nil || !report.IsDone() {
			return report, err
		}
	}
	report, err := k.advance(ctx, rec.Rotation)
	if err != nil {
		return report, err
	}
	if len(rec.Rotation.Left) > 0 {
		return report.RetryIn(recheck), stored.Save(ctx)
	}
	rec.stamp(k, rec.Rotation.Generation)
	rec.Rotation = nil
	if err := stored.Save(ctx); err != nil {
		return report, err
	}
	k.Announce(ctx, ReasonRotated,
		fmt.Sprintf("Rotated the keys to generation %d; back up Secret %s again", rec.Generation, identity.SecretName))
	return pass.Done("The daemons' keys are of generation %d", rec.Generation).RetryIn(recheck), nil
}

// whyNoNewKeys names what must come before Ceph is asked for a key, or nothing.
func (k rotator) whyNoNewKeys(ctx context.Context) (string, error) {
	quorum, err := k.Ceph.Quorum(ctx)
	if err != nil {
		return "", err
	}
	if why, err := k.whyNotNow(ctx, quorum); err != nil || why != "" {
		return why, err
	}
	if cmp.Or(quorum.Ciphers.Preferred, ceph.AES) != k.keyType {
		return "the mons to prefer keys of type " + string(k.keyType), nil
	}
	return "", nil
}

// begin stores which keys are to go, before any is touched.
func (k rotator) begin(ctx context.Context, stored *kube.Stored[record]) (pass.Report, error) {
	why, err := k.whyNoNewKeys(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	if running := k.View.Versions.Of(ceph.Overall); why == "" && !slices.Equal(running, []ceph.Version{k.Image.Version}) {
		why = "every daemon to run Ceph " + k.Image.Version.String()
	}
	covered, err := k.scope(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	if why == "" && len(covered.unadopted) > 0 {
		why = "the Deployments " + pass.Some(covered.unadopted) + " to be taken over from Rook"
	}
	if why != "" {
		return pass.Waiting(ReasonRotationHeld, "The key rotation waits for %s", why).RetryIn(recheck), nil
	}
	left := map[string]string{ceph.AdminEntity: daemon.KeyID(k.credentials.Key)}
	for entity, keyring := range covered.keyrings {
		left[entity] = daemon.KeyID(keyring.user.Key)
	}
	// Older mons take their key from a file alone, and could not change it one at a time.
	if k.Image.Version.SupportsAES256K() {
		left[ceph.MonEntity] = daemon.KeyID(k.credentials.MonKey)
	} else {
		covered.spared = slices.Insert(covered.spared, 0, ceph.MonEntity)
	}
	stored.Value.Spared = covered.spared
	stored.Value.Rotation = &rotation{Generation: max(stored.Value.Generation, k.wantedGeneration()), Left: left}
	return pass.Done(""), stored.Save(ctx)
}

// maxIssued bounds the keys made in one pass, each of which the mons must commit.
const maxIssued = 50

// round is one pass over the entities of a rotation.
type round struct {
	rotator
	keyrings map[string]keyringSecret
	// daemons lists those of the gate, once.
	daemons func() (map[string]daemon.Daemon, error)
	// held is why no new key may be made in this pass.
	held   string
	issued int
}

// advance moves every entity on as far as it can go now, and drops from the rotation those that are done.
func (k rotator) advance(ctx context.Context, r *rotation) (pass.Report, error) {
	keyrings, err := k.keyrings(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	this := round{rotator: k, keyrings: keyrings}
	this.daemons = sync.OnceValues(func() (map[string]daemon.Daemon, error) { return k.daemonsByName(ctx) })
	if this.held, err = k.whyNoNewKeys(ctx); err != nil {
		return pass.Report{}, err
	}
	for _, entity := range slices.Sorted(maps.Keys(r.Left)) {
		done, err := this.rotate(ctx, entity, r.Left[entity])
		if err != nil {
			return pass.Report{}, fmt.Errorf("rotate the key of %s: %w", entity, err)
		}
		if done {
			delete(r.Left, entity)
		}
	}
	message := fmt.Sprintf("Rotating the keys to generation %d: waiting for %s to use a new key; until then the old one works",
		r.Generation, pass.Some(slices.Sorted(maps.Keys(r.Left))))
	if this.held != "" {
		message += ". Further keys wait for " + this.held
	}
	return pass.Waiting(ReasonRotating, "%s", message), nil
}

// rotate reads from Ceph how far an entity has come, so it may be cut short after any write.
func (r *round) rotate(ctx context.Context, entity, oldID string) (done bool, err error) {
	keyring, found := r.keyrings[entity]
	isIdentity := entity == ceph.AdminEntity || entity == ceph.MonEntity
	user, err := r.Ceph.AuthGet(ctx, entity)
	if !isIdentity && (!found || ceph.IsNotFound(err)) {
		return true, nil // its daemon has been removed
	}
	if err != nil {
		return false, err
	}
	if daemon.KeyID(user.Key) == oldID {
		if issued, err := r.issue(ctx, user); err != nil || !issued {
			return false, err
		}
		if user, err = r.Ceph.AuthGet(ctx, entity); err != nil || daemon.KeyID(user.Key) == oldID {
			return false, err
		}
	}
	if isIdentity {
		// The operator's own next connection is the first use of the admin's key.
		stored, err := r.storeIdentity(ctx, user)
		return stored && user.Retiring == "", err
	}
	if keyring.deployment != nil && keyring.user.Key == user.Key && user.Retiring != "" {
		return false, r.restartUnused(ctx, keyring)
	}
	if err := r.storeKey(ctx, keyring, user); err != nil || keyring.deployment != nil {
		return err == nil && user.Retiring == "", err
	}
	return true, guard.RetireKey(ctx, r.Cluster, entity, keyring.secret.Name)
}

func (r *round) issue(ctx context.Context, user ceph.User) (bool, error) {
	if r.held != "" || r.issued == maxIssued {
		return false, nil
	}
	r.issued++
	switch user.Entity {
	case ceph.MonEntity:
		return r.replaceMonKey(ctx)
	case ceph.AdminEntity:
		return true, guard.IssueKey(ctx, r.Cluster, user.Entity, identity.SecretName)
	}
	return true, guard.IssueKey(ctx, r.Cluster, user.Entity, r.keyrings[user.Entity].secret.Name)
}

// replaceMonKey waits while a mon is out of quorum, or about to start or restart.
func (r *round) replaceMonKey(ctx context.Context) (bool, error) {
	if !r.Memory.MonScheduling.TryLock() {
		return false, nil
	}
	defer r.Memory.MonScheduling.Unlock()
	err := guard.ReplaceMonKey(ctx, r.Cluster, r.keyType)
	if _, refused := guard.Refused(err); refused {
		return false, nil
	}
	return true, err
}

// storeIdentity reports whether the identity held the key already.
func (r *round) storeIdentity(ctx context.Context, user ceph.User) (bool, error) {
	key := &r.credentials.Key
	if user.Entity == ceph.MonEntity {
		key = &r.credentials.MonKey
	}
	if *key == user.Key {
		return true, nil
	}
	*key = user.Key
	if err := guard.StoreIdentityKey(ctx, r.Cluster, user); err != nil {
		return false, err
	}
	return false, identity.PublishKeyrings(ctx, r.Cluster, r.credentials)
}
