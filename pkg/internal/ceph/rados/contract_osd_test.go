package rados

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"syscall"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
)

// osdWeight is one that a round trip through crushtool's text would change.
const osdWeight = 162344.0 / 65536

func (c *contract) newOSD() ceph.NewOSD {
	return ceph.NewOSD{UUID: uuid.NewString(), Key: cephtest.MustKey(c.T, c.version.BestKeyType()), DeviceClass: "hdd"}
}

// addOSD returns once the OSD is up. It has no weight yet.
func (c *contract) addOSD(wantID int, host, zone string) ceph.NewOSD {
	osd := c.newOSD()
	id, err := c.OSDNew(c.Context(), osd)
	c.expect(err == nil && id == wantID, "a new OSD gets the lowest free id", id, err)
	c.startOSD(id, osd, host, zone)
	c.await("the OSD to be up", func(v *ceph.View) bool {
		entry, _ := v.OSDs.OSD(id)
		return entry.Up
	})
	return osd
}

func (c *contract) osdSettings() {
	ctx := c.Context()
	location, err := c.OSDLocation(ctx, 0)
	c.expect(location["host"] == "n1" && location["zone"] == "z1", "an OSD's location", location, err)
	_, err = c.OSDLocation(ctx, 9)
	c.expect(ceph.IsNotFound(err), "an absent OSD has no location", err)
	for _, id := range []int{0, 9} {
		db, wal, err := c.OSDMetadataDevices(ctx, id)
		c.expect(db == "" && wal == "" && err == nil, "no separate database or log", id, db, wal, err)
	}
	must(c.T, c.SetPrimaryAffinity(ctx, 0, 0.5))
	c.expect(ceph.IsNotFound(c.SetPrimaryAffinity(ctx, 9, 0.5)), "an absent OSD has no affinity")
	must(c.T, c.SetDeviceClass(ctx, 0, "ssd"))
	c.await("the OSD's class, weight and use", func(*ceph.View) bool {
		usages, err := c.OSDUsages(ctx)
		osd := usages[0]
		return err == nil && osd.Class == "ssd" && math.Abs(osd.Weight-osdWeight) < 1e-4 && osd.SizeKiB > osd.UsedKiB && osd.PGs > 0
	})

	must(c.T, c.SetNoout(ctx, "n1"))
	for ratio, value := range map[ceph.Ratio]float64{ceph.NearFullRatio: 0.75, ceph.BackfillFullRatio: 0.875, ceph.FullRatio: 0.9375} {
		must(c.T, c.SetRatio(ctx, ratio, value))
	}
	must(c.T, c.RequireClientRelease(ctx, "mimic"))
	m, err := c.OSDMap(ctx)
	c.expect(slices.Equal(m.BucketFlags["n1"], []string{"noout"}), "a host's flag", m.BucketFlags, err)
	c.expect(m.NearFullRatio == 0.75 && m.BackfillFullRatio == 0.875 && m.FullRatio == 0.9375 && m.MinCompatClient == "mimic", "limits", m)
	must(c.T, c.UnsetNoout(ctx, "n1"))
	c.expect(ceph.IsInvalid(c.UnsetNoout(ctx, "nowhere")), "an absent bucket has no flag to unset")
	m, err = c.OSDMap(ctx)
	c.expect(err == nil && len(m.BucketFlags) == 0, "the flag is gone", m.BucketFlags, err)
}

func (c *contract) rule(name string) ceph.CrushRule {
	rules, err := c.CrushRules(c.Context())
	must(c.T, err)
	for _, rule := range rules {
		if rule.Name == name {
			return rule
		}
	}
	return ceph.CrushRule{}
}

func (c *contract) crushRules() {
	ctx := c.Context()
	must(c.T, c.CreateReplicatedRule(ctx, "fast", "default", "host", "ssd"))
	must(c.T, c.CreateReplicatedRule(ctx, "fast", "default", "osd", ""))
	root, class, domain := c.rule("fast").Placement()
	c.expect(root == "default" && class == "ssd" && domain == "host", "a rule that exists is left as it is", root, class, domain)
	c.expect(ceph.IsInvalid(c.CreateReplicatedRule(ctx, "bad", "default", "host", "tape")), "an unknown class is refused")
	c.expect(ceph.IsNotFound(c.CreateReplicatedRule(ctx, "bad", "nowhere", "host", "")), "an unknown root is refused")

	before, err := c.CrushTree(ctx)
	must(c.T, err)
	host, _ := before.Parent(0)
	c.expect(host.Name == "n1" && host.Type == "host" && before.Levels["zone"] > before.Levels["host"], "the tree", before)
	steps := []ceph.CrushStep{
		ceph.TakeStep("default", "ssd"), ceph.ChooseLeafStep(1, "host"), ceph.EmitStep(),
		ceph.TakeStep("default", ""), ceph.ChooseStep(0, "zone"), ceph.ChooseLeafStep(2, "host"), ceph.EmitStep(),
	}
	must(c.T, c.AddCrushRule(ctx, "hybrid", steps))
	must(c.T, c.AddCrushRule(ctx, "hybrid", steps[:3]))
	added := c.rule("hybrid")
	c.expect(added.Type == ceph.TypeReplicated && slices.Equal(added.Steps, steps), "Ceph reads an added rule as it was meant", added)
	after, err := c.CrushTree(ctx)
	c.expect(cmp.Equal(before.Buckets, after.Buckets), "adding a rule changes no bucket or weight", before.Buckets, after.Buckets, err)
	c.expect(ceph.IsInvalid(c.AddCrushRule(ctx, "bad", []ceph.CrushStep{ceph.TakeStep("default", "tape")})), "no such class")

	err = ceph.NewClient(meddler{c.conn, func() { must(c.T, c.RemoveCrushRule(ctx, "fast")) }}).AddCrushRule(ctx, "late", steps)
	c.expect(ceph.IsBusy(err) && c.rule("late").Name == "" && c.rule("fast").Name == "", "another's change is not undone", err)
	must(c.T, c.RemoveCrushRule(ctx, "fast"))
	c.expect(ceph.IsBusy(c.RemoveCrushRule(ctx, "replicated_rule")), "a rule in use stays")
}

