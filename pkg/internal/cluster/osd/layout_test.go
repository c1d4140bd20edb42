package osd_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osdremoval"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev/blocktest"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

type settings = map[string]string

const gib = 1 << 30

// onN1 gives n1 blank disks, and selects those named sd* with a config.
func onN1(w *sim.World, config settings, disks ...string) func(*cephv1.ClusterSpec) {
	for _, name := range disks {
		w.Disks("n1").Add(name, 20*gib)
	}
	return func(s *cephv1.ClusterSpec) {
		s.Storage.Nodes = []cephv1.StorageNode{{Name: "n1", Config: config, Selection: cephv1.Selection{DeviceFilter: "^sd"}}}
	}
}

func encryptedSet(s *cephv1.ClusterSpec) {
	set := cephv1.StorageClassDeviceSet{Name: "set", Count: 1, Encrypted: true}
	for _, role := range []string{"data", "metadata", "wal"} {
		var template cephv1.VolumeClaimTemplate
		template.Metadata.Name = role
		template.Spec.Resources.Requests = sized("10Gi")
		set.VolumeClaimTemplates = append(set.VolumeClaimTemplates, template)
	}
	s.Storage.StorageClassDeviceSets = []cephv1.StorageClassDeviceSet{set}
}

func inventory(w *sim.World) []disk.Disk { return sim.Must(w.Stack("n1").Stack().Inspect(w.Ctx)) }

// layoutOfN1 describes each OSD volume as "sdb block osd.0 10GiB", and each other disk that is not blank.
func layoutOfN1(w *sim.World) (layout []string) {
	disks := inventory(w)
	for _, d := range disks {
		switch {
		case d.IsOSDVolume():
			text := fmt.Sprintf("%s %s osd.%d %dGiB", d.LV.On[0], d.Label.Role.VolumeType(), d.Label.ID, (d.Size+gib/2)/gib)
			if d.LV.Encrypted {
				text += " encrypted"
			}
			if d.LV.Unfinished {
				text += " unfinished"
			}
			layout = append(layout, text)
		case !d.Blank() && len(disk.VolumesOn(d, disks)) == 0:
			layout = append(layout, d.Name+" "+d.Signature)
		}
	}
	return slices.Sorted(slices.Values(layout))
}

func waitLayout(w *sim.World, want ...string) {
	w.T.Helper()
	for range 120 {
		if slices.Equal(want, layoutOfN1(w)) {
			return
		}
		w.Sleep(5 * time.Second)
	}
	expect(w, "the disks of n1", want, layoutOfN1(w))
	w.T.Fatal(w.Describe())
}

func monPassphrases(w *sim.World) (stored map[string]string) {
	w.Ceph().With(func(s *cephtest.State) { stored = maps.Clone(s.ConfigKeys) })
	maps.DeleteFunc(stored, func(key, _ string) bool { return !strings.HasPrefix(key, osdkey.MonPrefix) })
	return stored
}

// checkKeys checks that the mons have the passphrase of each encrypted volume and no other, and that none has got out.
func checkKeys(c sim.Cluster) {
	c.T.Helper()
	stored, needed := monPassphrases(c.World), map[string]string{}
	secrets := slices.Collect(maps.Values(stored))
	for _, d := range inventory(c.World) {
		if d.IsOSDVolume() && d.LV.Encrypted {
			needed[osdkey.MonKey(d.Label.UUID)] = sim.Must(blocktest.Slots(c.Disks("n1").Path(d.LV.Device)))[0]
			secrets = append(secrets, d.LV.Tags[blockdev.TagLockbox])
		}
	}
	expect(c.World, "the passphrases in the mons", needed, stored)
	checkNotShown(c, c.Stack("n1"), secrets...)
}

// checkNotShown searches every version of every object but Secrets, and the arguments of the programs that were run.
func checkNotShown(c sim.Cluster, node *blocktest.Node, secrets ...string) {
	c.T.Helper()
	shown := map[string]string{}
	for _, name := range c.Objects(sim.Namespace) {
		if !strings.HasPrefix(name, "secrets/") {
			for _, version := range c.Versions(sim.Namespace, name) {
				shown[name] += string(sim.Must(json.Marshal(version.Object())))
			}
		}
	}
	if !strings.Contains(strings.Join(slices.Collect(maps.Values(shown)), ""), `\"secrets\":`) {
		c.T.Error("the search has not met the orders")
	}
	for _, command := range node.Commands() {
		shown["arguments of "+command.Program] += strings.Join(command.Args, " ")
	}
	for where, text := range shown {
		for _, secret := range secrets {
			if strings.Contains(text, secret) {
				c.T.Errorf("a key shows in %s", where)
			}
		}
	}
}

