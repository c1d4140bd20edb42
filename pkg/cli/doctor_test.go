package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	clienttesting "k8s.io/client-go/testing"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cli/doctor"
	"github.com/corvid-operator/corvid/pkg/internal/cli/inspect"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const replicapool = `{"apiVersion": "ceph.rook.io/v1", "kind": "CephBlockPool",
	"metadata": {"name": "%s", "namespace": "rook-ceph"}, "spec": %s}`

// clinic is a simulated cluster with a pool and four OSDs, whose operator looks as if it runs.
type clinic struct {
	sim.Cluster
	*rig
}

func newClinic(w *sim.World, edits ...func(*cephv1.ClusterSpec)) clinic {
	c := clinic{w.Create(append(edits, w.AddOSDDisks(1, "n1", "n2", "n3", "n4"))...), simulatedRig(w, failOnWrite(w.T))}
	operator, _, _ := w.Kube.Deployments.Live(w.Ctx, sim.OperatorNamespace, "corvid-operator")
	operator.Spec.Replicas, operator.Status = new(int32(1)), appsv1.DeploymentStatus{ReadyReplicas: 1}
	sets := w.NewClientsets(failOnWrite(w.T))
	sets.Core.(reactive).PrependReactor("list", "deployments", func(action clienttesting.Action) (bool, runtime.Object, error) {
		return action.GetNamespace() == "", &appsv1.DeploymentList{Items: []appsv1.Deployment{*operator}}, nil
	})
	c.Connection.Kube = kube.NewClient(sets)
	c.WaitReady()
	w.CreateFromJSON(fmt.Appendf(nil, replicapool, "data", `{"replicated": {"size": 3}}`))
	w.Sleep(2 * time.Minute)
	return c
}

type reactive interface {
	PrependReactor(verb, resource string, reaction clienttesting.ReactionFunc)
}

// finds checks the first finding, and that no other is more than a note, but for those of the reasons in also.
func (c clinic) finds(severity doctor.Severity, reason string, words []string, also ...string) {
	c.t.Helper()
	var d doctor.Diagnosis
	res := c.run("doctor", "-o", "json")
	if err := json.Unmarshal([]byte(res.out), &d); err != nil || len(d.Findings) == 0 {
		c.t.Fatalf("%v: %+v", err, res)
	}
	text := c.run("doctor")
	text.want(c.t, map[doctor.Severity]int{doctor.Critical: 3, doctor.Warning: 2}[severity], words...)
	if first := d.Findings[0]; first.Reason != reason || first.Severity != severity ||
		!strings.Contains(strings.Split(text.out, "\n")[0], words[0]) {
		c.t.Errorf("want %s %s first, with %q:\n%s", severity, reason, words[0], text.out)
	}
	for _, other := range d.Findings[1:] {
		if other.Severity != doctor.Note && !slices.Contains(also, other.Reason) {
			c.t.Errorf("%s repeats %s:\n%s", other.Reason, reason, text.out)
		}
	}
}

func (c clinic) findsNothing() {
	c.t.Helper()
	c.Sleep(2 * time.Minute)
	c.run("doctor").want(c.t, 0, "Nothing is wrong")
}

func (c clinic) osdOn(node string) (pod *corev1.Pod, id int) {
	for _, pod = range c.PodsWith("rook-ceph-osd") {
		if pod.Spec.NodeName == node {
			break
		}
	}
	return pod, sim.Must(strconv.Atoi(pod.Labels["ceph-osd-id"]))
}

