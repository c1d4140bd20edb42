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
	return r, r.load(ctx)
}

// Plan lists the mons that the spec would add, remove or replace, in order. It writes nothing.
func Plan(ctx context.Context, c *pass.Cluster) ([]pass.Change, error) {
	o := observed{policy: policyOf(c)}
	r, err := read(ctx, c)
	if err == nil {
		o, err = r.observe(ctx)
	}
	if err != nil && !identity.IsAbsent(err) || o.paused != "" {
		return nil, err
	}
	return o.predict(), nil
}

// predict lets choose run ahead as if every change succeeded.
func (o observed) predict() []pass.Change {
	var quorum ceph.Quorum
	if o.quorum != nil {
		quorum = *o.quorum
		quorum.Mons = slices.Clone(quorum.Mons)
	} else {
		for _, m := range o.members {
			quorum.Mons = append(quorum.Mons, ceph.Mon{Name: m.ID, InQuorum: true})
		}
	}
	o.quorum, o.members = &quorum, slices.Clone(o.members)
	var changes []pass.Change
	for next := o.choose(); next != (intent{}) && len(changes) < maxPlanned; next = o.choose() {
		change := pass.Change{Action: "remove", Object: "mon " + next.remove, Detail: next.cause}
		if next.add {
			m := o.policy.newPendingMon(o.state.takeName(), o.policy.nextZone(o.monsBut(next.remove))).mon
			o.members, quorum.Mons = append(o.members, member{mon: m}), append(quorum.Mons, ceph.Mon{Name: m.ID, InQuorum: true})
			change.Action = "replace"
			if next.remove == "" {
				change.Action, change.Object = "add", "mon "+m.ID
			}
		}
		o.members = slices.DeleteFunc(o.members, func(m member) bool { return m.ID == next.remove })
		quorum.Mons = slices.DeleteFunc(quorum.Mons, func(m ceph.Mon) bool { return m.Name == next.remove })
		changes = append(changes, change)
	}
	return changes
}
