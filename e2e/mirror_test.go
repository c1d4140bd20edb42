package e2e

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const mirroredStorage = `
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {name: blocks}
spec: {replicated: {size: 1}, statusCheck: {mirror: {interval: 15s}}}
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPoolRadosNamespace
metadata: {name: %s}
spec: {blockPoolName: blocks, mirroring: {mode: image, remoteNamespace: %s, snapshotSchedules: [{interval: 60m}]}}
`

// mirrorSite is one of two clusters, each with a kube context of its name.
type mirrorSite struct {
	*harness.Cluster
	lab              *harness.Lab
	name, kubeconfig string
}

func newMirrorSites(lab *harness.Lab) (east, west mirrorSite) {
	config, err := clientcmd.LoadFromFile(lab.Kubeconfig())
	lab.Must(err)
	lab.Must(clientcmd.ResolveLocalPaths(config))
	kubeconfig := filepath.Join(lab.T.TempDir(), "kubeconfig")
	site := func(name, suffix string) mirrorSite {
		c := lab.Cluster(harness.Small)
		c.Namespace += suffix
		c.Spec.Monitoring.MetricsDisabled = true
		c.Spec.CephConfig["global"]["rbd_mirror_pool_replayers_refresh_interval"] = "5"
		c.Spec.CephConfig["global"]["rbd_mirror_image_state_check_interval"] = "5"
		// A frozen daemon stands for one that is cut off, and must not be restarted.
		c.Spec.HealthCheck.LivenessProbe = map[string]cephv1.ProbeSpec{"mon": {Disabled: true}, "osd": {Disabled: true}}
		c.Create()
		config.Contexts[name] = config.Contexts[config.CurrentContext].DeepCopy()
		config.Contexts[name].Namespace = c.Namespace
		return mirrorSite{c, lab, name, kubeconfig}
	}
	east, west = site("east", ""), site("west", "-b")
	lab.Must(clientcmd.WriteToFile(*config, kubeconfig))
	return east, west
}

func (s mirrorSite) kubectl(input string, args ...string) string {
	cmd := s.lab.KubectlCommand(append([]string{"--namespace", s.Namespace}, args...)...)
	cmd.Stdin = strings.NewReader(input)
	return s.lab.Output(cmd)
}

func (s mirrorSite) patchPool(spec string) {
	s.kubectl("", "patch", "cephblockpool", "blocks", "--type=merge", "-p", `{"spec":`+spec+`}`)
}

func (s mirrorSite) mirrorCommand(args string) *exec.Cmd {
	common := []string{"--kubeconfig", s.kubeconfig, "--context", s.name, "mirror"}
	return exec.CommandContext(s.lab.Ctx, s.lab.CLICommand().Path, append(common, strings.Fields(args)...)...)
}

// mirror runs corvid mirror, which must succeed or fail as given, and say these things.
func (s mirrorSite) mirror(args string, succeeds bool, says ...string) {
	s.lab.T.Helper()
	output, err := s.mirrorCommand(args).CombinedOutput()
	s.lab.Logf("%s: corvid mirror %s\n%s", s.name, args, output)
	if (err == nil) != succeeds {
		s.lab.T.Fatalf("it ended with: %v", err)
	}
	for _, text := range says {
		if !bytes.Contains(output, []byte(text)) {
			s.lab.T.Errorf("it does not say %q", text)
		}
	}
}

func (s mirrorSite) awaitPool(what string, holds func(cephv1.BlockPoolStatus) bool) {
	s.lab.T.Helper()
	s.lab.Eventually(s.name+": "+what, 4*time.Minute, func() error {
		pool, err := s.lab.Corvid.CephV1().CephBlockPools(s.Namespace).Get(s.lab.Ctx, "blocks", metav1.GetOptions{})
		if err != nil || pool.Status.ObservedGeneration == pool.Generation && pool.Status.Phase == cephv1.PhaseReady && holds(pool.Status) {
			return err
		}
		status, err := json.Marshal(pool.Status)
		return errors.Join(fmt.Errorf("the status is %s", status), err)
	})
}

func (s mirrorSite) awaitWarning(reason string) {
	s.lab.T.Helper()
	s.awaitPool("the pool warns of "+reason, func(status cephv1.BlockPoolStatus) bool {
		return slices.ContainsFunc(status.Warnings, func(w cephv1.Warning) bool { return w.Reason == reason })
	})
}

func (s mirrorSite) awaitInStep() {
	s.lab.T.Helper()
	s.awaitPool("the lag is known", func(status cephv1.BlockPoolStatus) bool {
		lag := status.MirroringLag
		mirroring := cephv1.FindCondition(status.Conditions, "Mirroring")
		return mirroring != nil && mirroring.Status == "True" && lag != nil && lag.Worst == "disk" && lag.Unknown == 0 && lag.Seconds > 0
	})
}