func annotateOSD(w *sim.World, id int, key, value string) {
	d, _, err := w.Kube.Deployments.Live(w.Ctx, sim.Namespace, osdremoval.DeploymentName(id))
	must(w, err)
	sim.Must(w.Kube.Deployments.Patch(w.Ctx, d, func(d *appsv1.Deployment) { metav1.SetMetaDataAnnotation(&d.ObjectMeta, key, value) }))
}

var encryptedWithDB = settings{"encryptedDevice": "true", "metadataDevice": "nvme0n1"}

// A killer ends a process after its nth write from now, and returns whether that has happened.
type killer func(w *sim.World, n int) (killed func() bool)

func killJob(w *sim.World, n int) func() bool {
	var writes atomic.Int32
	w.AfterEachJobWrite(func(_ *sim.Process, write string) error {
		if int(writes.Add(1)) != n {
			return nil
		}
		w.T.Logf("killed after write %d, %s", n, write)
		return sim.ErrJobKilled
	})
	return func() bool { return int(writes.Load()) >= n }
}

func killOperator(w *sim.World, n int) func() bool {
	w.Operator.KillAfter(n)
	return func() bool { return w.Operator.Kills() > 0 }
}

// sweep runs a flow with a kill after every stride'th write, or after each one if CORVID_SIM_EVERY_WRITE is set.
func sweep(t *testing.T, kill killer, stride, leastWrites int, flow func(w *sim.World, arm func())) {
	if os.Getenv("CORVID_SIM_EVERY_WRITE") != "" {
		stride = 1
	}
	for n, more := stride, true; more && !t.Failed(); n += stride {
		sim.Run(t, func(w *sim.World) {
			var killed func() bool
			flow(w, func() { killed = kill(w, n) })
			if more = killed(); !more && n <= leastWrites {
				w.T.Errorf("there were fewer than %d writes", n)
			}
		})
	}
}

func prepareEncryptedOnLVM(w *sim.World, arm func()) {
	c := w.Create(oneMon)
	c.WaitReady()
	w.Sleep(10 * time.Second)
	arm()
	c.Edit(onN1(w, encryptedWithDB, "sdb", "nvme0n1"))
	waitUp(w, 1)
	c.WaitReady()
	waitLayout(w, "nvme0n1 db osd.0 20GiB encrypted", "sdb block osd.0 20GiB encrypted")
	checkKeys(c)
}

func TestJobKilledAtEachStepOfLVMAndLUKS(t *testing.T) {
	sweep(t, killJob, 1, 20, prepareEncryptedOnLVM)
}

func TestOperatorKilledAtEachStepOfLVMAndLUKS(t *testing.T) {
	sweep(t, killOperator, 1, 8, prepareEncryptedOnLVM)
}

func dataClaim(w *sim.World) *corev1.PersistentVolumeClaim {
	claims := sim.Must(w.Kube.Claims.List(w.Ctx, sim.Namespace, nil))
	return claims[slices.IndexFunc(claims, func(c *corev1.PersistentVolumeClaim) bool { return strings.HasPrefix(c.Name, "set-data") })]
}

func prepareEncryptedClaims(w *sim.World, arm func()) {
	c := w.Create(oneMon)
	c.WaitReady()
	w.Sleep(10 * time.Second)
	arm()
	c.Edit(encryptedSet)
	uuid := waitUp(w, 1)[0]
	claim := dataClaim(w)
	secret, _, err := w.Kube.Secrets.Live(w.Ctx, sim.Namespace, osdkey.Current.Entry(claim.Name))
	must(w, err)
	node, stored := w.Stack(string(claim.UID)), string(secret.Data["dmcrypt-key"])
	for _, name := range []string{"corvid-data", "corvid-metadata", "corvid-wal"} {
		expect(w, "the key slots of "+name, map[int]string{0: stored}, sim.Must(blocktest.Slots(node.Path(name))))
		expect(w, "the OSD in the header of "+name, uuid, node.InspectOne(name).Label.UUID)
	}
	checkNotShown(c, node, stored)
}

