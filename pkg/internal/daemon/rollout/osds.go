package rollout

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// pgsStuckAfter is how long PGs that are not clean must show no movement before waiting is given up as useless.
const pgsStuckAfter = time.Minute

var pgInMotion = regexp.MustCompile(`recover|backfill|peering|activating|creating|unknown|stale|down|incomplete|wait|laggy`)

// chooseOSDs reserves only when an OSD could stop, so that a held rollout blocks no drain.
// It then asks Ceph again, since an eviction may have come in between.
func (g *gate) chooseOSDs(ctx context.Context, now cephMaps, due []target) (choice, error) {
	chosen, err := g.askForOSDs(ctx, now, due)
	if err != nil || len(chosen.stop) == 0 {
		return chosen, err
	}
	if chosen, err = g.fitting(ctx, chosen.stop, false); err != nil || len(chosen.stop) == 0 {
		return chosen, err
	}
	if refusal, err := g.ReserveOSDs(ctx, g.c); err != nil || refusal != "" && !g.c.Spec.SkipUpgradeChecks {
		return refuse("%s", refusal), err
	}
	return g.askForOSDs(ctx, now, chosen.stop)
}

func (g *gate) askForOSDs(ctx context.Context, now cephMaps, due []target) (choice, error) {
	spec := g.c.Spec
	if spec.SkipUpgradeChecks {
		return choice{stop: due[:1]}, nil
	}
	pgs, err := g.c.Ceph.PGs(ctx)
	if err != nil {
		return choice{}, err
	}
	clean := pgs.AllMatch(HealthyPGs(g.c))
	if spec.UpgradeOSDRequiresHealthyPGs && !clean {
		refused := refuse("upgradeOSDRequiresHealthyPGs is set, and the PGs are %s; let them recover, or unset it", stateNames(pgs))
		refused.report = g.c.NamingShortPools(ctx, refused.report)
		return refused, nil
	}
	// The first goes alone, so that a spec with which no OSD can start costs one OSD.
	limit := spec.Storage.MaxParallelUpdates()
	if !slices.ContainsFunc(g.targets, func(t target) bool { return t.Kind == daemon.OSD && !t.due && now.incarnation(t) != 0 }) {
		limit = 1
	}
	verdict, err := g.c.Ceph.OSDOKToStop(ctx, []int{due[0].osdID()}, limit)
	if err != nil {
		return choice{}, err
	}
	if verdict.OK {
		allowed := slices.DeleteFunc(slices.Clone(due[1:]), func(t target) bool { return !slices.Contains(verdict.OSDs, t.osdID()) })
		return choice{stop: append([]target{due[0]}, allowed[:min(len(allowed), limit-1)]...)}, nil
	}
	return g.afterRefusal(ctx, refusal{osd: due[0], osds: now.osds, pgs: pgs, clean: clean})
}

type refusal struct {
	osd   target
	osds  ceph.OSDMap
	pgs   ceph.PGs
	clean bool
}

func (g *gate) afterRefusal(ctx context.Context, r refusal) (choice, error) {
	stop := fmt.Sprint(r.osd.have.UID, "/", r.osd.have.Generation, "/", inputsHash(r.osd.Daemon))
	if b := &g.stored.Value; b.RefusedStop != stop {
		b.Refused, b.RefusedStop = time.Now(), stop
		if err := g.stored.Save(ctx); err != nil {
			return choice{}, err
		}
	}
	waited, spec := time.Since(g.stored.Value.Refused), g.c.Spec
	if why := r.neverSafe(waited); why != "" {
		return choice{stop: []target{r.osd}, unguarded: why}, nil
	}
	overdue := waited >= spec.HealthyOSDTimeout()
	if overdue && spec.ContinueUpgradeAfterChecksEvenIfNotHealthy {
		return choice{stop: []target{r.osd}, unguarded: "continueUpgradeAfterChecksEvenIfNotHealthy overrides Ceph's refusal"}, nil
	}
	next := "it goes on when they have recovered"
	if down := r.down(); len(down) > 0 {
		next = "bring back or replace " + pass.Some(down)
	}
	refused := refuse("Ceph cannot spare %s while the PGs are %s; %s", r.osd, stateNames(r.pgs), next)
	if refused.report = g.c.NamingShortPools(ctx, refused.report); overdue {
		refused.report.State = pass.StateBlocked
	}
	return refused, nil
}

// neverSafe says why no amount of waiting would change Ceph's answer.
func (r refusal) neverSafe(waited time.Duration) string {
	if r.pgs.Stale || len(r.down()) > 0 || pgInMotion.MatchString(strings.ReplaceAll(stateNames(r.pgs), "snaptrim_wait", "")) {
		return ""
	}
	i := slices.IndexFunc(r.osds.Pools, func(p ceph.Pool) bool { return p.Size <= p.MinSize })
	switch {
	case r.clean && i >= 0:
		return fmt.Sprintf("pool %s has no copy to spare", r.osds.Pools[i].Name)
	case len(r.osds.OSDs) < smallestRedundant:
		return fmt.Sprintf("the cluster has only %d OSDs", len(r.osds.OSDs))
	case !r.clean && waited >= pgsStuckAfter && strings.Contains(stateNames(r.pgs), "undersized"):
		return "every OSD is up, and there are too few failure domains for the pools' sizes"
	}
	return ""
}

func (r refusal) down() []string {
	var down []string
	for _, osd := range r.osds.OSDs {
		if !osd.Up {
			down = append(down, fmt.Sprintf("osd.%d", osd.ID))
		}
	}
	return down
}

// HealthyPGs matches the states that count as clean for restarts and drains. Validation refuses a pattern that does not compile.
func HealthyPGs(c *pass.Cluster) *regexp.Regexp {
	if custom, err := regexp.Compile(c.Spec.DisruptionManagement.PGHealthyRegex); err == nil && custom.String() != "" {
		return custom
	}
	return ceph.CleanPGPattern
}

// stateNames leaves out the counts, which change by the second.
func stateNames(pgs ceph.PGs) string {
	if pgs.Stale || len(pgs.States) == 0 {
		return pgs.String()
	}
	return strings.Join(slices.Sorted(maps.Keys(pgs.States)), ", ")
}