// write fills an image with new bytes, which rbd itself cannot do, and returns them.
func (s mirrorSite) write(image string) []byte {
	data := make([]byte, 8<<20)
	_, err := rand.Read(data)
	s.lab.Must(errors.Join(err, os.WriteFile(filepath.Join(s.ClientDir(), "new"), data, 0o600)))
	s.Tool("python3", "-c", `import sys, rados, rbd
pool, *namespace, name = sys.argv[1].split("/")
with rados.Rados(conffile="/tmp/ceph.conf") as cluster, cluster.open_ioctx(pool) as io:
    io.set_namespace("".join(namespace))
    with rbd.Image(io, name) as image:
        image.write(open("/tmp/new", "rb").read(), 0)`, image)
	return data
}

func (s mirrorSite) read(image string) []byte {
	file := "export-" + rand.Text()
	s.Tool("rbd", "export", "--no-progress", image, file)
	data, err := os.ReadFile(filepath.Join(s.ClientDir(), file))
	s.lab.Must(err)
	return data
}

func (s mirrorSite) holds(image string, want []byte) {
	s.lab.T.Helper()
	if !bytes.Equal(s.read(image), want) {
		s.lab.T.Errorf("%s's %s differs from what was written", s.name, image)
	}
}

func (s mirrorSite) awaitCopy(image string) {
	s.lab.T.Helper()
	s.lab.Eventually(s.name+" follows "+image, 4*time.Minute, func() error {
		time.Sleep(3 * time.Second) // each look costs a process
		status, err := s.TryTool("rbd", "mirror", "image", "status", image, "--format=json")
		var report struct{ State, Description string }
		if err != nil || json.Unmarshal([]byte(status), &report) != nil || report.State != "up+replaying" ||
			!strings.Contains(report.Description, "local_snapshot_timestamp") {
			return errors.Join(errors.New(status), err)
		}
		return nil
	})
}

// copyTo writes the image anew, takes a snapshot, and returns the bytes once the other site has all of them.
func (s mirrorSite) copyTo(other mirrorSite) []byte {
	data := s.write("blocks/disk")
	s.Tool("rbd", "mirror", "image", "snapshot", "blocks/disk")
	s.lab.Eventually(other.name+" has the snapshot", 3*time.Minute, func() error {
		if time.Sleep(3 * time.Second); !bytes.Equal(other.read("blocks/disk"), data) {
			return errors.New("its image differs")
		}
		if snapshots := other.Tool("rbd", "snap", "ls", "--all", "blocks/disk"); strings.Contains(snapshots, "% copied") {
			return fmt.Errorf("its snapshots are:\n%s", snapshots)
		}
		return nil
	})
	return data
}

func (s mirrorSite) signalDaemons(signal syscall.Signal) {
	for _, pod := range s.Pods("app in (rook-ceph-mon, rook-ceph-osd, rook-ceph-rbd-mirror)") {
		s.lab.Signal(pod, signal)
	}
}

func TestRBDMirroringBetweenTwoSites(t *testing.T) {
	lab := harness.New(t, harness.Options{ExtraNamespaces: []string{"b"}, Budget: 25 * time.Minute})
	east, west := newMirrorSites(lab)
	for _, site := range []mirrorSite{east, west} {
		site.WaitFor(site.name+" is Ready", 8*time.Minute, func(s cephv1.ClusterStatus) bool { return s.Phase == cephv1.PhaseReady })
	}
	east.kubectl(fmt.Sprintf(mirroredStorage, "here", "there"), "apply", "-f", "-")
	west.kubectl(fmt.Sprintf(mirroredStorage, "there", "here"), "apply", "-f", "-")

	east.kubectl("", "create", "secret", "generic", "typo", "--from-literal=token=not-a-token")
	east.patchPool(`{"mirroring":{"enabled":true,"mode":"image","peers":{"secretNames":["typo"]}}}`)
	east.awaitWarning("BadPeerToken")
	east.patchPool(`{"mirroring":{"peers":null}}`)
	east.mirror("peer blocks --peer-context west --interval 1d", true, "mirrored both ways")
	if mapping := west.kubectl("", "get", "configmap", "rook-ceph-csi-mapping-config", "-o",
		"jsonpath={.data.*}"); !strings.Contains(mapping,
		fmt.Sprintf(`{%q:%q}`, east.Namespace, west.Namespace)) {
		t.Errorf("ceph-csi's mapping is %s", mapping)
	}
	east.kubectl("", "wait", "cephblockpoolradosnamespace/here", "--for=condition=Mirroring", "--timeout=2m")
	for _, image := range []string{"blocks/disk", "blocks/here/disk"} {
		east.Tool("rbd", "create", "--size=8M", image)
		east.write(image)
		east.Tool("rbd", "mirror", "image", "enable", image, "snapshot")
	}
	west.awaitCopy("blocks/disk")
	west.awaitCopy("blocks/there/disk")
	east.awaitInStep()
	east.mirror("status", true, "here/disk", "primary", "up+replaying")
	if lag, err := lab.OperatorMetric(`corvid_mirror_lag_seconds{cluster="` + east.Namespace + `"`); lag <= 0 {
		t.Errorf("the metric is %v: %v", lag, err)
	}

	plannedSwitches(east, west)
	disasterAndReturn(east, west)
	rotatePeerKey(west, east)
	endMirroring(east, west)
}

