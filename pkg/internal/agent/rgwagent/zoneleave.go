package rgwagent

import (
	"context"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
)

// leave removes a zone that no other follows. Unless it is forced, the zone must list no bucket, and its master must answer.
func (z zone) leave(ctx context.Context, want *rgwzone.Leave, key rgwmeta.Key) (result rgwzone.Result, err error) {
	if err := z.checkLapse(&want.Removal); err != nil {
		return result, err
	}
	exists, err := z.existing(ctx)
	if err != nil || !exists["realm"] {
		return result, err
	}
	m, err := z.membership(ctx, exists["zone"])
	switch {
	case err != nil:
		return result, err
	case !exists["zone"]:
		return result, z.dissolve(ctx, m.period, want.Realm, exists["zonegroup"])
	case m.config.RealmID != m.period.RealmID:
		// It is not the resource's.
		return result, nil
	}
	if result = z.followed(m); halts(result, nil) {
		return result, nil
	}
	if !want.Force {
		if result.Buckets, err = z.bucketsIn(ctx, m.config.DomainRoot); err != nil || len(result.Buckets) > 0 {
			return result, err
		}
	}
	if m.joined() && m.follows() {
		if result, err = z.withdraw(ctx, m, want, key); halts(result, err) && (result.Unreached == "" || !want.Force) {
			return result, err
		}
	}
	if err := z.purge(ctx, want.Purge); err != nil {
		return result, err
	}
	if err := z.do(ctx, "zone", "delete"); err != nil {
		return result, err
	}
	return rgwzone.Result{Checked: !want.Force}, z.dissolve(ctx, m.period, want.Realm, exists["zonegroup"])
}

// followed refuses a master, in whose place Ceph would put any other zone, however far behind.
func (z zone) followed(m membership) rgwzone.Result {
	if followers := m.period.Followers(m.config.ID); len(followers) > 0 {
		return refusef("zone %s is the master of %.500s; remove those zones first, or make one of them the master",
			z.name, strings.Join(followers, ", "))
	}
	return rgwzone.Result{}
}

// bucketsIn reads the pool, in which each bucket has an object of its name. `bucket list` needs a zone that is in a zonegroup.
func (z zone) bucketsIn(ctx context.Context, domainRoot string) ([]string, error) {
	pool, namespace, _ := strings.Cut(domainRoot, ":")
	names, err := z.objectsIn(ctx, pool, namespace)
	names = slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, ".bucket.meta.") })
	slices.Sort(names)
	return names[:min(len(names), maxBuckets)], err
}

// withdraw has the master zone commit a period without this zone, so that the others stop keeping their logs for it.
func (z zone) withdraw(ctx context.Context, m membership, want *rgwzone.Leave, key rgwmeta.Key) (rgwzone.Result, error) {
	known := m.period
	pulled, result := z.fetch(ctx, masterEndpoints(want.Realm, known), key, known)
	if halts(result, nil) {
		return result, nil
	}
	m.period = pulled.Period
	if result = z.followed(m); halts(result, nil) {
		return result, nil
	}
	result, err := z.store(ctx, pulled, known)
	if halts(result, err) || !m.joined() {
		return result, err
	}
	verb := "remove"
	if group, _, _ := m.period.Named(z.name); len(group.Zones) == 1 {
		verb = "delete"
	}
	if err := z.do(ctx, "zonegroup", verb); err != nil {
		return result, err
	}
	return result, z.commitPeriod(ctx, want.OldSignature)
}

// dissolve removes a realm that was made here, and whose only zone has gone. Its period would name that zone as the master for ever.
func (z zone) dissolve(ctx context.Context, last rgwmeta.Period, realm rgwzone.Realm, hasZonegroup bool) error {
	group, master := last.Master()
	if realm.Pull != "" || master.Name != z.name || group.Name != z.zonegroup || len(last.Followers(master.ID)) > 0 {
		return nil
	}
	if hasZonegroup {
		if err := z.do(ctx, "zonegroup", "delete"); err != nil {
			return err
		}
	}
	return z.do(ctx, "realm", "rm")
}
