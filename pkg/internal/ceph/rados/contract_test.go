package rados

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
)

// backend is a Ceph whose daemons the contract starts and stops.
type backend interface {
	volumeBackend
	facts() (ceph.Version, identity)
	dial(context.Context, ceph.Target) (ceph.Conn, error)
	startMon(name, address, zone string)
	startMgr(ceph.User)
	startOSD(id int, osd ceph.NewOSD, host, zone string)
	startMDS(ceph.User)
	stop(daemonType, id string)
	// addImages makes the image "disk", and "disk" in the RBD namespace "tenant", and puts a third in the trash.
	addImages(pool string)
	addSubvolume(conn ceph.Conn, filesystem, group, name string)
	record(ceph.Conn)
}

type identity struct {
	fsid    string
	keyring ceph.Keyring
}

func newIdentity(t *testing.T, v ceph.Version) identity {
	return identity{uuid.NewString(), ceph.Keyring{
		{Entity: ceph.MonEntity, Key: cephtest.MustKey(t, v.BestKeyType()), Caps: ceph.Caps{"mon": "allow *"}},
		{Entity: ceph.AdminEntity, Key: cephtest.MustKey(t, v.BestKeyType()), Caps: ceph.AdminCaps()},
	}}
}

func TestContractOnRealCeph(t *testing.T) { runContract(t, newRealCeph(t)) }

func TestContractOnCephtest(t *testing.T) {
	for _, v := range []ceph.Version{{Major: 18, Minor: 2, Patch: 7}, {Major: 20, Minor: 2, Patch: 4}} {
		t.Run(v.Release(), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { runContract(t, &fakeCeph{t, cephtest.New(), v, newIdentity(t, v)}) })
		})
	}
}

// contract is what corvid relies on, and so what cephtest must share with Ceph.
type contract struct {
	*testing.T
	backend
	*ceph.Client
	conn    ceph.Conn
	calls   recorder
	target  ceph.Target
	version ceph.Version
	view    *ceph.View
}