func TestTheDoctorNamesTheCauseOfAnAbsence(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := newClinic(w)
		c.findsNothing()
		c.run("maintenance", "enter", "n1", "--dry-run").want(w.T, 0, "Ceph can spare node n1", "evict rook-ceph-osd",
			"nothing was changed")

		list := c.Connection.Kube.Budgets.ListLive
		c.Connection.Kube.Budgets.ListLive = func(ctx context.Context, ns string, match labels.Set) ([]*policyv1.PodDisruptionBudget,
			error) {
			budgets, err := list(ctx, ns, match)
			for _, budget := range budgets {
				budget.Status.ExpectedPods = 3
			}
			return budgets, err
		}
		c.run("maintenance", "enter", "n1", "--dry-run").want(w.T, 1, "rook-ceph-mon-pdb would not let")
		c.Connection.Kube.Budgets.ListLive = list

		w.Cut("n1")
		w.Sleep(2 * time.Minute)
		c.finds(doctor.Warning, "NodeDown", []string{"Node n1 has been down", "lacks a copy", "kubectl describe node n1", "OSD_DOWN"})
		c.run("maintenance", "enter", "n2", "--dry-run").want(w.T, 1, "node n2 cannot be taken away now")
		w.Cut("n2")
		w.Sleep(2 * time.Minute)
		res := c.run("doctor")
		if res.want(w.T, 3, "CRITICAL  Node n1"); strings.Contains(res.out, "osd remove") {
			w.T.Errorf("a removal is advised while data depends on the OSD:\n%s", res.out)
		}
		w.Heal("n1")
		w.Heal("n2")
		c.findsNothing()

		pod, id := c.osdOn("n4")
		w.Disks("n4").Remove("sdb")
		if err := w.Kube.Pods.Delete(w.Ctx, pod); err != nil {
			w.T.Fatal(err)
		}
		w.Sleep(2 * time.Minute)
		c.finds(doctor.Warning, "DiskMissing", []string{fmt.Sprintf("osd.%d is missing from node n4. It was /dev/sdb (10 GiB", id),
			fmt.Sprint("corvid -n rook-ceph osd remove ", id)})
	})
}

func TestTheDoctorExplainsCephsWarnings(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := newClinic(w)
		_, id := c.osdOn("n2")
		name := ceph.OSDEntity(id)
		for _, fault := range []struct {
			severity doctor.Severity
			reason   string
			words    []string
			set      func(s *cephtest.State, on bool)
		}{
			{doctor.Critical, "OSDsFull", []string{name + " on node n2, /dev/sdb", `"fullRatio":0.97`}, func(s *cephtest.State, on bool) {
				s.OSDMap.OSDs[id].Fullness = map[bool]string{true: "full"}[on]
			}},
			{doctor.Critical, "ClientsPaused", []string{"paused", "osd unset pause"}, func(s *cephtest.State, on bool) {
				s.OSDMap.Flags["pausewr"] = on
			}},
			{doctor.Warning, "OSDsOut", []string{name + " on node n2", fmt.Sprint("osd in ", id)}, func(s *cephtest.State, on bool) {
				s.OSDMap.OSDs[id].In = !on
			}},
			{doctor.Warning, "SLOW_OPS", []string{"slow ops", name + " is on node n2, /dev/sdb"}, func(s *cephtest.State, on bool) {
				if s.Checks["SLOW_OPS"] = (ceph.HealthCheck{Severity: ceph.HealthWarn, Message: name + " has slow ops"}); !on {
					clear(s.Checks)
				}
			}},
			{doctor.Critical, "NEW_CHECK", []string{"no\u00e9 such", "health-checks/#new-check"}, func(s *cephtest.State, on bool) {
				if s.Checks["NEW_CHECK"] = (ceph.HealthCheck{Severity: ceph.HealthErr, Message: "no\u00e9\x1b\nsuch"}); !on {
					clear(s.Checks)
				}
			}},
			{doctor.Warning, "NoRoomToRecover", []string{"loss of host", "Add at least"}, func(s *cephtest.State, on bool) {
				s.Removals().UsedKiB = map[bool]map[int]uint64{true: {0: 7 << 20, 1: 7 << 20, 2: 7 << 20, 3: 7 << 20},
					false: {0: 6 << 20}}[on]
			}},
		} {
			w.Ceph().With(func(s *cephtest.State) { fault.set(s, true) })
			w.Sleep(time.Minute)
			c.finds(fault.severity, fault.reason, fault.words)
			w.Ceph().With(func(s *cephtest.State) { fault.set(s, false) })
			c.findsNothing()
		}

		w.Ceph().With(func(s *cephtest.State) { s.PGOverride = "active+clean+inconsistent" })
		c.finds(doctor.Critical, "CopiesDiffer", []string{"damaged copy", "ceph pg repair", "A copy is with osd."}, "CopiesDiffer")
		w.Ceph().With(func(s *cephtest.State) { s.PGOverride = "" })

		c.DialCeph = func(context.Context) (ceph.Conn, error) { return nil, errors.New("pods/exec is forbidden") }
		c.finds(doctor.Warning, "NotRead", []string{"Not everything", "pods/exec is forbidden"})
	})
}

