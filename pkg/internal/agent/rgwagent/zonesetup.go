package rgwagent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
)

const adminCaps = "buckets=*;users=*;usage=read;metadata=read;zone=read"

// Runner runs radosgw-admin or rados against the cluster, and returns its output.
type Runner func(ctx context.Context, input []byte, program string, args ...string) ([]byte, error)

type zone struct {
	realm, zonegroup, name string
	run                    Runner
	peers                  Peers
}

// RunZoneRequest carries out a request. Each step looks before it acts, so a Job that was cut short can be run again.
// key is the admin user's for a store's own zone, and the realm's for any other.
func RunZoneRequest(ctx context.Context, run Runner, peers Peers, request rgwzone.Request, key rgwmeta.Key) (rgwzone.Result, error) {
	z := zone{
		realm: cmp.Or(request.Realm, request.Zone), zonegroup: cmp.Or(request.Zonegroup, request.Zone), name: request.Zone,
		run: run, peers: peers,
	}
	switch {
	case request.Version != rgwzone.Version:
		return rgwzone.Result{}, fmt.Errorf("the request has version %d, and this agent reads %d", request.Version, rgwzone.Version)
	case request.Setup != nil:
		refusal, err := z.setUp(ctx, request.Setup, key)
		return rgwzone.Result{Refusal: refusal}, err
	case request.Remove != nil:
		return z.remove(ctx, request.Remove)
	case request.Found != nil:
		return z.found(ctx, *request.Found, key)
	case request.Join != nil:
		return z.join(ctx, request.Join, key)
	case request.Leave != nil:
		return z.leave(ctx, request.Leave, key)
	}
	return rgwzone.Result{}, errors.New("the request asks for nothing")
}

// admin runs radosgw-admin in the zone's realm, zonegroup and zone, as far as they have names.
func (z zone) admin(ctx context.Context, input []byte, args ...string) ([]byte, error) {
	for _, kind := range []string{"realm", "zonegroup", "zone"} {
		if name := z.nameOf(kind); name != "" {
			args = append(args, "--rgw-"+kind+"="+name)
		}
	}
	return z.run(ctx, input, "radosgw-admin", args...)
}

func (z zone) do(ctx context.Context, args ...string) error {
	_, err := z.admin(ctx, nil, args...)
	return err
}

func read[T any](ctx context.Context, z zone, args ...string) (reply T, err error) {
	output, err := z.admin(ctx, nil, args...)
	if err == nil && json.Unmarshal(output, &reply) != nil {
		// The reply may hold keys, and the decoder's error may quote it.
		err = fmt.Errorf("radosgw-admin %s gave a reply of an unknown form", strings.Join(args, " "))
	}
	return reply, err
}

func (z zone) nameOf(kind string) string {
	return map[string]string{"realm": z.realm, "zonegroup": z.zonegroup, "zone": z.name}[kind]
}

// existing says which of "realm", "zonegroup" and "zone" there are.
func (z zone) existing(ctx context.Context) (map[string]bool, error) {
	exists := map[string]bool{}
	for _, kind := range []string{"realm", "zonegroup", "zone"} {
		names, err := z.list(ctx, kind)
		if err != nil {
			return nil, err
		}
		exists[kind] = slices.Contains(names, z.nameOf(kind))
	}
	return exists, nil
}

// list names all the realms, zonegroups or zones of this Ceph.
func (z zone) list(ctx context.Context, kind string) ([]string, error) {
	output, err := z.run(ctx, nil, "radosgw-admin", kind, "list")
	if err != nil {
		return nil, err
	}
	var lists struct{ Realms, Zonegroups, Zones []string }
	if err := json.Unmarshal(output, &lists); err != nil {
		return nil, fmt.Errorf("read radosgw-admin %s list: %w", kind, err)
	}
	return slices.Concat(lists.Realms, lists.Zonegroups, lists.Zones), nil
}

// offers reports whether the committed period has the placement with all its classes.
func offers(p rgwmeta.Period, zonegroup string, want rgwzone.Placement) bool {
	for _, group := range p.Map.Zonegroups {
		for _, target := range group.Targets {
			if group.Name == zonegroup && target.Name == want.Name {
				missing := func(class string) bool { return !slices.Contains(target.Classes, class) }
				return !slices.ContainsFunc(slices.Collect(maps.Keys(want.Data)), missing) && (!want.Default || group.Default == want.Name)
			}
		}
	}
	return false
}

