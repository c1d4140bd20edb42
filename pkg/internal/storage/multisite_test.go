package storage_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/mirrorcheck"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// The cluster has the zone west of the realm earth. The zone east is at another site.

var earthKey = rgwmeta.Key{Access: "EARTHACCESS", Secret: "earth-secret"}

const westEndpoint = "http://rook-ceph-rgw-my-store.rook-ceph.svc:80"

// joinByHand makes a zone at a site as an admin, or Rook, would have.
func joinByHand(w *sim.World, site, zone, endpoint, pull string, key rgwmeta.Key) {
	w.T.Helper()
	result, err := w.RunAtSite(w.Ctx, site, rgwzone.Request{Realm: "earth", Zonegroup: "europe", Zone: zone, Join: &rgwzone.Join{
		Realm: rgwzone.Realm{Pull: pull}, Endpoints: rgwzone.Endpoints{Wanted: []string{endpoint}, Stated: true},
	}}, key)
	if err != nil || result.ZoneID == "" {
		w.T.Fatalf("zone %s: %+v, %v", zone, result, err)
	}
}

func makeEast(w *sim.World) { joinByHand(w, "east", "east", sim.SiteEndpoint("east"), "", earthKey) }

func putRealmKey(w *sim.World, key rgwmeta.Key) {
	sim.Must(w.Kube.Secrets.Apply(w.Ctx, &corev1.Secret{ObjectMeta: named("earth-keys"), Data: map[string][]byte{
		rgwzone.RealmAccessKey: []byte(key.Access), rgwzone.RealmSecretKey: []byte(key.Secret),
	}}))
}

func realmKey(w *sim.World) rgwmeta.Key {
	return rgwmeta.Key{
		Access: secretData(w, sim.Namespace, "earth-keys", rgwzone.RealmAccessKey),
		Secret: secretData(w, sim.Namespace, "earth-keys", rgwzone.RealmSecretKey),
	}
}

func createRealm(w *sim.World, pull string) handle[*cephv1.CephObjectRealm] {
	obj := &cephv1.CephObjectRealm{ObjectMeta: named("earth"), Spec: cephv1.ObjectRealmSpec{Pull: cephv1.PullSpec{Endpoint: pull}}}
	return create(w, kinds.Realms.In(w.Kube), obj, func(r *cephv1.CephObjectRealm) []cephv1.Condition { return r.Status.Conditions })
}

func createZoneGroup(w *sim.World) handle[*cephv1.CephObjectZoneGroup] {
	obj := &cephv1.CephObjectZoneGroup{ObjectMeta: named("europe"), Spec: cephv1.ObjectZoneGroupSpec{Realm: "earth"}}
	return create(w, kinds.ZoneGroups.In(w.Kube), obj,
		func(g *cephv1.CephObjectZoneGroup) []cephv1.Condition { return g.Status.Conditions })
}

func createZone(w *sim.World, name string) handle[*cephv1.CephObjectZone] {
	obj := &cephv1.CephObjectZone{
		ObjectMeta: named(name), Spec: cephv1.ObjectZoneSpec{ZoneGroup: "europe", MetadataPool: oneCopy(), DataPool: oneCopy()},
	}
	return create(w, kinds.Zones.In(w.Kube), obj, func(z *cephv1.CephObjectZone) []cephv1.Condition { return z.Status.Conditions })
}

type westSite struct {
	realm handle[*cephv1.CephObjectRealm]
	group handle[*cephv1.CephObjectZoneGroup]
	zone  handle[*cephv1.CephObjectZone]
	store handle[*cephv1.CephObjectStore]
}

func createWest(w *sim.World, pull string) westSite {
	return westSite{createRealm(w, pull), createZoneGroup(w), createZone(w, "west"), createStore(w, func(s *cephv1.ObjectStoreSpec) {
		*s = cephv1.ObjectStoreSpec{Zone: cephv1.ZoneSpec{Name: "west"}, Gateway: s.Gateway}
	})}
}

