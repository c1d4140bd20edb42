package doctor

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/keys"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// advice explains the health checks whose codes start with one of its prefixes.
type advice struct {
	prefixes   string
	effect, do string
	// ceph is the arguments of a ceph command, if one helps.
	ceph string
}

var advices = []advice{
	{"MON_CLOCK_SKEW", "The mons may lose quorum, and clients their tickets.", "Have the clocks of those nodes follow NTP.", ""},
	{"MON_DISK_LOW MON_DISK_CRIT", "A mon stops when its filesystem is 95% full.",
		"Free space on the filesystem that holds dataDirHostPath on that node, or grow the mon's claim.", ""},
	{"MON_DISK_BIG", "A large store slows the mons, and may fill their disks.",
		"The store shrinks once every placement group is clean. If they are:", "tell mon.* compact"},
	{"MON_NETSPLIT OSD_SLOW_PING_TIME OSD_UNREACHABLE", "Clients are slowed or stopped wherever their data crosses that link.",
		"Check the network between those nodes: links, MTU, firewalls and network policies.", ""},
	{"MON_DOWN", "One more mon that fails may stop all I/O.", "Bring it back, or replace it with corvid mon failover.", ""},
	{"OSD_DOWN", "Its data lacks a copy until it is back or marked out.", "Start it again, or if its disk is gone use corvid osd remove.",
		""},
	{"MGR_MODULE", "Clients are served. What that module does is not done.",
		"Turn it off in spec.mgr.modules if it is not needed. Otherwise let another mgr try:", "mgr fail"},
	{"RECENT_CRASH RECENT_MGR_MODULE_CRASH", "Each was started again. Crashes that repeat point to a bad disk, too little memory or a bug.",
		"Read them with corvid ceph crash ls-new and crash info ID. To end the warning:", "crash archive-all"},
	{"DEVICE_HEALTH", "The disk says that it will fail soon.", "Move its data off while it works, with corvid osd remove.", "device ls"},
	{"BLUESTORE_SLOW_OP_ALERT BLOCK_DEVICE_STALLED DB_DEVICE_STALLED WAL_DEVICE_STALLED",
		"The disk was slow to answer, so clients waited. Ceph repeats this for a day.",
		"Check the disk's SMART data, the node's kernel log, and what else loads the disk or the node.", ""},
	{"BLUESTORE_SPURIOUS_READ_ERRORS OSD_TOO_MANY_REPAIRS", "The disk returns bad data, which Ceph has mended from other copies so far.",
		"Check the disk's SMART data and the node's memory. Replace the disk if it goes on.", ""},
	{"BLUEFS_SPILLOVER", "The OSD keeps part of its database on the slow disk, and is slower.", "Give it a larger metadata device.", ""},
	{"SLOW_OPS MDS_SLOW", "Some requests of clients have waited for 30 seconds or more.",
		"Check the disks, the load and the network of the daemons named. The slowest disks:", "osd perf"},
	{"OBJECT_UNFOUND", "The newest copy of some objects is on an OSD that is away, and their clients hang.",
		"Bring back every OSD that is down or out. Giving the objects up loses data, and comes last.", ""},
	{"PG_DEGRADED", "Some data has fewer copies than it should.", "Bring back the OSDs that are down or out, or add some.", "osd tree"},
	{"PG_NOT_", "Damage in those groups would go unnoticed.",
		"Ceph catches up by itself, unless the disks are too busy. Raising osd_max_scrubs in spec.cephConfig speeds it up.", ""},
	{"POOL_APP_NOT_ENABLED", "Clients are served. Tools cannot tell what the pool is for.",
		"Tag it, with corvid ceph osd pool application enable POOL APPLICATION.", ""},
	{"POOL_NEAR_FULL", "Writes to the pool stop at its quota.", "Raise its quotas, or delete data from it.", ""},
	{"TOO_MANY_PGS TOO_FEW_PGS POOL_TOO_ MANY_OBJECTS_PER_PG POOL_PG_NUM POOL_TARGET_SIZE SMALLER_PGP_NUM",
		"Data is spread unevenly, or the OSDs work harder than they need to.",
		"Leave pg_num and the target sizes out of the pools' parameters, so that the autoscaler decides. What it wants:",
		"osd pool autoscale-status"},
	{"TOO_FEW_OSDS", "A pool of the usual size cannot have all its copies.",
		"Add disks to spec.storage, or lower osd_pool_default_size in spec.cephConfig.global.", ""},
	{"LARGE_OMAP_OBJECTS", "Such objects, usually a bucket's index, slow recovery.",
		"Find the bucket with corvid radosgw-admin bucket limit check, and reshard it.", ""},
	{"OSD_FLAGS", "Those OSDs are not handled as usual when they fail or return.",
		"corvid sets noout during a drain, and unsets it. For a flag of your own, use corvid ceph osd unset-group FLAG NAME.", ""},
	{"OSD_OUT_OF_ORDER_FULL", "Writes may stop with no warning.",
		"Make nearFullRatio, backfillFullRatio and fullRatio in spec.storage rise in that order.", ""},
	{"MDS_CACHE_OVERSIZED", "The MDS may run out of memory.", "Raise the memory in spec.metadataServer.resources of the CephFilesystem.",
		""},
	{"MDS_CLIENT", "One client holds on to files, and others may wait for it.", "Restart the pod that the client named belongs to.", ""},
	{"MDS_ALL_DOWN FS_DEGRADED FS_WITH_FAILED_MDS MDS_UP_LESS MDS_INSUFFICIENT", "Clients of the filesystem wait, or will if an MDS fails.",
		"See which MDSs are missing:", "fs status"},
	{"MDS_DAMAGE MDS_READ_ONLY", "Some files cannot be used.", "Copy what can be read, and get expert help before any repair.", ""},
	{"DAEMON_OLD_VERSION OSD_UPGRADE_FINISHED", "An upgrade has not finished.", "See what holds it up in corvid status.", "versions"},
	{"DEGRADED_STRETCH_MODE RECOVERING_STRETCH_MODE", "One zone serves alone, with half of the copies.",
		"Bring the other zone back. Ceph then catches it up by itself.", ""},
}