func runContract(t *testing.T, b backend) {
	version, id := b.facts()
	c := &contract{T: t, backend: b, version: version,
		target: ceph.Target{FSID: id.fsid, Mons: []string{"127.0.0.1:6789"}, User: "admin", Key: id.keyring[1].Key, Timeout: time.Minute}}
	c.connecting()
	defer c.Close()
	// Each part builds on the cluster that those before it leave.
	for _, part := range []func(){
		c.users, c.addedUser, c.configuration, c.ciphers, c.withoutMgr, c.mons, c.mgrsAndOSDs, c.mutes, c.osdSettings, c.crushRules,
		c.mgrModules, c.images, c.poolSettings, c.mirroring, c.nfs, c.poolsAndFilesystems, c.erasurePool, c.osdRemoval, c.osdStops,
		c.mgrLeaves, c.stretchMode, c.withoutQuorum,
	} {
		began := time.Now()
		part()
		name := path.Ext(runtime.FuncForPC(reflect.ValueOf(part).Pointer()).Name())
		t.Logf("%s took %v", strings.TrimSuffix(name[1:], "-fm"), time.Since(began).Round(time.Second))
	}
	c.calls.checkCoverage(t)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (c *contract) expect(ok bool, what string, got ...any) {
	c.Helper()
	if !ok {
		c.Errorf("%s: got %+v", what, got)
	}
}

func (c *contract) eventually(what string, try func() error) {
	c.Helper()
	deadline := time.Now().Add(2 * time.Minute)
	for err := try(); err != nil; err = try() {
		if time.Now().After(deadline) {
			c.Fatalf("waiting for %s: %v", what, err)
		}
		time.Sleep(300 * time.Millisecond)
	}
}

func (c *contract) await(what string, reached func(*ceph.View) bool) {
	c.Helper()
	c.eventually(what, func() error {
		view, err := c.Observe(c.Context(), c.view)
		if err != nil {
			return err
		}
		if c.view = view; !reached(view) {
			return fmt.Errorf("the view is %+v", view)
		}
		return nil
	})
}

func (c *contract) dialWith(edit func(*ceph.Target)) error {
	target := c.target
	edit(&target)
	conn, err := c.dial(c.Context(), target)
	if err == nil {
		conn.Close()
	}
	return err
}

func (c *contract) connecting() {
	err := c.dialWith(func(t *ceph.Target) { t.Timeout = time.Second })
	c.expect(ceph.IsTimeout(err), "a dial with no mon times out", err)

	c.startMon("a", c.target.Mons[0], "z1")
	c.conn, err = c.dial(c.Context(), c.target)
	must(c.T, err)
	c.calls.conn, c.calls.objects = c.conn, c.conn.(ceph.Objects)
	c.Client = ceph.NewClient(&c.calls)

	wrongKey := cephtest.MustKey(c.T, c.version.BestKeyType())
	err = c.dialWith(func(t *ceph.Target) { t.Key = wrongKey })
	c.expect(ceph.IsDenied(err) && !strings.Contains(err.Error(), wrongKey), "a wrong key is denied", err)
	err = c.dialWith(func(t *ceph.Target) { t.FSID = uuid.NewString() })
	c.expect(errors.Is(err, ceph.ErrWrongCluster), "another fsid is refused", err)
	must(c.T, c.dialWith(func(t *ceph.Target) { t.Mons = []string{"127.0.0.9:6789", "127.0.0.1:3300"} }))
}

func (c *contract) users() {
	ctx, entity := c.Context(), "client.contract"
	_, err := c.AuthGet(ctx, entity)
	c.expect(ceph.IsNotFound(err), "an absent user is not found", err)
	made, err := c.AuthGetOrCreate(ctx, entity, ceph.Caps{"mon": "allow r"}, c.version.BestKeyType())
	must(c.T, err)
	keyType, err := ceph.KeyTypeOf(made.Key)
	c.expect(keyType == c.version.BestKeyType(), "a new key has the type asked for", keyType, err)
	_, err = c.AuthGetOrCreate(ctx, entity, ceph.Caps{"mon": "allow rw"}, "")
	c.expect(ceph.IsInvalid(err), "get-or-create refuses other caps", err)
	c.expect(ceph.IsInvalid(c.AuthCaps(ctx, entity, ceph.Caps{"mon": "nonsense"})), "bad caps are refused")
	changed, err := c.EnsureUser(ctx, entity, ceph.Caps{"mon": "allow r", "osd": "allow r"}, "")
	c.expect(err == nil && changed.Key == made.Key, "new caps keep the key", err)

	quoted := ceph.Caps{"mon": `allow r, allow command "osd blocklist", allow command 'a;b#c'`}
	replaced := ceph.User{Entity: entity, Key: cephtest.MustKey(c.T, keyType), Caps: quoted}
	must(c.T, c.AuthImport(ctx, replaced))
	all, err := c.AuthList(ctx)
	must(c.T, err)
	stored, _ := all.Find(entity)
	c.expect(cmp.Equal(stored, replaced), "import replaces key and caps", stored.Caps)
	c.expect(ceph.IsDenied(c.dialWith(func(t *ceph.Target) { t.User, t.Key = entity, made.Key })), "the old key is denied")
	c.readOnlyUser(replaced)
	c.rotation(replaced)
	must(c.T, c.AuthRemove(ctx, entity))
	must(c.T, c.AuthRemove(ctx, entity))
}

func (c *contract) addedUser() {
	ctx, keyType := c.Context(), c.version.BestKeyType()
	user := ceph.User{Entity: "client.added", Key: cephtest.MustKey(c.T, keyType), Caps: ceph.Caps{"mon": "allow r"}}
	must(c.T, c.AuthAdd(ctx, user))
	must(c.T, c.AuthAdd(ctx, user))
	err := c.AuthAdd(ctx, ceph.User{Entity: user.Entity, Key: cephtest.MustKey(c.T, keyType), Caps: user.Caps})
	c.expect(errors.Is(err, syscall.EEXIST), "add replaces no key", err)
	err = c.AuthAdd(ctx, ceph.User{Entity: user.Entity, Key: user.Key, Caps: ceph.Caps{"mon": "allow rw"}})
	c.expect(ceph.IsInvalid(err), "add replaces no caps", err)
	stored, err := c.AuthGet(ctx, user.Entity)
	c.expect(cmp.Equal(stored, user), "an added user has the key and caps given", stored.Caps, err)
	c.usersAddedAtOnce(user)
	must(c.T, c.AuthRemove(ctx, user.Entity))
}

// usersAddedAtOnce fare as they would one by one, though most share a command.
func (c *contract) usersAddedAtOnce(existing ceph.User) {
	const taken, twin, badCaps = 9, 10, 11
	ctx, users, errs := c.Context(), make([]ceph.User, 24), make([]error, 24)
	for i := range users {
		users[i] = ceph.User{
			Entity: fmt.Sprint("client.many-", i), Key: cephtest.MustKey(c.T, c.version.BestKeyType()),
			Caps: ceph.Caps{"mon": `allow r, allow command "osd df"`, "osd": fmt.Sprint("allow r pool=p", i)},
		}
	}
	users[taken].Entity, users[twin].Entity, users[badCaps].Caps["osd"] = existing.Entity, users[twin+2].Entity, "permit all"
	var adding sync.WaitGroup
	for i, user := range users {
		adding.Go(func() { errs[i] = c.AuthAdd(ctx, user) })
	}
	adding.Wait()
	c.expect(errors.Is(errs[taken], syscall.EEXIST), "a crowd replaces no key", errs[taken])
	c.expect(ceph.IsInvalid(errs[badCaps]), "a crowd's caps are checked", errs[badCaps])
	c.expect((errs[twin] == nil) != (errs[twin+2] == nil), "one of two with the same name is added", errs[twin], errs[twin+2])
	for i, user := range users {
		stored, _ := c.AuthGet(ctx, user.Entity)
		c.expect(cmp.Equal(stored, user) == (errs[i] == nil), "a user is stored if it was added", user.Entity, errs[i])
		c.expect(errs[i] == nil || i >= taken && i <= twin+2, "the others are added", user.Entity, errs[i])
	}
}

func (c *contract) rotation(old ceph.User) {
	ctx := c.Context()
	dialAs := func(key string) error { return c.dialWith(func(t *ceph.Target) { t.User, t.Key = old.Entity, key }) }
	must(c.T, c.AuthRotate(ctx, old.Entity))
	rotating, err := c.AuthGet(ctx, old.Entity)
	c.expect(rotating.Retiring == old.Key && rotating.Key != old.Key, "a rotating user has two keys", err)
	must(c.T, c.AuthRotate(ctx, old.Entity))
	again, err := c.AuthGet(ctx, old.Entity)
	c.expect(cmp.Equal(again, rotating), "rotating twice makes one key", err)
	all, err := c.AuthList(ctx)
	listed, _ := all.Find(old.Entity)
	c.expect(listed.Key == old.Key && listed.Retiring == "", "the list hides the new key", err)
	must(c.T, dialAs(old.Key))
	must(c.T, dialAs(rotating.Key))
	c.await("the first use to end the old key", func(*ceph.View) bool {
		user, err := c.AuthGet(ctx, old.Entity)
		return err == nil && user.Retiring == "" && user.Key == rotating.Key
	})
	c.expect(ceph.IsDenied(dialAs(old.Key)), "the retired key is denied")
	must(c.T, c.AuthCommit(ctx, old.Entity))
}

func (c *contract) readOnlyUser(user ceph.User) {
	target := c.target
	target.User, target.Key = user.Entity, user.Key
	conn, err := c.dial(c.Context(), target)
	must(c.T, err)
	defer conn.Close()
	reader := ceph.NewClient(conn)
	_, err = reader.Observe(c.Context(), nil)
	c.expect(err == nil, "a reader may observe", err)
	_, err = reader.AuthGet(c.Context(), ceph.AdminEntity)
	c.expect(ceph.IsDenied(err), "a reader may not see keys", err)
	c.expect(ceph.IsDenied(reader.ConfigSet(c.Context(), "osd", "osd_max_backfills", "9")), "a reader may not write")
}

func (c *contract) configuration() {
	ctx := c.Context()
	must(c.T, c.ConfigSet(ctx, "global", "osd_pool_default_size", "1"))
	must(c.T, c.ConfigSet(ctx, "osd/class:ssd", "osd_max_backfills", "2"))
	must(c.T, c.ConfigSet(ctx, "osd", "osd_max_backfills", "3"))
	value, err := c.ConfigGet(ctx, "osd.7", "osd_max_backfills")
	c.expect(value == "3", "a daemon inherits from its section", value, err)
	must(c.T, c.ConfigRemove(ctx, "osd", "osd_max_backfills"))
	must(c.T, c.ConfigRemove(ctx, "osd", "osd_max_backfills"))
	options, err := c.ConfigDump(ctx)
	c.expect(len(options) == 2 && options[1].Who() == "osd/class:ssd" && options[1].Value == "2", "the dump", options, err)
	c.expect(ceph.IsInvalid(c.ConfigSet(ctx, "global", "no_such_option", "1")), "an unknown option is refused")
	c.expect(ceph.IsInvalid(c.ConfigSet(ctx, "nobody", "osd_max_backfills", "1")), "an unknown section is refused")

	err = c.ConfigSetSecret(ctx, "osd", "osd_max_scrubs", "hunter2")
	c.expect(ceph.IsInvalid(err) && !strings.Contains(err.Error(), "hunter2"), "a refused secret is not quoted", err)

	must(c.T, c.ConfigKeySet(ctx, "k", []byte("two\nlines")))
	stored, err := c.ConfigKeyGet(ctx, "k")
	c.expect(string(stored) == "two\nlines", "a config-key reads back", stored, err)
	must(c.T, c.ConfigKeyRemove(ctx, "k"))
	_, err = c.ConfigKeyGet(ctx, "k")
	c.expect(ceph.IsNotFound(err), "a removed config-key is not found", err)

	must(c.T, c.ConfigKeySet(ctx, "dm-crypt/osd/u/luks", []byte("a+b/c=")))
	must(c.T, c.ConfigKeySet(ctx, "dm-crypt/osd/u/other", []byte("{}")))
	passphrases, err := c.OSDPassphrases(ctx)
	c.expect(len(passphrases) == 1 && passphrases["u"] == "a+b/c=", "passphrases are listed by UUID", passphrases, err)
}

func (c *contract) ciphers() {
	c.await("a first view", func(v *ceph.View) bool { return v.Quorum.MinMonRelease == c.version.Major })
	if !c.version.SupportsAES256K() {
		c.expect(c.view.Quorum.Ciphers.Allowed == nil, "no cipher settings", c.view.Quorum.Ciphers)
		c.expect(ceph.IsInvalid(c.MonSet(c.Context(), ceph.AllowedCiphers, "aes")), "none can be set")
		return
	}
	_, err := c.AuthGetOrCreate(c.Context(), "client.old", ceph.Caps{"mon": "allow r"}, ceph.AES)
	c.expect(ceph.IsInvalid(err), "a cipher that is not allowed makes no key", err)
	must(c.T, c.MonSet(c.Context(), ceph.AllowedCiphers, "aes,aes256k"))
	c.await("both ciphers", func(v *ceph.View) bool {
		return cmp.Equal(v.Quorum.Ciphers, ceph.Ciphers{
			Allowed: []ceph.KeyType{ceph.AES, ceph.AES256K}, Preferred: ceph.AES256K, Service: ceph.AES256K,
		})
	})
	var old ceph.User
	c.await("the mons to make aes keys, which they do from their next tick", func(*ceph.View) bool {
		old, err = c.AuthGetOrCreate(c.Context(), "client.old", ceph.Caps{"mon": "allow r"}, ceph.AES)
		return err == nil
	})
	must(c.T, c.dialWith(func(t *ceph.Target) { t.User, t.Key = old.Entity, old.Key }))
}

func (c *contract) withoutMgr() {
	c.expect(c.view.PGs.Stale && !c.view.PGs.Clean() && c.view.Mgr.Active == "", "no mgr", c.view.PGs, c.view.Mgr)
	verdict, err := c.OSDOKToStop(c.Context(), []int{0}, 1)
	c.expect(err == nil && !verdict.OK, "no OSD may stop without a mgr", verdict, err)
	ctx, cancel := context.WithTimeout(c.Context(), 200*time.Millisecond)
	defer cancel()
	_, err = c.conn.Command(ctx, []byte(`{"prefix":"osd ok-to-stop","ids":["0"]}`), nil)
	c.expect(ceph.IsTimeout(err), "the context ends a mgr command that nobody answers", err)
}

func (c *contract) mons() {
	ctx := c.Context()
	c.expect(ceph.IsInvalid(c.MonRemove(ctx, "a")), "the last mon stays")
	must(c.T, c.MonRemove(ctx, "nobody"))
	c.startMon("b", "127.0.0.2:6789", "z2")
	c.await("mon b to join by itself", func(v *ceph.View) bool { return v.Quorum.Has("b") })
	verdict, err := c.MonOKToStop(ctx, "b")
	c.expect(err == nil && !verdict.OK && verdict.Reason != "", "one of two mons may not stop", verdict, err)
	c.startMon("c", "127.0.0.3:6789", "z3")
	c.await("three mons", func(v *ceph.View) bool { return len(v.Quorum.In()) == 3 && v.Versions.Count("mon", c.version) == 3 })
	b, _ := c.view.Quorum.Mon("b")
	c.expect(b.V1 == "127.0.0.2:6789" && b.V2 == "127.0.0.2:3300" && b.Location["zone"] == "z2", "mon b's entry", b)
	verdict, err = c.MonOKToStop(ctx, "c")
	c.expect(err == nil && verdict.OK, "one of three mons may stop", verdict, err)
	c.stop("mon", "c")
	// Ceph 20 raises no MON_DOWN for a mon that has just been added.
	c.await("mon c to be missed", func(v *ceph.View) bool { return slices.Equal(v.Quorum.Out(), []string{"c"}) })
	versions, err := c.Versions(ctx)
	c.expect(versions.Count("mon", c.version) == 3, "versions count a mon that is down", versions, err)
}

func (c *contract) mgrsAndOSDs() {
	ctx := c.Context()
	mgr, err := c.EnsureUser(ctx, "mgr.a", ceph.Caps{"mon": "allow profile mgr", "mds": "allow *", "osd": "allow *"}, "")
	must(c.T, err)
	_, err = c.conn.Command(ctx,
		[]byte(`{"prefix":"osd pool create","pool":"data","pool_type":"replicated","rule":"replicated_rule","pg_num":1}`), nil)
	must(c.T, err)
	_, err = c.conn.Command(ctx, []byte(`{"prefix":"osd pool application enable","pool":"data","app":"rbd"}`), nil)
	must(c.T, err)
	c.startMgr(mgr)
	first := c.addOSD(0, "n1", "z1")
	must(c.T, c.SetCrushWeight(ctx, 0, osdWeight))
	c.await("the pool to be clean", func(v *ceph.View) bool {
		pool, _ := v.OSDs.Pool("data")
		return v.PGs.Total > 0 && v.PGs.Clean() && v.Capacity.Total > 0 && slices.Equal(pool.Applications, []string{"rbd"})
	})
	osd, _ := c.view.OSDs.OSD(0)
	c.expect(osd.UUID == first.UUID && osd.Up && osd.In && osd.UpFrom > 0 && slices.Equal(osd.State, []string{"exists", "up"}),
		"osd.0", osd)
	c.expect(c.view.Mgr.Active == "a" && c.view.Mgr.GID("a") != 0 && c.view.Mgr.ActiveIP == "127.0.0.1", "the mgr map", c.view.Mgr)
	for daemonType, id := range map[string]string{"mon": "a", "mgr": "a", "osd": "0"} {
		versions, err := c.DaemonVersions(ctx, daemonType)
		c.expect(versions[id] == c.version, "the version of a "+daemonType, versions, err)
	}
	verdict, err := c.OSDOKToStop(ctx, []int{0}, 20)
	c.expect(err == nil && !verdict.OK && strings.Contains(verdict.Reason, "offline"), "the only OSD may not stop", verdict, err)
	verdict, err = c.OSDOKToStop(ctx, []int{5}, 1)
	c.expect(verdict.OK && slices.Equal(verdict.OSDs, []int{5}), "an OSD with no data may stop", verdict, err)
	for epoch, want := range map[int]bool{1: true, 1 << 30: false} {
		renewed, err := c.PGsReportedSince(ctx, 0, epoch)
		c.expect(err == nil && renewed == want, "PGs say when they were reported", epoch, renewed, err)
	}
	must(c.T, c.RequireOSDRelease(ctx, c.version.Release()))
	c.expect(c.RequireOSDRelease(ctx, "quincy") != nil, "require_osd_release is never lowered")
	pgs, err := c.PGs(ctx)
	c.expect(pgs.Total > 0 && !pgs.Stale, "the PGs", pgs, err)
	groups, err := c.ListPGs(ctx)
	data, _ := c.view.OSDs.Pool("data")
	c.expect(slices.ContainsFunc(groups, func(pg ceph.PG) bool {
		return pg.Pool() == data.ID && pg.Serves() && slices.Equal(pg.Acting, []int{0})
	}), "the list of PGs", groups, err)
	activity, err := c.Activity(ctx)
	c.expect(err == nil && activity.Degraded+activity.Misplaced == 0, "nothing to recover", activity, err)
	c.record(c.conn)
}

func (c *contract) osdStops() {
	c.stop("osd", "0")
	c.await("osd.0 to be down and uncounted", func(v *ceph.View) bool { return !v.OSDs.OSDs[0].Up && len(v.Versions["osd"]) == 0 })
	// Only a large cluster's OSDMap asks this.
	var stat struct{ Epoch int }
	reply, err := c.calls.conn.Command(c.Context(), []byte(`{"prefix": "osd stat", "format": "json"}`), nil)
	c.expect(json.Unmarshal(reply, &stat) == nil && stat.Epoch >= c.view.OSDs.Epoch, "osd stat has the map's epoch", stat, err)
	c.eventually("the detail of a health check", func() error {
		details, err := c.HealthDetails(c.Context())
		if err == nil && len(details["OSD_DOWN"]) != 1 {
			err = fmt.Errorf("the details are %v", details)
		}
		return err
	})
	versions, err := c.DaemonVersions(c.Context(), "osd")
	c.expect(slices.Equal(slices.Collect(maps.Keys(versions)), []string{"0"}), "metadata outlives the daemon", versions, err)
}

func (c *contract) stretchMode() {
	ctx := c.Context()
	c.addOSD(1, "n2", "z2")
	must(c.T, c.SetCrushWeight(ctx, 1, osdWeight))
	must(c.T, c.AddCrushRule(ctx, "stretch", []ceph.CrushStep{
		ceph.TakeStep("default", ""), ceph.ChooseStep(0, "zone"), ceph.ChooseLeafStep(2, "host"), ceph.EmitStep(),
	}))
	must(c.T, c.MonRemove(ctx, "c"))
	c.await("two members", func(v *ceph.View) bool { return len(v.Quorum.Mons) == 2 })
	c.startMon("d", "127.0.0.4:6789", "z1")
	c.await("mon d to join", func(v *ceph.View) bool { return v.Quorum.Has("d") })
	must(c.T, c.MonUseConnectivity(ctx))
	c.await("the strategy", func(v *ceph.View) bool { return v.Quorum.Strategy == ceph.ElectionConnectivity })
	c.expect(ceph.IsInvalid(c.MonSetTiebreaker(ctx, "d")), "there is no tiebreaker outside stretch mode")
	err := c.MonEnableStretchMode(ctx, "d", "stretch", "zone")
	c.expect(ceph.IsInvalid(err), "a mon that shares its zone breaks no tie", err)
	c.expect(ceph.IsNotFound(c.MonSetLocation(ctx, "nobody", "zone", "z3")), "an absent mon has no location")
	must(c.T, c.MonSetLocation(ctx, "d", "zone", "z3"))
	c.await("the location", func(v *ceph.View) bool {
		d, _ := v.Quorum.Mon("d")
		return d.Location["zone"] == "z3" && len(v.Quorum.Out()) == 0
	})

	// The election that follows either change can have the command sent again, and then refused as done.
	err = c.MonEnableStretchMode(ctx, "d", "stretch", "zone")
	c.await(fmt.Sprintf("stretch mode (%v)", err), func(v *ceph.View) bool {
		return v.Quorum.StretchMode && v.Quorum.Tiebreaker == "d" && v.OSDs.StretchMode
	})
	pool, _ := c.view.OSDs.Pool("data")
	c.expect(pool.Size == 4 && pool.MinSize == 2 && pool.CrushRule == c.rule("stretch").ID, "a pool is stretched", pool)
	c.startMon("e", "127.0.0.5:6789", "z4")
	c.await("mon e to join", func(v *ceph.View) bool { return v.Quorum.Has("e") })
	must(c.T, c.Log(ctx, "a line that all mons have accepted"))
	err = c.MonSetTiebreaker(ctx, "e")
	c.await(fmt.Sprintf("the new tiebreaker (%v)", err), func(v *ceph.View) bool { return v.Quorum.Tiebreaker == "e" })
	quorum, err := c.Quorum(ctx)
	c.expect(len(quorum.Mons) == 4, "the old tiebreaker stays a member", quorum, err)
	err = c.MonAdd(ctx, "absent", "127.0.0.1:1", "zone", "z2")
	c.await(fmt.Sprintf("a member that does not run (%v)", err), func(v *ceph.View) bool {
		absent, _ := v.Quorum.Mon("absent")
		return absent.Location["zone"] == "z2" && !absent.InQuorum
	})
}

func (c *contract) withoutQuorum() {
	for _, name := range []string{"e", "d", "b", "a"} {
		c.stop("mon", name)
	}
	var calls sync.WaitGroup
	for range 2 * maxCalls {
		calls.Go(func() {
			_, err := c.Health(c.Context())
			c.expect(errors.Is(err, ceph.ErrClosed), "Close ends calls in flight", err)
		})
	}
	time.Sleep(200 * time.Millisecond)
	c.Close()
	calls.Wait()
}