func TestTheDoctorLooksAtResourcesAndClaims(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := newClinic(w)
		awaitClass := func(class string) {
			pending := corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Namespace: "app", Name: "db"}}
			pending.Spec.StorageClassName, pending.Status.Phase = &class, corev1.ClaimPending
			c.Connection.Kube.Claims.ListLive = func(context.Context, string, labels.Set) ([]*corev1.PersistentVolumeClaim, error) {
				return []*corev1.PersistentVolumeClaim{&pending}, nil
			}
		}
		awaitClass("their-class")
		c.findsNothing()
		class := sim.Must(w.Kube.StorageClasses.Create(w.Ctx, &storagev1.StorageClass{
			ObjectMeta: metav1.ObjectMeta{Name: "block"}, Provisioner: "rook-ceph.rbd.csi.ceph.com",
			Parameters: map[string]string{"clusterID": sim.Namespace, "pool": "gone"},
		}))
		w.Sleep(time.Minute)
		for name, words := range map[string]string{"blokc": "there is no StorageClass blokc", "block": "names the pool gone"} {
			awaitClass(name)
			c.finds(doctor.Warning, "ClaimPending", []string{words, "Claim app/db"}, "StorageClassUnusable")
		}
		c.Connection.Kube.Claims.ListLive = w.Kube.Claims.ListLive
		if err := w.Kube.StorageClasses.Delete(w.Ctx, class); err != nil {
			w.T.Fatal(err)
		}

		w.CreateFromJSON([]byte(`{"apiVersion": "ceph.rook.io/v1", "kind": "CephClient",
			"metadata": {"name": "app", "namespace": "rook-ceph"},
			"spec": {"caps": {}}}`))
		w.Sleep(time.Minute)
		c.finds(doctor.Warning, "InvalidSpec", []string{"CephClient app: spec.caps"})

		w.CreateFromJSON(fmt.Appendf(nil, replicapool, "coded", `{"erasureCoded": {"dataChunks": 5, "codingChunks": 2}}`))
		w.CreateFromJSON(fmt.Appendf(nil, replicapool, "lone", `{"replicated": {"size": 1}}`))
		w.Sleep(2 * time.Minute)
		c.finds(doctor.Critical, "PoolUnplaceable", []string{"Pool coded (CephBlockPool coded) needs 7 hosts, and 4 have OSDs",
			"Pool lone (CephBlockPool lone) keeps one copy"}, "InvalidSpec", "OneCopy")
	})
}

func TestTheDoctorFindsRisksThatCephDoesNot(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := newClinic(w, func(s *cephv1.ClusterSpec) { s.CephVersion.Image = sim.Image("18.2.6") })
		c.finds(doctor.Warning, "FaultyVersion", []string{"Ceph 18.2.6", "18.2.7"})
		zones := []string{"a", "a", "b"}
		for _, node := range []string{"n1", "n2", "n3", "n4"} {
			zone := "c"
			if slices.ContainsFunc(w.PodsWith("rook-ceph-mon"), func(pod *corev1.Pod) bool { return pod.Spec.NodeName == node }) {
				zone, zones = zones[0], zones[1:]
			}
			w.EditNode(node, func(n *corev1.Node) { n.Labels[corev1.LabelTopologyZone] = zone })
		}
		c.run("doctor").want(w.T, 2, "share zone a", "spec.mon.zones")
	})
}