func (z zone) setUp(ctx context.Context, setup *rgwzone.Setup, adminKey rgwmeta.Key) (refusal string, err error) {
	if refusal, err = z.create(ctx, setup); refusal != "" || err != nil {
		return refusal, err
	}
	current, err := read[rgwmeta.Period](ctx, z, "period", "get")
	if err != nil {
		return "", err
	}
	// No gateway can have used a zone before its first period.
	fresh := current.MasterZone == ""
	if refusal, err = z.layOut(ctx, setup, fresh); refusal != "" || err != nil {
		return refusal, err
	}
	if fresh || slices.ContainsFunc(setup.Placements, func(p rgwzone.Placement) bool { return !offers(current, z.zonegroup, p) }) {
		if err := z.commit(ctx, setup.Placements); err != nil {
			return "", err
		}
	}
	if setup.DefaultRealm {
		if err := z.do(ctx, "realm", "default"); err != nil {
			return "", err
		}
	}
	return "", z.ensureAdmin(ctx, setup, adminKey)
}

func (z zone) create(ctx context.Context, setup *rgwzone.Setup) (refusal string, err error) {
	exists, err := z.existing(ctx)
	switch {
	case err != nil:
		return "", err
	case setup.MustExist && !exists["zone"]:
		return fmt.Sprintf("zone %s is no longer in Ceph; restore the pool .rgw.root, "+
			"or for an empty store delete this resource and create it again", z.name), nil
	case !exists["realm"] && (exists["zone"] || exists["zonegroup"]):
		return fmt.Sprintf("a zone or zonegroup %s exists outside a realm of that name; put it in one, or give the store another name",
			z.name), nil
	}
	scope := []string{}
	for _, kind := range []string{"realm", "zonegroup", "zone"} {
		scope = append(scope, "--rgw-"+kind+"="+z.nameOf(kind))
		args := append([]string{kind, "create"}, scope...)
		if kind != "realm" {
			args = append(args, "--master", "--endpoints="+setup.Endpoint)
		}
		if !exists[kind] {
			if _, err := z.run(ctx, nil, "radosgw-admin", args...); err != nil {
				return "", err
			}
		}
	}
	return "", nil
}

func (z zone) commit(ctx context.Context, placements []rgwzone.Placement) error {
	if err := z.setDefaultPlacement(ctx, placements); err != nil {
		return err
	}
	return z.do(ctx, "period", "update", "--commit")
}

func (z zone) setDefaultPlacement(ctx context.Context, placements []rgwzone.Placement) error {
	for _, placement := range placements {
		if placement.Default {
			if err := z.do(ctx, "zonegroup", "placement", "default", "--placement-id="+placement.Name); err != nil {
				return err
			}
		}
	}
	return nil
}

func (z zone) ensureAdmin(ctx context.Context, setup *rgwzone.Setup, key rgwmeta.Key) error {
	users, err := read[[]string](ctx, z, "metadata", "list", "user")
	if err == nil && !slices.Contains(users, rgwzone.AdminUser) {
		err = z.do(ctx, "user", "create", "--uid="+rgwzone.AdminUser, "--display-name=RGW Admin Ops User")
	}
	caps := adminCaps
	if setup.Accounts {
		caps = "accounts=*;" + caps
	}
	if err == nil {
		err = z.do(ctx, "caps", "add", "--uid="+rgwzone.AdminUser, "--caps="+caps)
	}
	if err != nil {
		return err
	}
	// `key create` would take the key as an argument, for all on the node to see.
	entry, err := z.admin(ctx, nil, "metadata", "get", "user:"+rgwzone.AdminUser)
	if err == nil {
		entry, err = rgwmeta.WithKeys(entry, rgwzone.AdminUser, func(access string) bool {
			return strings.HasPrefix(access, rgwzone.KeyPrefix)
		}, key)
	}
	if err == nil {
		_, err = z.admin(ctx, entry, "metadata", "put", "user:"+rgwzone.AdminUser)
	}
	return err
}