func (s westSite) ready() westSite {
	s.zone.w.T.Helper()
	s.store.ready()
	return westSite{s.realm.ready(), s.group.ready(), s.zone.ready(), s.store}
}

func (s westSite) givePoolsUp() {
	s.zone.edit(func(z *cephv1.CephObjectZone) { z.Spec.PreservePoolsOnDelete = new(false) })
}

func (s westSite) delete() {
	s.realm.delete()
	s.group.delete()
	s.zone.delete()
	s.store.delete()
}

func atSite[T any](w *sim.World, site string, read func(*rgwtest.Site) T) (value T) {
	w.Sites().With(site, func(s *rgwtest.Site) { value = read(s) })
	return value
}

// periodAt gives the epoch, and each zone with its endpoints.
func periodAt(w *sim.World, site string) string {
	period := atSite(w, site, func(s *rgwtest.Site) rgwmeta.Period { return s.Periods["earth"] })
	text := fmt.Sprint(period.Epoch)
	for _, group := range period.Map.Zonegroups {
		for _, zone := range group.Zones {
			text += fmt.Sprint(" ", group.Name, "/", zone.Name, zone.Endpoints)
		}
	}
	return text
}

func inRealm[T any](w *sim.World, read func(*rgwtest.State) T) (value T) {
	w.Sites().Store(sim.Namespace, "earth").With(func(s *rgwtest.State) { value = read(s) })
	return value
}

func addRealmBucket(w *sim.World) {
	w.Sites().Store(sim.Namespace, "earth").With(func(s *rgwtest.State) { s.AddBucket("photos", "somebody") })
}

func warningReasons(status cephv1.ResourceStatus) (reasons []pass.Reason) {
	for _, warning := range status.Warnings {
		reasons = append(reasons, pass.Reason(warning.Reason))
	}
	return reasons
}

func init() {
	describe := func(w *sim.World) []string {
		return atSite(w, sim.Namespace, func(s *rgwtest.Site) []string { return []string{"default " + s.Default} })
	}
	describeZones := func(w *sim.World) []string {
		_, zones, _ := strings.Cut(periodAt(w, sim.Namespace), " ")
		return []string{zones}
	}
	editBases = append(editBases,
		editBase{kind: "CephObjectRealm", name: "earth", spec: `{}`, describe: describe,
			needs:  func(w *sim.World) { external(w); makeEast(w); putRealmKey(w, earthKey) },
			values: map[string]string{"endpoint": `"` + sim.SiteEndpoint("east") + `"`}},
		editBase{kind: "CephObjectZoneGroup", name: "europe", spec: `{realm: earth}`, describe: describeZones, needs: func(w *sim.World) {
			external(w)
			createZone(w, "west")
			sim.Must(kinds.Realms.In(w.Kube).Create(w.Ctx, &cephv1.CephObjectRealm{ObjectMeta: named("other")}))
			createRealm(w, "").ready()
		}},
		editBase{kind: "CephObjectZone", name: "west", describe: describeZones,
			spec:   `{zoneGroup: europe, metadataPool: ` + onePool + `, dataPool: ` + onePool + `}`,
			needs:  func(w *sim.World) { external(w); createRealm(w, ""); createZoneGroup(w) },
			values: map[string]string{"customEndpoints": `["http://west.example.invalid"]`, "preservePoolsOnDelete": "false"}},
	)
}

// killAfterSomeWrites is sim.KillAfterEachWrite for a long flow, whose writes it samples unless CORVID_SIM_EVERY_WRITE is set.
func killAfterSomeWrites(t *testing.T, flow func(w *sim.World, arm func())) {
	if os.Getenv("CORVID_SIM_EVERY_WRITE") != "" {
		sim.KillAfterEachWrite(t, flow)
		return
	}
	const stride = 7
	for n, killed := stride, true; killed && !t.Failed(); n += stride {
		sim.Run(t, func(w *sim.World) {
			t.Logf("the operator is killed after write %d", n)
			flow(w, func() { w.Operator.KillAfter(n) })
			if killed = w.Operator.Kills() > 0; !killed && n == stride {
				t.Error("the flow made too few writes")
			}
		})
	}
}

