package mon

import (
	"context"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// The record, the endpoints and the Secret may each be an old copy that somebody has put back. Ceph has the last word.

// catchUp brings the change under way in line with what has become of its pending mon, in an observation that follows the monmap.
func (o observed) catchUp() state {
	s := o.state
	if s.pending() == nil {
		return s
	}
	c, id := *s.Change, s.pending().ID
	pending, _ := o.known(id)
	laterName := identity.MonIndex(id)+1 < s.NamesUsed
	started := !c.Started.IsZero()
	// A pending mon gets its Deployment as soon as it is started, and one that has joined leaves only by being abandoned.
	hasLeft := !c.Joined.IsZero() || started && !pending.deployed && o.now.Sub(c.Started) > probation && !o.choose().add
	switch {
	case o.inMonmap(id):
		if !started || laterName {
			s.Change = nil
		}
	case laterName, hasLeft && c.Abandoned.IsZero():
		if s.Change = nil; !c.Add.onOldClaim() {
			s.retire(c.Add.mon)
		}
	case !started && pending.deployed: // it may enter the monmap at any moment
		add := *c.Add
		add.mon, add.OldStores = pending.mon, nil
		c.Add, c.Started = &add, o.now
		s.Change = &c
	}
	return s
}

// strays are the mons that have a Deployment, and that neither the monmap nor the record knows.
func (o observed) strays() []string {
	var names []string
	for _, m := range o.unlisted {
		if m.deployed && !o.state.isRetired(m.ID) && !o.state.isPending(m.ID) {
			names = append(names, ObjectName(m.ID))
		}
	}
	return names
}

// publishSurvivors adds the mons that run to endpoints of which none does, so that the operator can reach the monmap.
func (r *run) publishSurvivors(ctx context.Context, o observed) (published bool, err error) {
	idle := func(m member) bool { return !m.running || m.Address == "" || o.state.isRetired(m.ID) }
	survivors := slices.DeleteFunc(slices.Clone(o.unlisted), idle)
	// A pending mon that runs beside a mon that is merely restarting is no sign of old endpoints.
	expected := func(m member) bool { return !idle(m) || m.deployed && m.trouble == "" }
	if len(survivors) == 0 || slices.ContainsFunc(o.members, expected) {
		return false, nil
	}
	for _, m := range survivors {
		r.endpoints.Mons[m.ID], r.endpoints.Nodes[m.ID] = m.Address, m.Node
		r.endpoints.MaxID = max(r.endpoints.MaxID, identity.MonIndex(m.ID))
	}
	return true, identity.SaveEndpoints(ctx, r.Cluster, r.endpoints)
}

// followKeys gives the identity the keys that Ceph has. It asks only when they have changed.
func (r *run) followKeys(ctx context.Context) error {
	if r.memory.provenKeys == daemon.KeyID(r.credentials.Key+r.credentials.MonKey) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	for entity, key := range map[string]*string{ceph.MonEntity: &r.credentials.MonKey, ceph.AdminEntity: &r.credentials.Key} {
		user, err := r.Ceph.AuthGet(ctx, entity)
		if ceph.IsNotFound(err) || err == nil && user.Key == *key {
			continue
		}
		if err == nil {
			err = guard.StoreIdentityKey(ctx, r.Cluster, user)
		}
		if err != nil {
			return err
		}
		*key = user.Key
	}
	r.memory.provenKeys = daemon.KeyID(r.credentials.Key + r.credentials.MonKey)
	return nil
}

// whyKeyIsOutdated keeps the gate from restarting a mon for the sake of a key that the mons no longer have.
func (r *run) whyKeyIsOutdated(ctx context.Context) (string, error) {
	if r.Ceph == nil {
		return "", nil
	}
	user, err := r.Ceph.AuthGet(ctx, ceph.MonEntity)
	if ceph.IsNotFound(err) || err == nil && user.Key == r.credentials.MonKey {
		return "", nil
	}
	return "Secret " + identity.SecretName + " does not have the mons' current key yet", err
}

func reportRefusedKey() pass.Report {
	return pass.Blocked(ReasonIdentityOutdated, "Ceph refuses the admin's key in Secret %s, which may be from before a key rotation. "+
		"No keyring is changed. Put the latest copy back, or run corvid recover identity", identity.SecretName)
}
