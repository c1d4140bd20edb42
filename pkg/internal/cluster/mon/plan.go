package mon

import (
	"context"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// maxPlanned is more changes than it takes to replace nine mons.
const maxPlanned = 30

// read gathers a cluster that has its identity, for a caller that changes nothing.
func read(ctx context.Context, c *pass.Cluster) (*run, error) {
	stored, err := identity.Load(ctx, c.Kube, c.Namespace)
	if err != nil {
		return nil, err
	}
	r := &run{Cluster: new(*c), policy: policyOf(c), credentials: stored.Credentials, endpoints: stored.Endpoints}
	r.FSID = stored.FSID
	if r.stored, err = record.Load(ctx, c.Kube, c.Namespace); err != nil {
		return nil, err
	}
	r.objects, err = listObjects(ctx, c)
	return r, err
}

// Plan lists the mons that the spec would add, remove or replace, in order. It writes nothing.
func Plan(ctx context.Context, c *pass.Cluster) ([]pass.Change, error) {
	w := world{policy: policyOf(c)}
	r, err := read(ctx, c)
	if err == nil {
		w, err = r.observe(ctx)
	}
	if err != nil && !identity.IsAbsent(err) || w.paused != "" {
		return nil, err
	}
	return w.foresee(), nil
}

// foresee lets choose run ahead on a world in which every change succeeds.
func (w world) foresee() []pass.Change {
	var quorum ceph.Quorum
	if w.quorum != nil {
		quorum = *w.quorum
		quorum.Mons = slices.Clone(quorum.Mons)
	} else {
		for _, m := range w.members {
			quorum.Mons = append(quorum.Mons, ceph.Mon{Name: m.ID, InQuorum: true})
		}
	}
	w.quorum, w.members = &quorum, slices.Clone(w.members)
	var changes []pass.Change
	for next := w.choose(); next != (intent{}) && len(changes) < maxPlanned; next = w.choose() {
		change := pass.Change{Action: "remove", Object: "mon " + next.remove, Detail: next.cause}
		if next.add {
			m := w.policy.newRecruit(w.state.takeName(), w.policy.nextZone(w.monsBut(next.remove))).mon
			w.members, quorum.Mons = append(w.members, member{mon: m}), append(quorum.Mons, ceph.Mon{Name: m.ID, InQuorum: true})
			change.Action = "replace"
			if next.remove == "" {
				change.Action, change.Object = "add", "mon "+m.ID
			}
		}
		w.members = slices.DeleteFunc(w.members, func(m member) bool { return m.ID == next.remove })
		quorum.Mons = slices.DeleteFunc(quorum.Mons, func(m ceph.Mon) bool { return m.Name == next.remove })
		changes = append(changes, change)
	}
	return changes
}