// meddler changes the CRUSH map just before its client writes it.
type meddler struct {
	ceph.Conn
	meddle func()
}

func (m meddler) Command(ctx context.Context, command, input []byte) ([]byte, error) {
	if strings.Contains(string(command), "osd setcrushmap") {
		m.meddle()
	}
	return m.Conn.Command(ctx, command, input)
}

func (c *contract) osdRemoval() {
	ctx, unused := c.Context(), c.newOSD()
	for range 2 {
		id, err := c.OSDNew(ctx, unused)
		c.expect(id == 1, "a UUID keeps its id", id, err)
	}
	unused.Key = c.newOSD().Key
	_, err := c.OSDNew(ctx, unused)
	c.expect(errors.Is(err, syscall.EEXIST), "a known UUID takes no other key", err)
	err = c.OSDPurgeNew(ctx, 0)
	c.expect(ceph.IsBusy(err), "an OSD that is up is not given up", err)
	must(c.T, c.OSDPurgeNew(ctx, 1))
	c.expectNoOSD(1)

	verdict, err := c.SafeToDestroy(ctx, 0)
	c.expect(err == nil && !verdict.OK && strings.Contains(verdict.Reason, "mapped"), "an OSD with data is needed", verdict, err)
	c.addOSD(1, "n2", "z2")
	must(c.T, c.MarkOut(ctx, 1))
	c.awaitVerdict("an empty OSD to be safe", c.SafeToDestroy)
	reported, err := c.OSDReports(ctx)
	c.expect(reported[0] > 0, "an OSD that is up has reported", reported, err)
	c.eventually("its next report", func() error {
		now, err := c.OSDReports(ctx)
		if err == nil && now[0] <= reported[0] {
			return fmt.Errorf("the reports are %v", now)
		}
		return err
	})
	verdict, err = c.PurgeOSD(ctx, 1)
	c.expect(err == nil && !verdict.OK, "an OSD that is up stays", verdict, err)
	verdict, err = c.DestroyLostOSD(ctx, 1)
	c.expect(err == nil && !verdict.OK, "an OSD that is up is not lost", verdict, err)
	must(c.T, c.RemoveBucketIfEmpty(ctx, "n2"))
	c.expect(c.hasBucket("n2"), "a host with an OSD stays")

	c.stop("osd", "1")
	c.await("the OSD to be down", func(*ceph.View) bool { return !c.osd(1).Up })
	err = c.OSDPurgeNew(ctx, 1)
	c.expect(ceph.IsDenied(err), "an OSD that has booted is not new", err)
	c.awaitVerdict("the OSD to be destroyed", c.DestroyOSD)
	c.expect(c.osd(1).Destroyed() && !c.osd(1).In, "a destroyed OSD keeps its id", c.osd(1))
	replacement := c.newOSD()
	replacement.Replaces = new(1)
	id, err := c.OSDNew(ctx, replacement)
	osd := c.osd(1)
	c.expect(id == 1 && osd.UUID == replacement.UUID && !osd.Destroyed() && !osd.HasRun(), "a replacement takes the id", osd, err)
	must(c.T, c.MarkIn(ctx, 1))
	c.expect(c.osd(1).In, "an OSD is marked in")
	must(c.T, c.MarkOut(ctx, 1))
	c.awaitVerdict("the OSD to be purged", c.PurgeOSD)
	c.expectNoOSD(1)
	for range 2 {
		must(c.T, c.RemoveBucketIfEmpty(ctx, "n2"))
	}
	c.expect(!c.hasBucket("n2"), "an empty host goes")
}

func (c *contract) osd(id int) ceph.OSD {
	m, err := c.OSDMap(c.Context())
	must(c.T, err)
	osd, _ := m.OSD(id)
	return osd
}

func (c *contract) expectNoOSD(id int) {
	c.Helper()
	_, err := c.AuthGet(c.Context(), ceph.OSDEntity(id))
	c.expect(c.osd(id).State == nil && ceph.IsNotFound(err), "the OSD and its user are gone", c.osd(id), err)
}

func (c *contract) awaitVerdict(what string, ask func(context.Context, int) (ceph.StopVerdict, error)) {
	c.Helper()
	c.eventually(what, func() error {
		verdict, err := ask(c.Context(), 1)
		if err == nil && !verdict.OK {
			return errors.New(verdict.Reason)
		}
		return err
	})
}

func (c *contract) hasBucket(name string) bool {
	tree, err := c.CrushTree(c.Context())
	must(c.T, err)
	return slices.ContainsFunc(slices.Collect(maps.Values(tree.Buckets)), func(b ceph.Bucket) bool { return b.Name == name })
}
