package storage_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// constraints is the part of an OpenShift SecurityContextConstraints that could refuse one of corvid's pods.
type constraints struct {
	Groups, Users, SeccompProfiles, Volumes                  []string
	AllowedCapabilities                                      []corev1.Capability
	AllowPrivilegedContainer, AllowHostNetwork, AllowHostPID bool
	AllowHostDirVolumePlugin, AllowHostPorts                 bool
	RunAsUser                                                struct{ Type string }
}

// faults lists what the constraints refuse in a pod, and where the pod is less hardened than it could be.
func (c constraints) faults(pod *corev1.Pod) (found []string) {
	spec := pod.Spec
	check := func(holds bool, format string, args ...any) {
		if !holds {
			found = append(found, pod.Labels[kube.LabelApp]+": "+fmt.Sprintf(format, args...))
		}
	}
	check(slices.Contains(c.Groups, "system:serviceaccounts:"+pod.Namespace) ||
		slices.Contains(c.Users, "system:serviceaccount:"+pod.Namespace+":"+spec.ServiceAccountName), "its account has no constraints")
	check(spec.SecurityContext != nil && spec.SecurityContext.SeccompProfile.Type == corev1.SeccompProfileTypeRuntimeDefault &&
		slices.Contains(c.SeccompProfiles, "runtime/default"), "no seccomp profile")
	check((!spec.HostNetwork || c.AllowHostNetwork && c.AllowHostPorts) && (!spec.HostPID || c.AllowHostPID), "the host's namespaces")
	usesAPI := slices.ContainsFunc([]string{"rook-ceph-mgr", "rook-ceph-osd-prepare", "rook-discover", "csi-"}, func(app string) bool {
		return strings.HasPrefix(pod.Labels[kube.LabelApp], app)
	})
	check(usesAPI || spec.AutomountServiceAccountToken != nil && !*spec.AutomountServiceAccountToken, "a token")
	for _, volume := range spec.Volumes {
		for kind := range sim.Must(runtime.DefaultUnstructuredConverter.ToUnstructured(&volume.VolumeSource)) {
			check(slices.Contains(c.Volumes, kind) && (kind != "hostPath" || c.AllowHostDirVolumePlugin), "a volume of kind %s", kind)
		}
	}
	for _, container := range slices.Concat(spec.InitContainers, spec.Containers) {
		security := container.SecurityContext
		// The operator's image has a user of its own.
		check(security.RunAsUser != nil && c.RunAsUser.Type == "RunAsAny", "%s names no user", container.Name)
		keptFromGaining := security.AllowPrivilegeEscalation != nil && !*security.AllowPrivilegeEscalation
		if security.Privileged != nil && *security.Privileged {
			check(c.AllowPrivilegedContainer && !keptFromGaining, "%s is privileged, which would be refused", container.Name)
			continue
		}
		check(keptFromGaining, "%s may gain privileges", container.Name)
		check(slices.Contains(security.Capabilities.Drop, "ALL"), "%s keeps the default capabilities", container.Name)
		for _, capability := range security.Capabilities.Add {
			check(slices.Contains(c.AllowedCapabilities, capability), "%s has %s", container.Name, capability)
		}
	}
	return found
}