func TestStatusShowsUse(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := newClinic(w)
		_, id := c.osdOn("n3")
		w.Ceph().With(func(s *cephtest.State) {
			s.Removals().UsedKiB, s.PoolData("data").Bytes = map[int]uint64{id: 4 << 20}, 1<<30
			s.PoolData("data").Properties["max_bytes"] = fmt.Sprint(4 << 30)
		})
		c.run("status").want(w.T, 0, fmt.Sprintf("osd.%d on n3 at 40%%; writes stop at 95%%", id), "data  1.0 GiB  3.0 GiB  25%   4.0 GiB",
			"I/O:")
	})
	activity := ceph.Activity{Degraded: 300, Misplaced: 100, DegradedTotal: 1000, RecoveredObjects: 2, RecoveredBytes: 8 << 20}
	const want = "[############--------] 60% of copies in place (300 missing, 100 to move), 8.0 MiB/s, about 3m20s left"
	if got := inspect.RecoveryOf(activity).String(); got != want {
		t.Errorf("got %q", got)
	}
}

func TestPlanForecastsAFolder(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := newClinic(w)
		const filesystem = `{"apiVersion": "ceph.rook.io/v1", "kind": "CephFilesystem",
			"metadata": {"name": "fs", "namespace": "rook-ceph"},
			"spec": {"metadataPool": {"replicated": {"size": 3}}, "dataPools": [{"replicated": {"size": 3}}],
			"metadataServer": {%s"activeCount": 1}}}`
		w.CreateFromJSON(fmt.Appendf(nil, filesystem, ""))
		w.Sleep(time.Minute)
		w.Ceph().With(func(s *cephtest.State) {
			s.PoolData("data").Bytes, s.Removals().UsedKiB = 4<<30, map[int]uint64{0: 3 << 20, 1: 3 << 20, 2: 3 << 20, 3: 3 << 20}
		})
		plan := func(files map[string]string) result {
			c.Connection.Kube = kube.NewClient(c.Connection.Kube.Clientsets)
			return c.run("plan", "-R", "-f", writeTree(w.T, files))
		}
		pool := func(name, spec string) map[string]string {
			return map[string]string{name + ".json": fmt.Sprintf(replicapool, name, spec)}
		}
		same := kube.Merged(pool("data", `{"replicated": {"size": 3}}`), map[string]string{"below/fs.json": fmt.Sprintf(filesystem, "")})
		plan(same).want(w.T, 0, "2 objects would stay as they are")

		// Four OSDs of 10 GiB hold 9.5 GiB in four copies, and a third more in three.
		plan(pool("data", `{"replicated": {"size": 4}}`)).want(w.T, 0, "spec.replicated.size: 4, from 3",
			"4.0 GiB  4.0 GiB  9.5 GiB       fits")
		plan(pool("data", `{"failureDomain": "osd", "enableCrushUpdates": true, "replicated": {"size": 3}}`)).want(w.T, 0,
			"4.0 GiB  12 GiB  13 GiB")
		plan(pool("data", `{"failureDomain": "osd", "replicated": {"size": 3}}`)).want(w.T, 0, "0 B", "unless spec.enableCrushUpdates")
		plan(pool("more", `{"erasureCoded": {"dataChunks": 2, "codingChunks": 2}}`)).want(w.T, 0, "would be created", "13 GiB")
		plan(pool("more", `{"erasureCoded": {"dataChunks": 4, "codingChunks": 2}}`)).want(w.T, 1, "no reads or writes: it needs 6 hosts")
		plan(pool("data", `{"replicated": {"size": 5}}`)).want(w.T, 1, "would lack copies")
		plan(pool("data", `{"erasureCoded": {"dataChunks": 2, "codingChunks": 1}}`)).want(w.T, 1, "refused", "Ceph cannot change")
		plan(pool("fs-data0", `{"replicated": {"size": 3}}`)).want(w.T, 1, "CephFilesystem fs already has the pool")
		plan(map[string]string{"fs.json": fmt.Sprintf(filesystem, `"priorityClassName": "high", `)}).want(w.T, 0, "1. mds.fs-a")
		plan(kube.Merged(same, map[string]string{"other.json": same["data.json"]})).wantOneLineError(w.T, "both hold a CephBlockPool data")
	})
}
