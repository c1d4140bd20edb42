package rgwagent

import (
	"context"
	"fmt"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
)

func refusef(format string, args ...any) rgwzone.Result {
	return rgwzone.Result{Refusal: fmt.Sprintf(format, args...)}
}

// halts reports whether a step's result ends the work.
func halts(result rgwzone.Result, err error) bool {
	return err != nil || result.Refusal != "" || result.Unreached != ""
}

// inRealm leaves out the zonegroup and the zone, which may not exist yet.
func (z zone) inRealm() zone { return zone{realm: z.realm, run: z.run, peers: z.peers} }

func (z zone) period(ctx context.Context) (rgwmeta.Period, error) {
	return read[rgwmeta.Period](ctx, z.inRealm(), "period", "get")
}

// found sees to it that the realm exists. One that does is not pulled again: the master zone sends each new period to
// the gateways, and they would not reload for one that is stored already.
func (z zone) found(ctx context.Context, want rgwzone.Realm, key rgwmeta.Key) (result rgwzone.Result, err error) {
	realms, err := z.list(ctx, "realm")
	var current rgwmeta.Period
	if err == nil && slices.Contains(realms, z.realm) {
		current, err = z.period(ctx)
	}
	switch {
	case err != nil:
	case want.Pull == "" && current.RealmID == "":
		err = z.inRealm().do(ctx, "realm", "create")
	case want.Pull != "":
		var pulled Pulled
		if pulled, result = z.fetch(ctx, []string{want.Pull}, key, current); !halts(result, nil) && current.RealmID == "" {
			result, err = z.store(ctx, pulled, current)
		}
	}
	// A realm that is in use does not depend on the other site.
	if halts(result, err) && (err != nil || result.Refusal != "" || current.MasterZone == "") {
		return result, err
	}
	if want.Default {
		if err := z.inRealm().do(ctx, "realm", "default"); err != nil {
			return result, err
		}
	}
	if current.RealmID == "" {
		current, err = z.period(ctx)
	}
	result.RealmID = current.RealmID
	return result, err
}

// fetch refuses a realm that only shares its name with the one here, whose place it would take.
func (z zone) fetch(ctx context.Context, endpoints []string, key rgwmeta.Key, current rgwmeta.Period) (Pulled, rgwzone.Result) {
	pulled, result := z.peers.fetch(ctx, z.realm, endpoints, key, current)
	if !halts(result, nil) && current.RealmID != "" && pulled.Realm.ID != current.RealmID {
		return pulled, refusef("this Ceph has a realm %s of its own, which is not the other site's; if it holds nothing, "+
			"remove it with: radosgw-admin realm rm --rgw-realm=%[1]s", z.realm)
	}
	return pulled, result
}

// store refuses a period that has a zonegroup of the same name as another here, which would lose that name to it.
func (z zone) store(ctx context.Context, pulled Pulled, current rgwmeta.Period) (rgwzone.Result, error) {
	names, err := z.list(ctx, "zonegroup")
	if err != nil {
		return rgwzone.Result{}, err
	}
	for _, theirs := range pulled.Period.Map.Zonegroups {
		known := slices.ContainsFunc(current.Map.Zonegroups, func(g rgwmeta.Zonegroup) bool { return g.ID == theirs.ID })
		if known || !slices.Contains(names, theirs.Name) {
			continue
		}
		ours, err := read[rgwmeta.Zonegroup](ctx, zone{zonegroup: theirs.Name, run: z.run}, "zonegroup", "get")
		if err != nil {
			return rgwzone.Result{}, err
		}
		if ours.ID != theirs.ID {
			return refusef("realm %s has a zonegroup %s, and this Ceph has another of that name; rename one with "+
				"radosgw-admin zonegroup rename", z.realm, theirs.Name), nil
		}
	}
	return rgwzone.Result{}, z.peers.Import(ctx, pulled)
}

// masterEndpoints puts the one that the user gave first, since those in an old period may have changed.
func masterEndpoints(realm rgwzone.Realm, current rgwmeta.Period) []string {
	_, master := current.Master()
	if realm.Pull == "" {
		return master.Endpoints
	}
	others := slices.DeleteFunc(slices.Clone(master.Endpoints), func(e string) bool { return e == realm.Pull })
	return append([]string{realm.Pull}, others...)
}

// commitPeriod stages and commits in two steps. `period update --commit` cannot start in a zone that has left its zonegroup.
func (z zone) commitPeriod(ctx context.Context, oldSignature bool) error {
	if err := z.do(ctx, "period", "update"); err != nil {
		return err
	}
	if oldSignature {
		return z.do(ctx, "period", "commit", "--rgw-s3-client-max-sig-ver=2")
	}
	return z.do(ctx, "period", "commit")
}