func TestEveryPodIsHardenedAndWithinOpenShiftsConstraints(t *testing.T) {
	var allowed constraints
	if err := yaml.Unmarshal(sim.Must(os.ReadFile("../../../manifests/openshift.yaml")), &allowed); err != nil {
		t.Fatal(err)
	}
	sim.Run(t, func(w *sim.World) {
		var mu sync.Mutex
		var faults, apps []string
		w.AdmitPods(func(pod *corev1.Pod) error {
			mu.Lock()
			defer mu.Unlock()
			faults, apps = append(faults, allowed.faults(pod)...), append(apps, pod.Labels[kube.LabelApp])
			return nil
		})
		w.SetSettings(map[string]string{"ROOK_CSI_DISABLE_DRIVER": "false", "ROOK_ENABLE_DISCOVERY_DAEMON": "true"})
		start(w, func(s *cephv1.ClusterSpec) {
			s.LogCollector.Enabled, s.CrashCollector.Disable, s.Monitoring.MetricsDisabled = true, false, false
		})
		sim.Must(w.Kube.StorageClasses.Create(w.Ctx, &storagev1.StorageClass{
			ObjectMeta: metav1.ObjectMeta{Name: "block"}, Provisioner: "rook-ceph.rbd.csi.ceph.com",
			Parameters: map[string]string{"clusterID": sim.Namespace},
		}))
		createFilesystem(w).ready()
		createStore(w).ready()
		createNFS(w, 1).ready()
		createRBDMirror(w, "mirror").ready()
		w.Sleep(30 * time.Second)
		mu.Lock()
		defer mu.Unlock()
		expect(w, "faults", slices.Compact(slices.Sorted(slices.Values(faults))), nil)
		for _, app := range []string{
			"rook-ceph-mon-canary", "rook-ceph-mgr", "rook-ceph-osd-prepare", "rook-ceph-osd", "rook-ceph-mds", "rook-ceph-rgw",
			"rook-ceph-nfs", "rook-ceph-exporter", "rook-ceph-crashcollector", "rook-discover", "csi-rbdplugin",
			"csi-rbdplugin-provisioner", objectstore.JobApp,
		} {
			if !slices.Contains(apps, app) {
				t.Errorf("no pod of %s was looked at", app)
			}
		}
	})
}

func TestARefusalByOpenShiftNamesTheFix(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.AdmitPods(func(*corev1.Pod) error {
			return errors.New(`unable to validate against any security context constraint: [provider "anyuid": Forbidden]`)
		})
		c := w.Create(func(s *cephv1.ClusterSpec) { s.Mon.Count = 1 })
		c.Until("status gives the command", func() bool {
			return strings.Contains(c.Object().Status.Message, "oc adm policy add-scc-to-group corvid system:serviceaccounts:rook-ceph")
		})
		w.AdmitPods(nil)
		c.WaitReady()
	})
}

func TestAStoreGetsReadyUnderAQuota(t *testing.T) {
	run(t, func(c sim.Cluster) {
		c.AdmitPods(func(pod *corev1.Pod) error {
			for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
				if container.Resources.Limits.Memory().IsZero() {
					return errors.New("failed quota: compute: must specify limits.memory for: " + container.Name)
				}
			}
			return nil
		})
		store := createStore(c.World)
		store.await(objectstore.ReasonJobFailed, "its pod is refused: failed quota: compute: must specify limits.memory", "LimitRange")
		store.edit(func(s *cephv1.CephObjectStore) {
			s.Spec.Gateway.Resources.Limits = corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("2Gi")}
		})
		store.ready()
	})
}

func TestAPrepareJobWhosePodIsRefusedIsQuoted(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.AdmitPods(func(pod *corev1.Pod) error {
			if pod.Labels[kube.LabelApp] == "rook-ceph-osd-prepare" {
				return errors.New("exceeded quota: compute, requested: limits.memory=1Gi")
			}
			return nil
		})
		began := time.Now()
		c := w.Create(func(s *cephv1.ClusterSpec) { s.Mon.Count = 1 }, w.AddOSDDisks(1, "n1"))
		c.Until("status quotes the refusal", func() bool { return strings.Contains(c.Object().Status.Message, "exceeded quota: compute") })
		if waited := time.Since(began); waited > time.Minute {
			t.Errorf("that took %v of simulated time", waited)
		}
		w.AdmitPods(nil)
		c.WaitReady()
	})
}

func TestUnreachableOSDsAreNotTakenForInactivePGs(t *testing.T) {
	run(t, func(c sim.Cluster) {
		c.Operator.SetFaults(sim.Faults{Fail: func(call sim.Call) error {
			if call.Resource == "rbd pool init" {
				return ceph.NewError(call.Resource, syscall.ETIMEDOUT, "")
			}
			return nil
		}})
		pool := createPool(c.World, "images")
		pool.await(storage.ReasonOSDsUnreachable, "all PGs are active", "NetworkPolicy")
		c.Operator.SetFaults(sim.Faults{})
		pool.ready()
	})
}