func TestMasterZoneSurvivesKills(t *testing.T) {
	killAfterSomeWrites(t, func(w *sim.World, arm func()) {
		connect(w, nil)
		clean := leavesNothing(w)
		arm()
		west := createWest(w, "").ready()
		expect(w, "the period", periodAt(w, sim.Namespace), "2 europe/west["+westEndpoint+"]")
		expect(w, "users and their keys", inRealm(w, func(s *rgwtest.State) (keys []string) {
			for uid, user := range s.Users {
				for _, key := range user.Keys {
					keys = append(keys, uid+" "+key.AccessKey)
				}
			}
			return keys
		}), []string{"earth-system-user " + realmKey(w).Access})
		west.givePoolsUp()
		west.delete()
		west.realm.gone()
		expect(w, "realms, zonegroups and zones", atSite(w, sim.Namespace, func(s *rgwtest.Site) int {
			return len(s.Periods) + len(s.Zonegroups) + len(s.Zones)
		}), 0)
		clean()
	})
}

func TestSecondZoneSurvivesKills(t *testing.T) {
	killAfterSomeWrites(t, func(w *sim.World, arm func()) {
		connect(w, nil)
		makeEast(w)
		putRealmKey(w, earthKey)
		clean := leavesNothing(w)
		arm()
		realm, group, zone := createRealm(w, sim.SiteEndpoint("east")), createZoneGroup(w), createZone(w, "west").ready()
		expect(w, "the master's period", periodAt(w, "east"), "3 europe/east[http://east.site.invalid] europe/west[]")
		zone.edit(func(z *cephv1.CephObjectZone) { z.Spec.PreservePoolsOnDelete = new(false) })
		zone.remove()
		group.remove()
		realm.remove()
		expect(w, "the master's period", periodAt(w, "east"), "4 europe/east[http://east.site.invalid]")
		expect(w, "the user's Secret", realmKey(w), earthKey)
		clean()
	})
}

func TestJoiningNamesEachMistake(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		makeEast(w)
		realm := createRealm(w, "")
		realm.ready()
		realm.edit(func(r *cephv1.CephObjectRealm) { r.Spec.Pull.Endpoint = sim.SiteEndpoint("nowhere") })
		realm.await(mirrorcheck.ReasonPeerUnreachable, "http://nowhere.site.invalid", "does not answer")
		realm.edit(func(r *cephv1.CephObjectRealm) { r.Spec.Pull.Endpoint = sim.SiteEndpoint("east") })
		realm.await(objectstore.ReasonRealmKeyRefused, "copy Secret earth-keys")
		putRealmKey(w, rgwmeta.Key{Access: earthKey.Access, Secret: earthKey.Secret + "\n"})
		realm.await(objectstore.ReasonSecretMissing, "newline")
		putRealmKey(w, earthKey)
		realm.await(storage.ReasonCannotChange, "a realm earth of its own", "realm rm")
		zone := createZone(w, "east")
		zone.await(objectstore.ReasonWaitingForSite, "no CephObjectZoneGroup europe")
		createZoneGroup(w)
		zone.await(objectstore.ReasonWaitingForSite, "CephObjectRealm earth is not ready")
		sim.Must(w.Sites().Admin(sim.Namespace, nil, "realm", "rm", "--rgw-realm=earth"))
		zone.await(storage.ReasonCannotChange, "zone east at another site")
		zone.edit(func(z *cephv1.CephObjectZone) { z.Spec.PreservePoolsOnDelete = new(false) })
		zone.remove()
		expect(w, "the master's period", periodAt(w, "east"), "2 europe/east[http://east.site.invalid]")

		for _, command := range atSite(w, sim.Namespace, func(s *rgwtest.Site) []string { return s.Commands }) {
			if strings.Contains(command, earthKey.Access) || strings.Contains(command, earthKey.Secret) {
				t.Errorf("a key is among the arguments %s", command)
			}
		}
	})
}