func TestJobKilledWhileItEncryptsClaims(t *testing.T) {
	sweep(t, killJob, 3, 15, prepareEncryptedClaims)
}

func TestOperatorKilledWhileItEncryptsClaims(t *testing.T) {
	sweep(t, killOperator, 4, 8, prepareEncryptedClaims)
}

func TestNoHalfMadeVolumeStaysWhenTheDiskLeavesTheSpec(t *testing.T) {
	sweep(t, killJob, 2, 10, func(w *sim.World, arm func()) {
		c := w.Create(oneMon)
		c.WaitReady()
		arm()
		c.Edit(onN1(w, settings{"metadataDevice": "nvme0n1", "databaseSizeMB": "2048"}, "sdb", "nvme0n1"))
		w.Sleep(20 * time.Second)
		c.Edit(func(s *cephv1.ClusterSpec) { s.Storage.Nodes = nil })
		w.Sleep(3 * time.Minute)
		if uuids, up := inCeph(w); up == 1 {
			waitLayout(w, "nvme0n1 db osd.0 2GiB", "sdb block osd.0 20GiB")
		} else {
			waitLayout(w)
			expect(w, "OSDs and mappings", 0, len(uuids)+len(w.Stack("n1").Mapped()))
		}
	})
}

func TestSeveralOSDsOnADiskRebootGrowAndGo(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, onN1(w, settings{"osdsPerDevice": "2", "encryptedDevice": "true"}, "sdb"))
		uuids := waitUp(w, 2)
		c.WaitReady()
		waitLayout(w, "sdb block osd.0 10GiB encrypted", "sdb block osd.1 10GiB encrypted")
		disks := c.Object().Status.Storage.Disks
		expect(w, "selected disks, and those with OSDs", []int{1, 1}, []int{disks.Total, disks.OSDs})

		w.Operator.Stop()
		for _, d := range deployments(w) {
			must(w, w.Kube.Deployments.Delete(w.Ctx, d))
		}
		w.Sleep(time.Minute)
		expect(w, "mappings of stopped OSDs", 2, len(w.Stack("n1").Mapped()))
		w.Stack("n1").Reboot()
		w.Disks("n1").Resize("sdb", 40*gib)
		w.Operator.Start()
		waitLayout(w, "sdb block osd.0 20GiB encrypted", "sdb block osd.1 20GiB encrypted")
		expect(w, "OSDs", uuids, waitUp(w, 2))
		w.Ceph().With(func(s *cephtest.State) { expect(w, "GiB of osd.1", 19, int(s.Share(1).KiB>>20)) })

		annotateOSD(w, 1, osdremoval.RemoveAnnotation, osdremoval.Confirmation(1))
		waitLayout(w, "sdb block osd.0 20GiB encrypted")
		mentions(w, waitProblem(c, "sdb", osd.CausePurged), "osd.1")
		rescan(w, "n1")
		w.Sleep(5 * time.Minute)
		waitUp(w, 1)
		checkKeys(c)
	})
}

func replacePulledDisk(config settings, before, after []string) func(*sim.World, func()) {
	return func(w *sim.World, arm func()) {
		c := w.Create(oneMon, onN1(w, config, "sdb", "sdc", "nvme0n1"))
		old := waitUp(w, 2)
		c.WaitReady()
		waitLayout(w, before...)
		databases := func() (names []string) {
			for _, d := range inventory(w) {
				if d.IsOSDVolume() && d.Label.Role == disk.RoleDB {
					names = append(names, d.Name)
				}
			}
			return slices.Sorted(slices.Values(names))
		}
		kept := databases()
		annotateOSD(w, 1, osdremoval.ReplaceAnnotation, "yes-really-replace-osd-1")
		w.Until("osd.1 is destroyed", func() bool { uuids, _ := inCeph(w); return uuids[1] != old[1] })
		w.Disks("n1").Remove("sdc")
		w.Sleep(time.Minute)
		arm()
		w.Disks("n1").Add("sdd", 20*gib)
		rescan(w, "n1")
		waitUp(w, 2)
		waitLayout(w, after...)
		expect(w, "the databases' volumes", kept, databases())
	}
}

