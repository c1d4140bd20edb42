package rgwagent

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
)

// membership is what one site knows of a zone's place in its realm.
type membership struct {
	period rgwmeta.Period
	// config is zero if the zone is not in this Ceph.
	config layout
}

func (m membership) joined() bool {
	_, _, found := m.period.Find(func(z rgwmeta.Zone) bool { return z.ID == m.config.ID })
	return found
}

// follows reports whether another zone is the realm's master, and has to agree to a change.
func (m membership) follows() bool {
	return m.period.MasterZone != "" && m.period.MasterZone != m.config.ID
}

func (z zone) membership(ctx context.Context, zoneExists bool) (m membership, err error) {
	if m.period, err = z.period(ctx); err == nil && zoneExists {
		m.config, err = read[layout](ctx, z, "zone", "get")
	}
	return m, err
}

// join calls the master zone only if something has to change, so a zone that is in order is taken over while that site is down.
func (z zone) join(ctx context.Context, want *rgwzone.Join, key rgwmeta.Key) (result rgwzone.Result, err error) {
	exists, err := z.existing(ctx)
	if err != nil {
		return result, err
	}
	if want.Layout.MustExist && (!exists["zone"] || !exists["realm"]) {
		return refusef("zone %s of realm %s is no longer in Ceph; restore the pool .rgw.root, "+
			"or for an empty zone delete this resource and create it again", z.name, z.realm), nil
	}
	// A realm goes with its last zone.
	if !exists["realm"] {
		if result, err = z.found(ctx, want.Realm, key); halts(result, err) {
			return result, err
		}
	}
	m, err := z.membership(ctx, exists["zone"])
	if result = z.misfit(m, want); halts(result, err) {
		return result, err
	}
	differs := z.differs(m, want)
	if m.follows() && (differs || rgwmeta.Key(m.config.SystemKey) != key) {
		if result, err = z.askMaster(ctx, &m, want, key, differs); halts(result, err) {
			return result, err
		}
	}
	// A zone that is in use takes no key that its realm has not. A new master can make no user before its first period.
	leads := m.joined() && !m.follows()
	if leads {
		if result, err = z.ensureSystemUser(ctx, key); halts(result, err) {
			return result, err
		}
	}
	if differs {
		result, err = z.enter(ctx, &m, want, key)
	} else {
		err = z.setSystemKey(ctx, m.config, key)
	}
	if !halts(result, err) && !leads && !m.follows() {
		result, err = z.ensureSystemUser(ctx, key)
	}
	if halts(result, err) {
		return result, err
	}
	_, master := m.period.Master()
	return rgwzone.Result{RealmID: m.period.RealmID, ZoneID: m.config.ID, Master: master.Name}, nil
}

// misfit refuses a zone that is, or was, something else than the request takes it for.
func (z zone) misfit(m membership, want *rgwzone.Join) rgwzone.Result {
	group, namesake, named := m.period.Named(z.name)
	switch {
	case m.config.ID != "" && m.config.RealmID != m.period.RealmID:
		return refusef("this Ceph has a zone %s outside realm %s, and a zone cannot move; restore spec.zoneGroup, or choose another name",
			z.name, z.realm)
	case named && namesake.ID != m.config.ID:
		return refusef("realm %s has a zone %s at another site; choose another name. If that site is gone for good, "+
			"remove its zone at the master with radosgw-admin zonegroup remove", z.realm, z.name)
	case named && group.Name != z.zonegroup:
		return refusef("zone %s is in zonegroup %s, and cannot move; restore spec.zoneGroup", z.name, group.Name)
	case !named && want.Layout.MustExist:
		// The others have since trimmed their logs, so it would seem to catch up, and lack what was written meanwhile.
		return refusef("zone %s has been removed from realm %s, and cannot catch up; make a zone of another name", z.name, z.realm)
	case named:
		return rgwzone.Result{Refusal: m.config.moved(z.name, &want.Layout)}
	}
	return rgwzone.Result{}
}

// differs reports whether the period, or the zone's placements, lack something.
func (z zone) differs(m membership, want *rgwzone.Join) bool {
	_, public, _ := m.period.Named(z.name)
	lacking := func(placement rgwzone.Placement) bool {
		have, _ := m.config.placement(placement.Name)
		for class := range placement.Data {
			if have.Data[class] == "" {
				return true
			}
		}
		return !offers(m.period, z.zonegroup, placement)
	}
	return !m.joined() || want.Endpoints.Replace(public.Endpoints) || slices.ContainsFunc(want.Layout.Placements, lacking)
}