func withWest(w *sim.World) westSite {
	connect(w, nil)
	makeEast(w)
	putRealmKey(w, earthKey)
	return createWest(w, sim.SiteEndpoint("east")).ready()
}

func TestZoneSaysHowFarBehindItIs(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		west := withWest(w)
		after := func(pause time.Duration, change func(*rgwtest.Site), want string, reasons ...pass.Reason) int64 {
			t.Helper()
			w.Sites().With("east", change)
			w.Sleep(pause)
			status := west.zone.get().Status
			var states []string
			for _, log := range status.Sync {
				states = append(states, fmt.Sprint(log.Source, " ", log.Log, " ", log.State))
			}
			expect(w, "the logs", strings.Join(states, ", "), want)
			expect(w, "the warnings", warningReasons(status.ResourceStatus), reasons)
			expect(w, "the phase", status.Phase, cephv1.PhaseReady)
			return status.MirroringLag.Seconds / 60
		}
		const pause = 70 * time.Second
		const caughtUp, behind = "east metadata CaughtUp, east data CaughtUp", "east metadata CaughtUp, east data Behind"
		expect(w, "minutes", after(pause, func(*rgwtest.Site) {}, caughtUp), 0)
		expect(w, "minutes", after(pause, func(s *rgwtest.Site) { s.Unread = time.Now().Add(-time.Hour) },
			behind, mirrorcheck.ReasonBehind)/10, 6)

		retry := "/datalog.sync-status.shard." + atSite(w, "east", func(s *rgwtest.Site) string { return s.Zones["east"].ID }) + ".0.retry"
		expect(w, "minutes", after(pause, func(s *rgwtest.Site) { s.Unread = time.Time{} }, caughtUp), 0)
		w.Ceph().With(func(s *cephtest.State) { s.PoolData("west.rgw.log").Objects[retry] = []string{"photos"} })
		after(pause, func(*rgwtest.Site) {}, behind)
		w.Ceph().With(func(s *cephtest.State) { delete(s.PoolData("west.rgw.log").Objects, retry) })
		after(pause, func(*rgwtest.Site) {}, caughtUp)

		expect(w, "minutes", after(21*time.Minute, func(s *rgwtest.Site) { s.Down = true }, "east metadata Unknown, east data Unknown",
			mirrorcheck.ReasonPeerUnreachable, mirrorcheck.ReasonBehind)/10, 2)
		west.store.ready()
		expect(w, "minutes", after(pause, func(s *rgwtest.Site) { s.Down = false }, caughtUp), 0)

		// The master tells a zone nothing of the period that drops it.
		after(pause, func(s *rgwtest.Site) {
			period := s.Periods["earth"]
			period.Map.Zonegroups[0].Zones = period.Map.Zonegroups[0].Zones[:1]
			period.Epoch++
			s.Periods["earth"] = period
		}, caughtUp, objectstore.ReasonRealmSplit)
	})
}

