package config

import (
	"context"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// smallCluster is the most OSDs for which more maps and reports cost the mons and the mgr next to nothing.
const smallCluster = 100

// addPace shortens waits that Ceph has sized for its largest clusters. Each of these is on record like an option of the spec,
// so any later pass unsets it. Each gives way to cephConfig, and to a value that was there first.
func (s settings) addPace(ctx context.Context, c *pass.Cluster, stored map[options.Key]string) error {
	small := len(c.View.OSDs.OSDs) <= smallCluster
	rolling, err := rollout.UnderWay(ctx, c)
	if err != nil || !small && !rolling {
		return err
	}
	set := func(who, name, value string) { s[options.NewKey(who, name)] = options.Value{Text: value, Yields: true} }
	// When an OSD comes or goes, its PGs take no write until the mons' next commit, which is a second after their last.
	set("mon", "paxos_propose_interval", "0.1")
	// The gate waits for the PGs' figures before each batch of OSDs.
	if rolling && small {
		set("mgr", "mgr_stats_period", "1")
		set("mgr", "mgr_tick_period", "1")
		// A primary drops the writes in flight when a returning OSD takes its PG back, and tells nobody.
		// A client with nothing else to send would ask the mons for the new map only after 10 to 15 s.
		for _, who := range []string{"client", "mds"} {
			set(who, "objecter_timeout", "0.25")
			set(who, "objecter_tick_interval", "0.5")
		}
	}
	// An OSD whose speed Ceph found implausible measures it again at each start, and is down meanwhile.
	if rolling && !wantsMeasuring(c.View.OSDs, stored) {
		set("osd", "osd_mclock_skip_benchmark", "true")
	}
	return nil
}

// wantsMeasuring holds while an OSD has yet to start for the first time, or an admin asks for a benchmark.
func wantsMeasuring(osds ceph.OSDMap, stored map[options.Key]string) bool {
	for k, value := range stored {
		if k.Name == "osd_mclock_force_run_benchmark_on_init" && value == "true" {
			return true
		}
	}
	return osds.AnyIsNew()
}