func TestAReplacementKeepsTheIDAndTheDatabaseVolume(t *testing.T) {
	databases := []string{"nvme0n1 db osd.0 10GiB", "nvme0n1 db osd.1 10GiB", "sdb block osd.0 20GiB"}
	flow := replacePulledDisk(settings{"metadataDevice": "nvme0n1"},
		append(slices.Clone(databases), "sdc block osd.1 20GiB"), append(slices.Clone(databases), "sdd block osd.1 20GiB"))
	t.Run("the Job is killed", func(t *testing.T) { sweep(t, killJob, 6, 10, flow) })
	t.Run("the operator is killed", func(t *testing.T) { sweep(t, killOperator, 5, 8, flow) })
}

func TestAPulledDiskOnLVMIsNamedThoughItsDatabaseStays(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		edit := onN1(w, encryptedWithDB, "sdb", "nvme0n1")
		w.Disks("n1").SetAttribute("sdb", "serial", "ZX81")
		c := w.Create(oneMon, edit)
		waitUp(w, 1)
		c.WaitReady()
		w.Sleep(time.Minute)
		w.Disks("n1").Remove("sdb")
		deleteOSDPods(w)
		rescan(w, "n1")
		w.Sleep(2 * time.Minute)
		mentions(w, c.WaitReason(osd.ReasonDown), "sdb on node n1 is missing (serial ZX81)", "corvid osd replace 0")
	})
}

func TestP25PlainOSDsRunOnAndNewOnesAreEncrypted(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, onN1(w, nil, "sdb"))
		waitUp(w, 1)
		c.WaitReady()
		pods := osdPods(c)
		w.Disks("n1").Add("sdc", 20*gib)
		own := settings{"encryptedDevice": "true"}
		c.Edit(func(s *cephv1.ClusterSpec) {
			s.Storage.Nodes[0].Devices = []cephv1.Device{{Name: "sdb", Config: own}, {Name: "sdc", Config: own}}
		})
		waitUp(w, 2)
		waitLayout(w, "sdb ceph_bluestore", "sdc block osd.1 20GiB encrypted")
		mentions(w, c.WaitReason(osd.ReasonNotEncrypted), "plain: osd.0.")
		expect(w, "the plain OSD's pod", pods["rook-ceph-osd-0"], osdPods(c)["rook-ceph-osd-0"])
	})
}

func TestRooksEncryptedOSDMovesToOurPodWithItsNextRestart(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, onN1(w, encryptedWithDB, "sdb", "nvme0n1"))
		uuids := waitUp(w, 1)
		c.WaitReady()
		w.Operator.Stop()
		asRookLeftIt(w, deployments(w)[0], "lvm")
		// An old Rook says nothing of encryption or of the database, and an earlier corvid has noted only the image.
		d := deployments(w)[0].DeepCopy()
		main := &d.Spec.Template.Spec.Containers[0]
		main.Env = slices.DeleteFunc(main.Env, func(v corev1.EnvVar) bool {
			return v.Name == osdpod.EnvEncrypted || v.Name == osdpod.EnvDB
		})
		delete(d.Labels, osdpod.LabelEncrypted)
		d.Annotations = settings{"corvid/inputs": daemon.Inputs{Image: main.Image}.Hash()}
		sim.Must(w.Kube.Deployments.Update(w.Ctx, d))
		w.Sleep(time.Minute)
		pods := osdPods(c)
		w.Operator.Start()
		w.Sleep(5 * time.Minute)
		expect(w, "pods after the takeover", pods, osdPods(c))

		c.Edit(func(s *cephv1.ClusterSpec) { s.PriorityClassNames = map[string]string{"osd": "high"} })
		w.Until("the pod is ours", func() bool { return deployments(w)[0].Spec.Template.Spec.PriorityClassName == "high" })
		w.Sleep(time.Minute)
		c.WaitReady()
		expect(w, "OSDs", uuids, waitUp(w, 1))
		layout := osdpod.LayoutOf(deployments(w)[0])
		expect(w, "LVM, encrypted, with a database", true, layout.LVM && layout.Encrypted && strings.Contains(layout.DB, "osd-db-"))
	})
}