func TestUsersAndClaimsOfASecondZoneAreMadeAtTheMaster(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		withWest(w)
		addClass(w, "delete", corev1.PersistentVolumeReclaimDelete, "")
		w.Sites().With("east", func(s *rgwtest.Site) { s.Down = true })
		user := createUser(w, sim.Namespace, "alice", func(s *cephv1.ObjectStoreUserSpec) {
			s.Quotas = &cephv1.UserQuotaSpec{MaxObjects: new(int64(5))}
		})
		user.await(pass.ReasonCallFailed, "zone east at http://east.site.invalid")
		w.Sites().With(sim.Namespace, func(s *rgwtest.Site) { s.Late = true })
		w.Sites().With("east", func(s *rgwtest.Site) { s.Down = false })
		claim := createClaim(w, sim.Namespace, "photos", claimSpec{StorageClassName: "delete", BucketName: "photos"})
		user.await(objectstore.ReasonNotArrived, "zone west")
		claim.await(objectstore.ReasonNotArrived, "zone west")
		w.Sites().With(sim.Namespace, func(s *rgwtest.Site) { s.Late = false })
		user.ready()
		claim.ready()
		expect(w, "the quota", inRealm(w, func(s *rgwtest.State) int64 { return *s.Users["alice"].UserQuota.MaxObjects }), 5)
		system := createUser(w, sim.Namespace, "earth-system-user")
		system.await(storage.ReasonNameTaken, "call each other")

		system.remove()
		user.remove()
		claim.remove()
		expect(w, "users and buckets", inRealm(w, func(s *rgwtest.State) []string {
			return slices.AppendSeq(slices.Collect(maps.Keys(s.Users)), maps.Keys(s.Buckets))
		}), []string{"earth-system-user"})
		expect(w, "changes made in the second zone", atSite(w, sim.Namespace, func(s *rgwtest.Site) []string { return s.Changes }), nil)
	})
}

func TestATopicBelongsToOneSite(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		withWest(w)
		east := sim.Must(rgw.New(sim.SiteEndpoint("east"), earthKey, w.Transport()))
		sim.Must(east.SetTopic(w.Ctx, rgw.Topic{}, rgw.TopicSpec{
			Name: "news", Namespace: sim.Namespace, Zone: "east", URI: "http://east.invalid/hook", Publishers: []string{"nobody"},
		}))
		topic := createTopic(w, sim.Namespace, "news")
		topic.await(storage.ReasonNameTaken, "another site")
		topic.remove()
		expect(w, "the receiver", sim.Must(east.Topic(w.Ctx, "news")).URI, "http://east.invalid/hook")
		topic = createTopic(w, sim.Namespace, "news")
		topic.annotate(storage.AdoptAnnotation)
		topic.ready()
		expect(w, "the topic has left the other site", sim.Must(east.Topic(w.Ctx, "news")).IsElsewhere("east"), true)
	})
}

func TestZoneIsTakenOverWhileItsMasterIsDown(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		makeEast(w)
		joinByHand(w, sim.Namespace, "west", "http://west.example.invalid", sim.SiteEndpoint("east"), earthKey)
		before := periodAt(w, "east")
		w.Sites().With("east", func(s *rgwtest.Site) { s.Down = true })
		putRealmKey(w, earthKey)
		west := createWest(w, sim.SiteEndpoint("east")).ready()
		w.Sleep(70 * time.Second)
		expect(w, "the realm's warnings", warningReasons(west.realm.get().Status), []pass.Reason{mirrorcheck.ReasonPeerUnreachable})
		w.Sites().With("east", func(s *rgwtest.Site) { s.Down = false })
		w.Sleep(4 * time.Minute)
		expect(w, "the period", periodAt(w, "east"), before)
		expect(w, "the realm's warnings", warningReasons(west.realm.get().Status), nil)
		expect(w, "the zone's warnings",
			warningReasons(west.zone.get().Status.ResourceStatus), []pass.Reason{objectstore.ReasonEndpointsByHand})

		const east = " europe/east[http://east.site.invalid] europe/west"
		west.zone.edit(func(z *cephv1.CephObjectZone) { z.Spec.CustomEndpoints = []string{"https://west.example.invalid"} })
		west.zone.ready()
		expect(w, "the period", periodAt(w, "east"), "4"+east+"[https://west.example.invalid]")
		joinByHand(w, sim.Namespace, "west", "http://slip.example.invalid", "", earthKey)
		w.Sleep(2 * time.Minute)
		expect(w, "the period after a change by hand", periodAt(w, "east"), "6"+east+"[https://west.example.invalid]")
		west.zone.edit(func(z *cephv1.CephObjectZone) { z.Spec.CustomEndpoints = nil })
		west.zone.ready()
		expect(w, "the period", periodAt(w, "east"), "7"+east+"["+westEndpoint+"]")
	})
}

