package e2e

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const mirroredFilesystem = `
apiVersion: ceph.rook.io/v1
kind: CephFilesystem
metadata: {name: files}
spec:
  metadataPool: {replicated: {size: 1}}
  dataPools: [{replicated: {size: 1}}]
  metadataServer: {activeCount: 1}
  mirroring: {enabled: true}
  statusCheck: {mirror: {interval: 15s}}
---
apiVersion: ceph.rook.io/v1
kind: CephFilesystemMirror
metadata: {name: mirror}
spec: {}
`

// fsSite is one of two clusters, with the filesystem "files".
type fsSite struct {
	*harness.Cluster
	lab *harness.Lab
}

func newFSSite(lab *harness.Lab, suffix string) fsSite {
	c := lab.Cluster(harness.Small)
	c.Namespace, c.Spec.Monitoring.MetricsDisabled = c.Namespace+suffix, true
	global := c.Spec.CephConfig["global"]
	global["osd_pool_default_pg_autoscale_mode"], global["osd_pool_default_pg_num"] = "off", "8"
	c.Spec.CephConfig["mgr"] = map[string]string{"mgr/snap_schedule/allow_m_granularity": "true"}
	c.Create()
	return fsSite{c, lab}
}

func (s fsSite) kubectl(input string, args ...string) string {
	cmd := s.lab.KubectlCommand(append([]string{"--namespace", s.Namespace}, args...)...)
	cmd.Stdin = strings.NewReader(input)
	return s.lab.Output(cmd)
}

func (s fsSite) patch(spec string) {
	s.kubectl("", "patch", "cephfilesystem", "files", "--type=merge", "-p", `{"spec":`+spec+`}`)
}

func (s fsSite) await(what string, holds func(cephv1.FilesystemStatus) bool) {
	s.lab.T.Helper()
	s.lab.Eventually(s.Namespace+": "+what, 4*time.Minute, func() error {
		fs, err := s.lab.Corvid.CephV1().CephFilesystems(s.Namespace).Get(s.lab.Ctx, "files", metav1.GetOptions{})
		if err == nil && (fs.Status.ObservedGeneration != fs.Generation || fs.Status.Phase != cephv1.PhaseReady || !holds(fs.Status)) {
			status, _ := json.Marshal(fs.Status)
			err = fmt.Errorf("its status is %s", status)
		}
		return err
	})
}

func (s fsSite) awaitWarning(reason, says string) {
	s.lab.T.Helper()
	s.await("the warning "+reason, func(status cephv1.FilesystemStatus) bool {
		return slices.ContainsFunc(status.Warnings, func(w cephv1.Warning) bool {
			return w.Reason == reason && strings.Contains(w.Message, says)
		})
	})
}

// trust copies the other site's token, and lists it as a peer.
func (s fsSite) trust(other fsSite) {
	other.await("the token is published", func(status cephv1.FilesystemStatus) bool {
		return status.Info["fsMirrorBootstrapPeerSecretName"] == "fs-peer-token-files"
	})
	token, err := base64.StdEncoding.DecodeString(other.kubectl("", "get", "secret", "fs-peer-token-files", "-o=jsonpath={.data.token}"))
	s.lab.Must(err)
	s.kubectl(string(token), "create", "secret", "generic", "peer", "--from-file=token=/dev/stdin")
	s.patch(`{"mirroring":{"peers":{"secretNames":["peer"]}}}`)
}

func (s fsSite) inFilesystem(script string) string {
	return strings.TrimSpace(s.Tool("bash", "-ec", storageMountScript+script))
}

// awaitCopy returns what a script prints once the snapshot has arrived.
func (s fsSite) awaitCopy(snapshot, script string) (printed string) {
	s.lab.T.Helper()
	s.lab.Eventually("snapshot "+snapshot+" arrives", 4*time.Minute, func() (err error) {
		printed, err = s.TryTool("bash", "-ec",
			storageMountScript+"for _ in $(seq 30); do ! test -d mnt/"+snapshot+" || break; sleep 2; done\n"+script)
		return err
	})
	return strings.TrimSpace(printed)
}