// otherHealthChecks gives the checks that no cause accounts for, so that none is ever left out.
func otherHealthChecks(f *facts) (found []Finding) {
	for _, code := range slices.Sorted(maps.Keys(f.health.Checks)) {
		if !f.unexplained(code) {
			continue
		}
		check, known := f.health.Checks[code], adviceOn(code)
		finding := Finding{
			Severity: Warning, Reason: code, Cause: "Ceph reports: " + check.Message + ".", Effect: known.effect,
			Details: f.inOwnTerms(code), HealthChecks: []string{code},
			Next: []Step{{Do: cmp.Or(known.do, "See https://docs.ceph.com/en/latest/rados/operations/health-checks/#"+
				strings.ReplaceAll(strings.ToLower(code), "_", "-"))}},
		}
		if known.ceph != "" {
			finding.Next[0].Command = f.corvid(append([]string{"ceph"}, strings.Fields(known.ceph)...)...)
		}
		if check.Severity == ceph.HealthErr {
			finding.Severity = Critical
		}
		found = append(found, finding)
	}
	return found
}

func adviceOn(code string) advice {
	for _, a := range advices {
		if slices.ContainsFunc(strings.Fields(a.prefixes), func(prefix string) bool { return strings.HasPrefix(code, prefix) }) {
			return a
		}
	}
	return advice{}
}

// insecureKeys makes one finding of the several checks that one key of the older type raises.
func insecureKeys(f *facts) []Finding {
	codes := slices.DeleteFunc(slices.Sorted(maps.Keys(f.health.Checks)), func(code string) bool {
		return !f.unexplained(code) || !strings.HasPrefix(code, "AUTH_INSECURE_") || strings.Contains(code, "GLOBAL_ID")
	})
	if len(codes) == 0 {
		return nil
	}
	finding := Finding{
		Severity: Warning, Reason: "InsecureKeys", Cause: "Some keys have the older type aes, or the mons still allow it.",
		Effect: "Clients are served. Such keys are easier to attack, and Linux before 7.0 can use no other.", HealthChecks: codes,
		Details: f.inOwnTerms(codes[0]),
		Next: []Step{
			{Do: "Once every client can use aes256k, set that keyType and a higher keyGeneration under spec.security.cephx."},
			{Do: "To live with it meanwhile, name these checks in spec.healthCheck.muteHealthWarning."},
		},
	}
	// Status knows which nodes need them.
	for _, warning := range f.cluster.Status.Warnings {
		if warning.Reason == string(keys.ReasonAESAllowed) && !f.stale() {
			finding.Details, finding.Next, finding.repeats = nil, []Step{{Do: warning.Message}}, []pass.Reason{keys.ReasonAESAllowed}
		}
	}
	return []Finding{finding}
}

func mutedChecks(f *facts) []Finding {
	muted := slices.DeleteFunc(slices.Sorted(maps.Keys(f.health.Checks)), func(code string) bool { return !f.health.Checks[code].Muted })
	if len(muted) == 0 {
		return nil
	}
	return []Finding{{
		Severity: Note, Reason: "ChecksMuted", Cause: "Ceph has raised these checks, which are muted: " + pass.Some(muted) + ".",
		Effect: "They do not count towards its health.", Next: []Step{{"Read them:", f.corvid("ceph", "health", "detail")}},
	}}
}

// notRead is a warning, so that a script never takes a doctor who could not look for one who found nothing.
func notRead(f *facts) []Finding {
	if len(f.Unread) == 0 {
		return nil
	}
	return []Finding{{
		Severity: Warning, Reason: "NotRead", Cause: "Not everything could be read.", Effect: "This list may lack something.",
		Details: f.Unread,
	}}
}