func TestZoneIsNotDeletedBySurprise(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		west := withWest(w)
		addRealmBucket(w)
		period := periodAt(w, "east")
		w.Sites().With(sim.Namespace, func(s *rgwtest.Site) { s.Unread = time.Now() })
		west.delete()
		west.store.await(storage.ReasonHasDependents, "no other zone (east) is known to have copied")
		west.zone.await(storage.ReasonHasDependents, "CephObjectStore my-store")
		west.group.await(storage.ReasonHasDependents, "west")
		west.realm.await(storage.ReasonHasDependents, "europe")
		w.Sites().With(sim.Namespace, func(s *rgwtest.Site) { s.Unread = time.Time{} })
		west.realm.gone()

		// By default the zone stays as it is, and comes back with its resources.
		west = createWest(w, sim.SiteEndpoint("east")).ready()
		expect(w, "the period", periodAt(w, "east"), period)
		west.givePoolsUp()
		west.delete()
		west.zone.await(storage.ReasonHasDependents, "may hold the only copy", "photos")
		expect(w, "the period", periodAt(w, "east"), period)
		west.zone.annotate(guard.ForceAnnotation)
		west.realm.gone()
		expect(w, "the period", periodAt(w, "east"), "4 europe/east[http://east.site.invalid]")
		expect(w, "the data pool is there",
			inCeph(w, func(s *cephtest.State) bool { return s.OSDMap.Pools["west.rgw.buckets.data"] != nil }), false)
	})
}

func TestZonePoolsGoOnlyIfNothingInThemIsMissed(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		west := withWest(w)
		period := periodAt(w, "east")
		w.Ceph().With(func(s *cephtest.State) {
			s.PoolData("west.rgw.buckets.data").Objects["/a.1.2_letter"] = nil
			// Gateways that copy leave these.
			s.PoolData("west.rgw.control").Objects["/meta-sync-bids"] = nil
			s.PoolData("west.rgw.control").Objects["/data-sync-bids.b1bebccb-2551-4b6d-a903-8abc98008388"] = nil
		})
		west.givePoolsUp()
		west.store.edit(func(s *cephv1.CephObjectStore) { s.Spec.Zone.Name = "north" })
		west.zone.delete()
		west.zone.await(storage.ReasonHasDependents, "Deployment rook-ceph-rgw-my-store-a still serves it")
		west.store.annotate(guard.ForceAnnotation)
		west.store.remove()
		west.zone.await(storage.ReasonHasDependents, "may hold the only copy", "a.1.2_letter")
		w.Sites().With("east", func(s *rgwtest.Site) { s.Down = true })
		w.Ceph().With(func(s *cephtest.State) { clear(s.PoolData("west.rgw.buckets.data").Objects) })
		west.zone.await(mirrorcheck.ReasonPeerUnreachable, "from this site alone")
		expect(w, "the period", periodAt(w, "east"), period)
		w.Sites().With("east", func(s *rgwtest.Site) { s.Down = false })
		west.zone.gone()
		expect(w, "the period", periodAt(w, "east"), "4 europe/east[http://east.site.invalid]")
	})
}

