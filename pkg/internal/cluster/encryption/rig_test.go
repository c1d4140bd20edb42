package encryption_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sirupsen/logrus"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/passphrase"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev/blocktest"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// subject is osd.0, which has a data and a database claim.
type subject struct {
	sim.Cluster
	claim, claimUID string
}

func inSecrets(*cephv1.ClusterSpec) {}

func start(w *sim.World, edits ...func(*cephv1.ClusterSpec)) subject {
	s := subject{Cluster: w.Create(append(edits, func(spec *cephv1.ClusterSpec) {
		set := cephv1.StorageClassDeviceSet{Name: "set", Count: 1, Encrypted: true}
		for _, role := range []string{"data", "metadata"} {
			var template cephv1.VolumeClaimTemplate
			template.Metadata.Name = role
			template.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("10Gi")}
			set.VolumeClaimTemplates = append(set.VolumeClaimTemplates, template)
		}
		spec.Mon.Count, spec.Storage.StorageClassDeviceSets = 1, []cephv1.StorageClassDeviceSet{set}
		spec.CephConfig = map[string]map[string]string{"global": {"osd_pool_default_size": "1"}}
	})...)}
	s.waitUp()
	s.WaitReady()
	s.claim = passphrase.ClaimOf(s.deployment())
	claim, _, err := w.Kube.Claims.Live(w.Ctx, s.Namespace, s.claim)
	s.claimUID = string(sim.Must(claim, err).UID)
	return s
}

func (s subject) deployment() *appsv1.Deployment {
	d, _, err := s.Kube.Deployments.Live(s.Ctx, s.Namespace, "rook-ceph-osd-0")
	return sim.Must(d, err)
}

func (s subject) waitUp() {
	s.Until("osd.0 is up", func() (up bool) {
		s.Ceph().With(func(state *cephtest.State) { up = state.OSDMap.OSDs[0] != nil && state.OSDMap.OSDs[0].Up })
		return up
	})
}

func (s subject) pod() string { return s.Pods()["rook-ceph-osd-0"] }

// stored returns the entries of either store, by name.
func (s subject) stored() map[string]string {
	entries := map[string]string{}
	maps.Copy(entries, s.KeyStore().Entries())
	for _, secret := range sim.Must(s.Kube.Secrets.ListLive(s.Ctx, s.Namespace, nil)) {
		if strings.HasPrefix(secret.Name, osdkey.Prefix) {
			entries[secret.Name] = string(secret.Data["dmcrypt-key"])
		}
	}
	return entries
}

func (s subject) current() string { return s.stored()[osdkey.Current.Entry(s.claim)] }

func (s subject) devices() []string {
	return []string{s.Disks(s.claimUID).Path(osdjob.ClaimData), s.Disks(s.claimUID).Path(osdjob.ClaimDB)}
}

// slots returns the sorted passphrases of each device.
func (s subject) slots() (all [][]string) {
	for _, path := range s.devices() {
		all = append(all, slices.Sorted(maps.Values(sim.Must(blocktest.Slots(path)))))
	}
	return all
}

func (s subject) checkOpens(when string) {
	for _, slots := range s.slots() {
		if !slices.Contains(slots, s.current()) {
			s.T.Errorf("after %s, the stored passphrase does not open a device", when)
		}
	}
}

func (s subject) checkSlots(want ...string) {
	s.T.Helper()
	slices.Sort(want)
	for _, slots := range s.slots() {
		if !slices.Equal(slots, want) {
			s.T.Errorf("a device has the passphrases %q, want %q", slots, want)
		}
	}
}

// rotating has rotations due one minute after the world began, and every five minutes from then.
func rotating(spec *cephv1.ClusterSpec) {
	spec.Security.KeyRotation = cephv1.KeyRotationSpec{Enabled: true, Schedule: "1-59/5 * * * *"}
}

// awaitRotation returns the new passphrase once nothing else is left of the rotation.
func (s subject) awaitRotation(old string) string {
	s.T.Helper()
	s.Until("the passphrase is rotated", func() bool {
		jobs := sim.Must(s.Kube.Jobs.ListLive(s.Ctx, s.Namespace, map[string]string{"app": osdkey.RotationApp}))
		return s.current() != old && len(s.stored()) == 1 && len(jobs) == 0
	})
	return s.current()
}

func (s subject) says(reason pass.Reason, parts ...string) {
	s.T.Helper()
	message := s.WaitReason(reason)
	for _, part := range parts {
		if !strings.Contains(message, part) {
			s.T.Errorf("%q does not mention %q", message, part)
		}
	}
}

func (s subject) askRestart() {
	sim.Must(s.Kube.Deployments.PatchAnyVersion(s.Ctx, s.deployment(), func(d *appsv1.Deployment) {
		d.Annotations["corvid/restart"] = time.Now().String()
	}))
}

// logs gathers all that is logged, at any level.
type logs struct {
	sync.Mutex
	text strings.Builder
}

func gatherLogs(w *sim.World) *logs {
	l, level, hooks := &logs{}, logrus.GetLevel(), logrus.StandardLogger().ReplaceHooks(logrus.LevelHooks{})
	logrus.StandardLogger().ReplaceHooks(maps.Clone(hooks))
	logrus.AddHook(l)
	logrus.SetLevel(logrus.TraceLevel)
	w.T.Cleanup(func() {
		logrus.SetLevel(level)
		logrus.StandardLogger().ReplaceHooks(hooks)
	})
	return l
}

func (*logs) Levels() []logrus.Level { return logrus.AllLevels }

func (l *logs) Fire(entry *logrus.Entry) error {
	l.Lock()
	defer l.Unlock()
	_, err := fmt.Fprintln(&l.text, entry.Message, entry.Data)
	return err
}

// shown returns the text of every version of every object, status and Events among them, of the log and of programs' arguments.
func (s subject) shown(l *logs, secretsToo bool) string {
	l.Lock()
	defer l.Unlock()
	var all strings.Builder
	all.WriteString(l.text.String())
	for _, name := range append(s.Objects(s.Namespace), "jobs/"+osdkey.RotationApp+"-0") {
		for _, saved := range s.Versions(s.Namespace, name) {
			if secret, isSecret := saved.Object().(*corev1.Secret); !isSecret {
				all.Write(sim.Must(json.Marshal(saved.Object())))
			} else if secretsToo {
				fmt.Fprintf(&all, "%s", secret.Data)
			}
		}
	}
	all.Write(sim.Must(json.Marshal(sim.Must(s.Kube.Core.CoreV1().Events(s.Namespace).List(s.Ctx, metav1.ListOptions{})))))
	for _, command := range s.Stack(s.claimUID).Commands() {
		fmt.Fprintln(&all, command.Args)
	}
	return all.String()
}