// askMaster proves that the master zone takes the key. Before a commit it also stores that zone's period, on which one must build.
func (z zone) askMaster(ctx context.Context, m *membership, want *rgwzone.Join, key rgwmeta.Key, commits bool) (rgwzone.Result, error) {
	pulled, result := z.fetch(ctx, masterEndpoints(want.Realm, m.period), key, m.period)
	if halts(result, nil) || !commits {
		return result, nil
	}
	known := m.period
	m.period = pulled.Period
	if result := z.misfit(*m, want); halts(result, nil) {
		return result, nil
	}
	return z.store(ctx, pulled, known)
}

// enter makes what is missing, and commits.
func (z zone) enter(ctx context.Context, m *membership, want *rgwzone.Join, key rgwmeta.Key) (result rgwzone.Result, err error) {
	// The key is set last, and no gateway can have used a zone that has neither that nor a place in the period.
	fresh := !m.joined() && m.config.SystemKey.Access == ""
	group, result, err := z.ensureZonegroup(ctx, m.period)
	if halts(result, err) {
		return result, err
	}
	if err := z.ensureMember(ctx, group, m.config.ID, want.Endpoints); err != nil {
		return result, err
	}
	if result.Refusal, err = z.layOut(ctx, &want.Layout, fresh); halts(result, err) {
		return result, err
	}
	if m.config, err = read[layout](ctx, z, "zone", "get"); err != nil {
		return result, err
	}
	if err := z.setSystemKey(ctx, m.config, key); err != nil {
		return result, err
	}
	if err := z.setDefaultPlacement(ctx, want.Layout.Placements); err != nil {
		return result, err
	}
	if err := z.commitPeriod(ctx, want.OldSignature); err != nil {
		return result, err
	}
	if m.period, err = z.period(ctx); err == nil && z.differs(*m, want) {
		err = fmt.Errorf("the period of realm %s was changed by somebody else meanwhile", z.realm)
	}
	return result, err
}

// ensureZonegroup makes it only now, since no period can be committed while the realm has a zonegroup without a zone.
func (z zone) ensureZonegroup(ctx context.Context, current rgwmeta.Period) (group rgwmeta.Zonegroup, result rgwzone.Result, err error) {
	names, err := z.list(ctx, "zonegroup")
	if err != nil {
		return group, result, err
	}
	args := []string{"zonegroup", "get"}
	if !slices.Contains(names, z.zonegroup) {
		if args[1] = "create"; current.MasterZone == "" {
			args = append(args, "--master")
		}
	}
	group, err = read[rgwmeta.Zonegroup](ctx, zone{realm: z.realm, zonegroup: z.zonegroup, run: z.run}, args...)
	if err == nil && group.RealmID != current.RealmID {
		result = refusef("this Ceph has a zonegroup %s outside realm %s; give the CephObjectZoneGroup another name", z.zonegroup, z.realm)
	}
	return group, result, err
}

// ensureMember puts the zone, whose id is empty if it does not exist, in this site's copy of its zonegroup.
func (z zone) ensureMember(ctx context.Context, group rgwmeta.Zonegroup, id string, endpoints rgwzone.Endpoints) error {
	var have []string
	args := []string{"zonegroup", "add"}
	if at := slices.IndexFunc(group.Zones, func(member rgwmeta.Zone) bool { return member.ID == id }); at >= 0 {
		args, have = []string{"zone", "modify"}, group.Zones[at].Endpoints
	} else if id == "" {
		args = []string{"zone", "create"}
	}
	if group.MasterZone == "" {
		args = append(args, "--master")
	}
	replace, list := endpoints.Replace(have), "--endpoints="+strings.Join(endpoints.Wanted, ",")
	if replace {
		args = append(args, list)
	}
	// The zonegroup comes first, since a later run goes by the zone's.
	if replace && (group.MasterZone == "" || group.MasterZone == id) {
		if err := z.do(ctx, "zonegroup", "modify", list); err != nil {
			return err
		}
	}
	return z.do(ctx, args...)
}

// setSystemKey goes through `zone set`, which reads its input. A gateway takes the key when it next starts or reloads.
func (z zone) setSystemKey(ctx context.Context, have layout, key rgwmeta.Key) error {
	if rgwmeta.Key(have.SystemKey) == key {
		return nil
	}
	config, err := read[rgwmeta.Fields](ctx, z, "zone", "get")
	if err != nil {
		return err
	}
	config["system_key"] = rgwmeta.Encode(rgwmeta.Fields{
		"access_key": rgwmeta.Encode(key.Access), "secret_key": rgwmeta.Encode(key.Secret),
	})
	_, err = z.admin(ctx, rgwmeta.Encode(config), "zone", "set")
	return err
}