func TestMasterZoneStaysWhileOthersFollowIt(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		west := createWest(w, "").ready()
		isQuiet(w)
		west.store.edit(func(s *cephv1.CephObjectStore) { s.Spec.Zone.Name = "north" })
		north := createZone(w, "north")
		north.await(mirrorcheck.ReasonPeerUnreachable, westEndpoint)
		west.store.edit(func(s *cephv1.CephObjectStore) { s.Spec.Zone.Name = "west" })
		gateways, _ := lookUp(w, w.Kube.Services, sim.Namespace, "rook-ceph-rgw-my-store")
		west.zone.edit(func(z *cephv1.CephObjectZone) { z.Spec.CustomEndpoints = []string{"http://" + gateways.Spec.ClusterIP} })
		north.ready()
		period := periodAt(w, sim.Namespace)

		west.store.edit(func(s *cephv1.CephObjectStore) { s.Spec.Zone.Name = "north" })
		west.store.await(storage.ReasonCannotChange, "serve zone west")
		west.zone.edit(func(z *cephv1.CephObjectZone) { z.Spec.ZoneGroup = "asia" })
		west.zone.await(storage.ReasonCannotChange, "zone group europe")
		west.group.edit(func(g *cephv1.CephObjectZoneGroup) { g.Spec.Realm = "mars" })
		west.group.await(storage.ReasonCannotChange, "realm earth")
		west.store.edit(func(s *cephv1.CephObjectStore) { s.Spec.Zone.Name = "west" })
		west.store.ready()

		west.givePoolsUp()
		west.zone.annotate(guard.ForceAnnotation)
		west.delete()
		west.store.await(storage.ReasonHasDependents, "master of north")
		west.store.annotate(guard.ForceAnnotation)
		west.zone.await(storage.ReasonCannotChange, "master of north")
		expect(w, "the period", periodAt(w, sim.Namespace), period)
	})
}

func TestOtherZonesAreToldOnlyOfStoresThatCopy(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		west := withWest(w)
		for name, edit := range map[string]func(*cephv1.ObjectStoreSpec){
			"clients": func(s *cephv1.ObjectStoreSpec) { s.Gateway.DisableMultisiteSyncTraffic = true },
			"s3-only": func(s *cephv1.ObjectStoreSpec) { s.Protocols.EnableAPIs = []string{"s3"} },
			"second":  func(*cephv1.ObjectStoreSpec) {},
		} {
			obj := &cephv1.CephObjectStore{ObjectMeta: named(name), Spec: *west.store.get().Spec.DeepCopy()}
			edit(&obj.Spec)
			create(w, kinds.ObjectStores.In(w.Kube), obj, west.store.conditions).ready()
		}
		w.Sleep(time.Minute)
		const others, second = " europe/east[http://east.site.invalid] europe/west[", "http://rook-ceph-rgw-second.rook-ceph.svc:80]"
		expect(w, "the period", periodAt(w, "east"), "4"+others+westEndpoint+" "+second)
		west.store.remove()
		w.Sleep(time.Minute)
		expect(w, "the period", periodAt(w, "east"), "5"+others+second)
	})
}

func TestNewRealmKeyIsAddedBesideTheOld(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		west := createWest(w, "").ready()
		old, period := realmKey(w), periodAt(w, sim.Namespace)
		putRealmKey(w, rgwmeta.Key{Access: old.Access, Secret: "another"})
		west.zone.await(storage.ReasonCannotChange, "another secret key")
		zoneKey := func(s *rgwtest.Site) rgwmeta.Key { return rgwmeta.Key(s.Zones["west"].SystemKey) }
		expect(w, "the zone's key", atSite(w, sim.Namespace, zoneKey), old)
		putRealmKey(w, earthKey)
		west.ready()
		for _, key := range []rgwmeta.Key{old, earthKey} {
			expect(w, "the key works", inRealm(w, func(s *rgwtest.State) bool { return s.UserWithKey(key.Access) != nil }), true)
		}
		expect(w, "the zone's key", atSite(w, sim.Namespace, zoneKey), earthKey)
		expect(w, "the period", periodAt(w, sim.Namespace), period)

		w.Sites().With(sim.Namespace, func(s *rgwtest.Site) { delete(s.Zones, "west") })
		putRealmKey(w, old)
		west.zone.await(storage.ReasonCannotChange, "no longer in Ceph")
	})
}