func plannedSwitches(east, west mirrorSite) {
	west.mirror("promote blocks", false, "primary at the other site")
	client := east.ToolCommand(east.lab.Ctx, "rbd", "watch", "blocks/disk")
	enter, err := client.StdinPipe()
	east.lab.Must(err)
	east.lab.Must(client.Start())
	east.mirror("demote blocks", false, "nothing was demoted", "disk are in use")
	east.lab.Must(enter.Close())
	east.lab.Must(client.Wait())

	disk, tenant := east.write("blocks/disk"), east.write("blocks/here/disk")
	east.mirror("demote blocks", true, "Demoted 2 of 2")
	west.mirror("promote blocks", true, "Promoted 2 of 2")
	// Ceph by itself would let this through, until east's daemon has heard of the promotion.
	east.mirror("promote blocks", false, "primary at the other site")
	west.holds("blocks/disk", disk)
	west.holds("blocks/there/disk", tenant)

	disk, tenant = west.write("blocks/disk"), west.write("blocks/there/disk")
	west.mirror("demote blocks", true, "Demoted 2 of 2")
	east.mirror("promote blocks", true, "Promoted 2 of 2")
	east.holds("blocks/disk", disk)
	east.holds("blocks/here/disk", tenant)
}

func disasterAndReturn(east, west mirrorSite) {
	last := east.copyTo(west)
	east.write("blocks/disk")
	east.signalDaemons(syscall.SIGSTOP)
	defer east.signalDaemons(syscall.SIGCONT)
	west.mirror("promote blocks", false, "pass --force")
	west.awaitWarning("PeerUnreachable")
	west.mirror("promote blocks --force --yes", true, "Promoted 2 of 2")
	west.holds("blocks/disk", last)
	latest := west.write("blocks/disk")
	west.Tool("rbd", "mirror", "image", "snapshot", "blocks/disk")

	east.signalDaemons(syscall.SIGCONT)
	east.awaitWarning("TwoPrimaries")
	east.mirror("demote blocks", false, "pass --resync")
	east.mirror("demote blocks --resync --yes", true, "of 2 of 2")
	east.awaitCopy("blocks/disk")
	east.awaitCopy("blocks/here/disk")
	east.holds("blocks/disk", latest)
	west.mirror("status blocks", true)
}

// rotatePeerKey leaves the follower's Secret with a token that no longer works.
func rotatePeerKey(primary, follower mirrorSite) {
	primary.Edit(func(spec *cephv1.ClusterSpec) {
		spec.Security.Cephx.RBDMirrorPeer = cephv1.CephxSpec{KeyRotationPolicy: cephv1.KeyGenerationPolicy, KeyGeneration: 2}
	})
	primary.awaitPool("the token has the new key", func(s cephv1.BlockPoolStatus) bool { return s.Cephx.PeerToken.KeyGeneration == 2 })
	primary.lab.Output(primary.lab.CLICommand("--namespace", follower.Namespace, "restart", "rbd-mirror.a"))
	primary.copyTo(follower)
	follower.awaitInStep()
}

func endMirroring(east, west mirrorSite) {
	west.patchPool(`{"mirroring":null}`)
	west.awaitWarning("MirroringKept")
	for _, image := range []string{"blocks/disk", "blocks/there/disk"} {
		west.Tool("rbd", "rm", "--no-progress", image)
	}
	east.lab.Eventually("east drops its copies", 2*time.Minute, func() error {
		time.Sleep(3 * time.Second)
		if images := east.Tool("rbd", "ls", "blocks") + east.Tool("rbd", "ls", "blocks/here"); images != "" {
			return fmt.Errorf("it has %s", images)
		}
		return nil
	})
	east.patchPool(`{"mirroring":null}`)
	for _, site := range []mirrorSite{east, west} {
		site.kubectl("", "delete", "cephblockpoolradosnamespace", "--all", "--timeout=3m")
		site.kubectl("", "delete", "cephrbdmirror", "--all", "--timeout=1m")
	}
	for _, site := range []mirrorSite{east, west} {
		site.awaitPool("mirroring is off", func(s cephv1.BlockPoolStatus) bool { return s.MirroringInfo == nil })
		left := site.Tool("rbd", "mirror", "pool", "info", "blocks") + site.Ceph("config-key", "ls") + site.Ceph("auth", "ls")
		if !strings.HasPrefix(left, "Mode: disabled") || strings.Contains(left, "rbd/mirror/peer/") ||
			strings.Contains(left, "corvid/v1/mirroring") || strings.Contains(left, "client.rbd-mirror.a") {
			site.lab.T.Errorf("%s has something of mirroring left", site.name)
		}
	}
}
