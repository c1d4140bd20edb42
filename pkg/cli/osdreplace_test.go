package cli

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osdremoval"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// sharedDiskOfN1 has osd.3 and osd.4 on one disk, beside a blank one.
func sharedDiskOfN1(osdUUID string) *corev1.ConfigMap {
	volume := func(name, uuid string, id int) disk.Disk {
		label := &disk.Label{UUID: uuid, ID: id, Role: disk.RoleData, Ready: true}
		return disk.Disk{Name: name, LV: &disk.LogicalVolume{On: []string{"sdb"}}, Content: disk.Content{Signature: "x", Label: label}}
	}
	record := &corev1.ConfigMap{ObjectMeta: named("corvid-osd-node-n1")}
	record.Labels = map[string]string{"app": osd.RecordApp}
	sim.Must(0, osdjob.Put(record, "record", map[string]string{"host": "n1"}))
	sim.Must(0, osdjob.Put(record, osdjob.ReportKey, osdjob.Report{Disks: []disk.Disk{
		{Name: "sdb", Model: "ST16000", Serial: "35000c5", PrintedSerial: "ZL2A", Size: 1 << 40, Content: disk.Content{Signature: "x"}},
		{Name: "sdc", Serial: "NEW1", Size: 1 << 40}, volume("vg/a", osdUUID, 3), volume("vg/b", "other", 4),
	}}))
	return record
}

func TestOSDReplaceNamesTheDiskAndCanBeRunAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		old := uuid.NewString()
		r := newRig(t, clusterSaying(osdremoval.Condition, "ReadyForSwap", "osd.3 is destroyed"), osdOnN1(3, old), sharedDiskOfN1(old),
			&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "n1"}})
		deployments := r.core.AppsV1().Deployments(testNamespace)
		notes := func() map[string]string {
			return sim.Must(deployments.Get(t.Context(), "rook-ceph-osd-3", metav1.GetOptions{})).Annotations
		}
		store := func(removals osdremoval.Removals) {
			// The fake gives no resourceVersion, so a record can only be made anew.
			sim.Must(0, r.Kube.ConfigMaps.DeleteNamed(t.Context(), testNamespace, osdremoval.Record.Name))
			stored := sim.Must(osdremoval.Record.LoadLive(t.Context(), r.Kube, testNamespace))
			stored.Value = removals
			sim.Must(0, stored.Save(t.Context()))
		}
		r.run("osd", "replace", "9").want(t, 1, "has no Deployment")
		r.run("osd", "replace", "3").want(t, 1, "/dev/sdb (model ST16000, serial ZL2A, 1.0 TiB)", "also holds osd.4", "not confirmed")
		if writes := r.writes(); len(writes) > 0 {
			t.Fatalf("wrote %v without consent", writes)
		}
		r.run("osd", "replace", "3", "--yes", "--no-wait").want(t, 0, "has been asked for")
		r.run("osd", "replace", "3", "--lost").want(t, 1, "give up the copies", "not confirmed")
		if notes()[osdremoval.ReplaceAnnotation] != "yes-really-replace-osd-3" || notes()[osdremoval.LostAnnotation] != "" {
			t.Fatalf("the request is %v", notes())
		}

		store(osdremoval.Removals{old: {ID: 3, UUID: old, Goal: osdremoval.Replace, Phase: osdremoval.Destroyed}})
		r.run("osd", "replace", "3", "--timeout=1m").want(t, 1, "You can change the disk of osd.3 now: /dev/sdb",
			"does not select /dev/sdc")
		if node := sim.Must(r.core.CoreV1().Nodes().Get(t.Context(), "n1",
			metav1.GetOptions{})); node.Annotations[osd.AnnotationRescan] == "" {
			t.Error("nothing looks for the new disk")
		}

		successor := osdOnN1(3, uuid.NewString())
		successor.Annotations = map[string]string{osdremoval.ReplacedAnnotation: "noon"}
		sim.Must(deployments.Update(t.Context(), successor, metav1.UpdateOptions{}))
		time.AfterFunc(time.Minute, func() { store(osdremoval.Removals{}) })
		r.run("osd", "replace", "3", "--yes").want(t, 0, "has been replaced")

		sim.Must(deployments.Update(t.Context(), successor, metav1.UpdateOptions{}))
		r.run("osd", "replace", "3", "--yes").want(t, 0, "on its new disk since noon")
		if len(notes()) > 0 {
			t.Errorf("the new OSD has %v", notes())
		}
	})
}

func TestTheExportHoldsWhatOnlyTheMonsAndRooksPodsHave(t *testing.T) {
	cluster, target := cephtest.Running(t, cephtest.Shape{Hosts: 1, OSDsPerHost: 1})
	cluster.With(func(s *cephtest.State) { s.ConfigKeys[osdkey.MonKey("u1")] = "opens u1" })
	object, rooks := readyCluster(), osdOnN1(3, uuid.NewString()) // it lacks what corvid would need to build it
	object.Spec.Storage.Config = map[string]string{"encryptedDevice": "true"}
	endpoints := identity.Endpoints{Mons: map[string]string{"a": "192.0.2.1:6789"}}
	r := newRig(t, object, rooks, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: testNamespace}},
		sim.Must(identity.NewCredentials(testFSID, ceph.AES)).Secret(testNamespace), endpoints.ConfigMap(testNamespace))
	file := filepath.Join(t.TempDir(), "identity")
	r.run("identity", "export", "-f", file).want(t, 1, "no mon is running", "--skip-mons")
	if _, err := os.Stat(file); err == nil {
		t.Error("an export without the passphrases was written")
	}
	r.run("identity", "export", "-f", file, "--skip-mons").want(t, 0, "left out")
	r.DialCeph = func(ctx context.Context) (ceph.Conn, error) { return cluster.Dial(ctx, target) }
	if said := r.run("identity", "export", "-f", file); said.code != 0 || strings.Contains(said.out+said.errOut, "opens u1") {
		t.Fatalf("got %+v", said)
	}

	fresh := newRig(t)
	importInto(t, fresh, file)
	secret := sim.Must(fresh.core.CoreV1().Secrets(testNamespace).Get(t.Context(), osdkey.ExportedSecret, metav1.GetOptions{}))
	back := sim.Must(fresh.core.AppsV1().Deployments(testNamespace).List(t.Context(), metav1.ListOptions{})).Items
	if string(secret.Data["u1"]) != "opens u1" || len(back) != 1 || osdremoval.UUIDOf(&back[0]) != osdremoval.UUIDOf(rooks) {
		t.Errorf("got the passphrases %v and the Deployments %v", secret.Data, back)
	}
}

func TestTheExportNeedsTheMonsThoughOnlyAKeyringTellsOfEncryption(t *testing.T) {
	keyring := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: testNamespace, Name: "keyring", Labels: map[string]string{"app": "rook-ceph-osd"}},
		Data:       map[string][]byte{cephpod.LockboxFile: []byte("a key")},
	}
	endpoints := identity.Endpoints{Mons: map[string]string{"a": "192.0.2.1:6789"}}
	r := newRig(t, readyCluster(), keyring, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: testNamespace}},
		sim.Must(identity.NewCredentials(testFSID, ceph.AES)).Secret(testNamespace), endpoints.ConfigMap(testNamespace))
	r.run("identity", "export", "-f", filepath.Join(t.TempDir(), "identity")).want(t, 1, "no mon is running", "--skip-mons")
}