func TestFilesystemMirroring(t *testing.T) {
	lab := harness.New(t, harness.Options{ExtraNamespaces: []string{"b"}, Budget: 25 * time.Minute})
	east, west := newFSSite(lab, ""), newFSSite(lab, "-b")
	for _, site := range []fsSite{east, west} {
		site.WaitReady()
		site.kubectl(mirroredFilesystem, "apply", "-f", "-")
	}
	r := storageRig{lab, east.Cluster}
	east.patch(`{"mirroring":{"peers":{"secretNames":["peer"]}}}`)
	east.awaitWarning("BadPeerToken", "does not exist")
	east.trust(west)
	east.awaitWarning("NoMirroredDirectory", "mirror add")
	const sum = "sha256sum <mnt/data/.snap/monday/thesis"
	written := east.inFilesystem(
		"mkdir mnt/data; dd if=/dev/urandom of=mnt/data/thesis bs=1M count=2 conv=fsync; mkdir mnt/data/.snap/monday;" + sum)
	east.Ceph("fs", "snapshot", "mirror", "add", "files", "/data")
	r.expect("the copy's checksum", west.awaitCopy("data/.snap/monday", sum), written)

	r.inParts(t, namedPart{"status", func() {
		east.await("the lag and the daemon show", func(s cephv1.FilesystemStatus) bool {
			daemons := s.MirroringStatus.DaemonsStatus
			return s.MirroringLag != nil && s.MirroringLag.Unknown == 0 &&
				s.MirroringLag.Seconds > 0 && s.MirroringLag.OverdueSeconds == 0 && len(daemons) == 1 && len(daemons[0].Filesystems) == 1 &&
				daemons[0].Filesystems[0].DirectoryCount == 1 && len(s.Warnings) == 0
		})
		if lag, err := lab.OperatorMetric("corvid_mirror_lag_seconds"); err != nil || lag <= 0 || lag > 600 {
			r.T.Errorf("the metric gives a lag of %v: %v", lag, err)
		}
		if listed := east.Ceph("fs", "snapshot", "mirror", "peer_list", "files"); !strings.Contains(listed, "client.mirror") {
			r.T.Errorf("the mgr does not list the peer: %s", listed)
		}
	}}, namedPart{"schedules", func() {
		east.patch(`{"mirroring":{"snapshotSchedules":[{"path":"/data","interval":"1m"}],` +
			`"snapshotRetention":[{"path":"/data","duration":"h 24"}]}}`)
		east.await("the schedule has taken a snapshot", func(s cephv1.FilesystemStatus) bool {
			return s.SnapshotScheduleStatus != nil && len(s.SnapshotScheduleStatus.SnapshotSchedules) == 1 &&
				s.SnapshotScheduleStatus.SnapshotSchedules[0].Retention.CreatedCount > 0
		})
		east.Ceph("fs", "snap-schedule", "add", "/data", "1w", "--fs", "files")
		east.patch(`{"mirroring":{"snapshotSchedules":[{"path":"/data","interval":"4h"}],` +
			`"snapshotRetention":[{"path":"/data","duration":"48h7d"}]}}`)
		east.await("the schedule is replaced", func(s cephv1.FilesystemStatus) bool { return len(s.Warnings) == 0 })
		listed := strings.Split(strings.TrimSpace(east.Ceph("fs", "snap-schedule", "list", "/data", "--fs", "files")), "\n")
		slices.Sort(listed)
		r.expect("the schedules", strings.Join(listed, ", "), "/data 1w 48h7d, /data 4h 48h7d")
		west.awaitCopy("data/.snap/scheduled-*", "ls -d mnt/data/.snap/scheduled-*")
	}}, namedPart{"turned round", func() {
		west.trust(east)
		west.awaitWarning("PeerRefused", "mirrors to this one")
		east.patch(`{"mirroring":{"peers":null,"snapshotSchedules":null,"snapshotRetention":null}}`)
		west.awaitWarning("NoMirroredDirectory", "")
		r.expect("the schedules", strings.TrimSpace(east.Ceph("fs", "snap-schedule", "list", "/data", "--fs", "files")), "/data 1w")
		east.Ceph("fs", "snapshot", "mirror", "remove", "files", "/data")
		east.inFilesystem("mv mnt/data mnt/data-before")
		west.inFilesystem("echo home >mnt/data/note; sync mnt/data/note; mkdir mnt/data/.snap/friday")
		west.Ceph("fs", "snapshot", "mirror", "add", "files", "/data")
		r.expect("the copy", east.awaitCopy("data/.snap/friday", "cat mnt/data/.snap/friday/note;"+sum), "home\n"+written)
	}}, namedPart{"ranks wait for the MDS's health", func() {
		east.inFilesystem("mkdir mnt/many; touch mnt/many/{1..300}")
		east.Ceph("config", "set", "mds", "mds_cache_memory_limit", "1024")
		lab.Eventually("the MDS has a health warning", 2*time.Minute, func() error {
			var health struct{ Checks map[string]json.RawMessage }
			err := east.Query(&health, "health")
			if err == nil && health.Checks["MDS_CACHE_OVERSIZED"] == nil {
				err = fmt.Errorf("%d other checks are raised", len(health.Checks))
			}
			return err
		})
		east.patch(`{"metadataServer":{"activeCount":2}}`)
		east.awaitWarning("RanksHeld", "MDS_CACHE_OVERSIZED")
		east.Edit(func(s *cephv1.ClusterSpec) { s.ContinueUpgradeAfterChecksEvenIfNotHealthy = true })
		east.await("the change is confirmed", func(s cephv1.FilesystemStatus) bool { return len(s.Warnings) == 0 })
		if fs := east.Ceph("fs", "get", "files"); !strings.Contains(fs, "max_mds\t2") {
			r.T.Errorf("the filesystem is:\n%s", fs)
		}
	}})
}