func TestRooksEncryptedClaimIsFoundAgainAndGrows(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, encryptedSet)
		uuids := waitUp(w, 1)
		c.WaitReady()
		w.Operator.Stop()
		must(w, w.Kube.Deployments.Delete(w.Ctx, deployments(w)[0]))
		for _, record := range sim.Must(w.Kube.ConfigMaps.List(w.Ctx, sim.Namespace, settings{"app": osd.RecordApp})) {
			must(w, w.Kube.ConfigMaps.Delete(w.Ctx, record))
		}
		w.Sleep(time.Minute)
		node := w.Stack(string(dataClaim(w).UID))
		expect(w, "mappings of a stopped OSD", 0, len(node.Mapped()))
		for _, name := range []string{"corvid-data", "corvid-metadata", "corvid-wal"} {
			node.Write(name, 24, append([]byte("pvc_name=set-0"), make([]byte, 34)...))
		}
		w.Operator.Start()
		w.Until("it has a Deployment", func() bool { return len(deployments(w)) == 1 })
		expect(w, "OSDs", uuids, waitUp(w, 1))

		c.Edit(func(s *cephv1.ClusterSpec) {
			s.Storage.StorageClassDeviceSets[0].VolumeClaimTemplates[0].Spec.Resources.Requests = sized("30Gi")
		})
		w.Sleep(time.Minute)
		sim.Must(w.Kube.Claims.PatchStatus(w.Ctx, dataClaim(w), func(claim *corev1.PersistentVolumeClaim) {
			claim.Status.Capacity = claim.Spec.Resources.Requests
		}))
		w.Until("the OSD has grown", func() (grown bool) {
			w.Ceph().With(func(s *cephtest.State) { grown = s.Share(0).KiB == (30*gib-disk.LUKSHeaderSize)>>10 })
			return grown
		})
	})
}

func TestOnlySelectedDisksOfOtherClustersAreWiped(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		const theirs, theirOSD = "99999999-0000-4000-8000-000000000000", "88888888-0000-4000-8000-000000000000"
		edit, node := onN1(w, nil, "sdb", "sdc", "sdd", "sde", "sdf", "vdb"), w.Stack("n1")
		neighbour := w.CreateIn("neighbour", oneMon, func(s *cephv1.ClusterSpec) { s.DataDirHostPath = "/var/lib/neighbour" })
		neighbour.WaitReady()
		w.Until("its fsid shows", func() bool { return neighbour.Object().Status.Ceph.FSID != "" })
		for name, fsid := range (settings{"sdb": theirs, "vdb": theirs, "sde": neighbour.Object().Status.Ceph.FSID}) {
			node.WriteLabel(name, disk.Label{UUID: theirOSD, FSID: fsid, Role: disk.RoleData, Ready: true})
		}
		node.WriteFilesystem("sdf")
		for name, id := range (settings{"sdc": theirs, "sdd": theirOSD}) {
			for _, args := range [][]string{{"pvcreate"}, {"vgcreate", "ceph-" + id}, {
				"lvcreate", "--name", "osd-block-" + id, "--extents", "256", "--addtag", "ceph.osd_fsid=" + id, "--addtag", "ceph.osd_id=7",
				"--addtag", "ceph.cluster_fsid=" + theirs, "--addtag", "ceph.type=block", "ceph-" + id,
			}} {
				must(w, node.Stack().Change(w.Ctx, []string{name}, args[0], args[1:]...))
			}
		}
		must(w, node.Stack().Change(w.Ctx, []string{"sdd"}, "lvcreate", "--name", "home", "--extents", "9", "ceph-"+theirOSD))
		c := w.Create(oneMon, edit)
		waitProblem(c, "sdb", osd.CauseOtherCluster)
		waitProblem(c, "sdc", osd.CauseOtherCluster)
		untouched := unchanged(w, "n1", "sdd", "sde", "sdf", "vdb")

		c.Edit(func(s *cephv1.ClusterSpec) { s.CleanupPolicy.WipeDevicesFromOtherClusters = true })
		waitUp(w, 2)
		w.Sleep(5 * time.Minute)
		untouched()
		mentions(w, waitProblem(c, "sde", osd.CauseOtherCluster), "namespace neighbour")
		expect(w, "volumes on the disk that is not only theirs", 2, len(node.Holders("sdd")))
	})
}

