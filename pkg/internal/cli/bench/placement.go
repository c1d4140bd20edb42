package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

const poolPGs = 32

// placement is where the pool goes.
type placement struct {
	// model is the pool whose size and rule it takes.
	model  string
	copies int
	// rule has no name if it has to be made.
	rule ceph.CrushRule
	osds []int
}

func (p placement) String() string {
	osds := english.Plural(len(p.osds), "OSD", "")
	if _, class, domain := p.rule.Placement(); p.rule.Name == "" {
		return fmt.Sprintf("%s of class %s, by a CRUSH rule of its own with the failure domain %s", osds, class, domain)
	}
	return osds + ", as pool " + p.model + " is placed"
}

// place follows a replicated pool of the cluster, so that the figures are those that volumes would get, and so that the
// operator's restarts and drains meet no new kind of pool. It prefers one on the wanted class, then one for RBD, then the oldest.
func (r *run) place(ctx context.Context) (p placement, err error) {
	osdMap, err := r.cluster.Ceph.OSDMap(ctx)
	if err != nil {
		return p, err
	}
	tree, err := r.cluster.Ceph.CrushTree(ctx)
	if err != nil {
		return p, err
	}
	rules, err := r.cluster.Ceph.CrushRules(ctx)
	if err != nil {
		return p, err
	}
	pools := slices.DeleteFunc(slices.Clone(osdMap.Pools), func(pool ceph.Pool) bool { return pool.Erasure || pool.MayBeBench() })
	if len(pools) == 0 {
		return p, errors.New("the cluster has no replicated pool whose size and placement to follow; make a CephBlockPool first")
	}
	onClass := slices.DeleteFunc(slices.Clone(pools), func(pool ceph.Pool) bool {
		return r.class != "" &&
			slices.ContainsFunc(tree.OSDsFor(tree.Steps(pool.CrushRule)), func(id int) bool { return tree.Classes[id] != r.class })
	})
	if len(onClass) > 0 {
		pools = onClass
	}
	model := pools[max(0, slices.IndexFunc(pools, func(pool ceph.Pool) bool { return slices.Contains(pool.Applications, "rbd") }))]
	p = placement{model: model.Name, copies: model.Size}
	p.rule, _ = sliceutil.Find(rules, func(rule ceph.CrushRule) bool { return rule.ID == model.CrushRule })
	if len(onClass) == 0 {
		if osdMap.StretchMode {
			return p, fmt.Errorf("no pool of this stretch cluster keeps to class %q; leave out --device-class", r.class)
		}
		root, _, domain := p.rule.Placement()
		p.rule = ceph.CrushRule{Steps: []ceph.CrushStep{ceph.TakeStep(root, r.class), ceph.ChooseLeafStep(0, domain), ceph.EmitStep()}}
	}
	in := osdMap.In()
	if room := tree.Place(p.rule.Steps, p.copies, in); room.Short() {
		return p, fmt.Errorf("the pool could not be placed: like pool %s, it %s", model.Name, room)
	}
	p.osds = slices.DeleteFunc(tree.OSDsFor(p.rule.Steps), func(id int) bool { return !in(id) })
	return p, nil
}

// check refuses where the pool or its load would do harm, or the pool could not be removed.
func (r *run) check(ctx context.Context, p placement) (err error) {
	c := r.cluster
	if c.View, err = c.Ceph.Observe(ctx, nil); err != nil {
		return err
	}
	if held := storage.MayAddPool(c, r.pool); !held.IsDone() {
		return errors.New(held.Message)
	}
	if trouble := troubleIn(c.View); trouble != "" {
		return fmt.Errorf("the cluster is not fit for more load: %s; corvid doctor gives the next step", trouble)
	}
	usages, err := c.Ceph.OSDUsages(ctx)
	if err != nil {
		return err
	}
	// CRUSH is uneven, so each OSD must have room for twice its share.
	share := min(r.imageBytes, 2*max(r.imageBytes*int64(p.copies)/int64(len(p.osds)), r.imageBytes/poolPGs))
	pgs := poolPGs * p.copies
	for _, id := range p.osds {
		use, limit := usages[id], c.View.OSDs.NearFullRatio
		if use.SizeKiB == 0 {
			return fmt.Errorf("osd.%d has not reported its free space yet; try again in a minute", id)
		}
		if float64(use.UsedKiB)+float64(share>>10) >= limit*float64(use.SizeKiB) {
			return fmt.Errorf("osd.%d is %.0f%% full, and with up to %s more it would be nearly full (%.0f%%); free space, or lower --size",
				id, 100*use.Fullness(), humanize.IBytes(uint64(share)), 100*limit)
		}
		pgs += use.PGs
	}
	text, err := c.Ceph.ConfigGet(ctx, "mon", "mon_max_pg_per_osd")
	if err != nil {
		return err
	}
	// Ceph checks this too, but only after the question.
	if most, _ := strconv.Atoi(text); most > 0 && pgs > most*len(p.osds) {
		return fmt.Errorf("with %d more PGs the OSDs would hold %d each, and mon_max_pg_per_osd is %d; raise that, or add OSDs",
			poolPGs, (pgs+len(p.osds)-1)/len(p.osds), most)
	}
	return guard.MayDeletePools(ctx, c, "make a pool that could not be removed")
}

// troubleIn passes over the warnings that more load does not make worse.
func troubleIn(view *ceph.View) string {
	if osd, found := sliceutil.Find(view.OSDs.OSDs, func(osd ceph.OSD) bool { return osd.In && !osd.Up }); found {
		return ceph.OSDEntity(osd.ID) + " is down"
	}
	if slices.Contains(view.OSDs.Flags, "pauserd") || slices.Contains(view.OSDs.Flags, "pausewr") {
		return "Ceph's flag pause is set"
	}
	if !view.PGs.Clean() {
		return fmt.Sprintf("not all PGs are clean (%s)", view.PGs)
	}
	for _, code := range []string{"MON_DOWN", "SLOW_OPS"} {
		if check, raised := view.Health.Checks[code]; raised && !check.Muted {
			return code + ", " + check.Message
		}
	}
	return ""
}