func TestCleanupClosesAndRemovesEveryVolume(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, onN1(w, encryptedWithDB, "sdb", "sdc", "nvme0n1"))
		waitUp(w, 2)
		annotateOSD(w, 1, osdremoval.RemoveAnnotation, osdremoval.Confirmation(1))
		waitLayout(w, "nvme0n1 db osd.0 10GiB encrypted", "sdb block osd.0 20GiB encrypted", "sdc LVM2_member")
		c.Edit(func(s *cephv1.ClusterSpec) { s.CleanupPolicy.Confirmation = cephv1.DestroyDataConfirmation })
		c.Delete()
		waitLayout(w)
		expect(w, "mappings", 0, len(w.Stack("n1").Mapped()))
	})
}

func TestNothingIsWipedWhileANeighbourShowsNoFSID(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		const theirs = "99999999-0000-4000-8000-000000000000"
		edit := onN1(w, nil, "sdb")
		w.Stack("n1").WriteLabel("sdb", disk.Label{UUID: theirs, FSID: theirs, Role: disk.RoleData, Ready: true})
		c := w.Create(oneMon, edit)
		c.WaitReady()
		untouched := unchanged(w, "n1", "sdb")
		neighbour := w.CreateIn("neighbour", oneMon) // it cannot start in the same dataDirHostPath
		w.Sleep(10 * time.Second)
		c.Edit(func(s *cephv1.ClusterSpec) { s.CleanupPolicy.WipeDevicesFromOtherClusters = true })
		w.Sleep(2 * time.Minute)
		untouched()
		mentions(w, waitProblem(c, "sdb", osd.CauseOtherCluster), "namespace neighbour")
		neighbour.Delete()
		waitUp(w, 1)
	})
}

func TestAnEntryThatIsPassedOverYieldsNoPlainOSD(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.Disks("n1").Add("sdb", 20*gib)
		w.Disks("n1").SetUdev("sdb", "S:disk/by-id/wwn-1\n")
		c := w.Create(oneMon, func(s *cephv1.ClusterSpec) {
			devices := []cephv1.Device{{Name: "sdb"}, {Name: "/dev/disk/by-id/wwn-1", Config: settings{"encryptedDevice": "true"}}}
			s.Storage.UseAllNodes, s.Storage.DeviceFilter = true, "^sd"
			s.Storage.Nodes = []cephv1.StorageNode{{Name: "n1", Selection: cephv1.Selection{Devices: devices}}}
		})
		mentions(w, waitProblem(c, "sdb", osd.CauseUnsupported), "useAllNodes")
		c.Edit(func(s *cephv1.ClusterSpec) { s.Storage.UseAllNodes, s.Storage.DeviceFilter = false, "" })
		waitLayout(w, "sdb block osd.0 20GiB encrypted")
	})
}

func TestALostLockboxUserIsMadeAgain(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, onN1(w, settings{"encryptedDevice": "true"}, "sdb"))
		lockbox := ceph.LockboxEntity(waitUp(w, 1)[0])
		c.WaitReady()
		w.Sleep(time.Minute)
		w.Ceph().With(func(s *cephtest.State) { delete(s.Users, lockbox) })
		deleteOSDPods(w)
		w.Until("the user is back", func() (back bool) {
			w.Ceph().With(func(s *cephtest.State) { _, back = s.Users[lockbox] })
			return back
		})
		waitUp(w, 1)
	})
}

func TestRooksPodIsNotRestartedWithoutItsPassphrase(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, onN1(w, settings{"encryptedDevice": "true"}, "sdb"))
		uuid := waitUp(w, 1)[0]
		c.WaitReady()
		w.Operator.Stop()
		d := deployments(w)[0].DeepCopy()
		d.Labels[osdpod.LabelStore] = "bluestore-rdr"
		asRookLeftIt(w, d, "lvm")
		w.Sleep(time.Minute)
		w.Operator.Start()
		w.Sleep(time.Minute)
		pods := osdPods(c)
		w.Ceph().With(func(s *cephtest.State) { delete(s.ConfigKeys, osdkey.MonKey(uuid)) })
		annotateOSD(w, 0, "corvid/restart", "now")
		w.Sleep(2 * time.Minute)
		expect(w, "pods", pods, osdPods(c))
		mentions(w, cephv1.FindCondition(c.Object().Status.Conditions, "Rollout").Message, "lost its passphrase")
	})
}
