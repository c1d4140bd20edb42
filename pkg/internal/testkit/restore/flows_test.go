package restore_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osdremoval"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// flow is something that an admin or a fault starts.
type flow struct {
	name string
	// writes is about how many the operator makes in it.
	writes int
	// possible is nil for a flow that can always begin.
	possible func(*trial) bool
	begin    func(*trial)
}

var bootstrap = flow{name: "bootstrap", writes: 70, begin: func(t *trial) {
	t.Create(t.AddOSDDisks(1, "n1"), func(s *cephv1.ClusterSpec) {
		s.Mon.Count = pick(t.random, []int{1, 1, 3})
		s.HealthCheck.DaemonHealth.Mon = cephv1.CheckSpec{Interval: "15s", Timeout: "15s"}
		s.CephConfig = map[string]map[string]string{"global": {"osd_pool_default_size": "1"}}
		if t.oneIn(2) {
			s.Mon.VolumeClaimTemplate = &cephv1.VolumeClaimTemplate{}
		}
		if t.oneIn(4) {
			s.CephVersion.Image = sim.Image("19.2.3")
		}
	})
}}

var flows = []flow{
	{name: "mon replaced", writes: 30, begin: func(t *trial) {
		t.annotate(mon.ObjectName(pick(t.random, t.monmap())), mon.AnnotationFailover, "true")
	}},
	{name: "mon failed", writes: 30, possible: func(t *trial) bool { return len(t.monmap()) == 3 }, begin: (*trial).killMon},
	{name: "mon count", writes: 30, begin: editSpec(func(s *cephv1.ClusterSpec) { s.Mon.Count = 4 - s.Mon.Count })},
	{name: "mgr count", writes: 6, begin: editSpec(func(s *cephv1.ClusterSpec) { s.Mgr.Count = 3 - max(s.Mgr.Count, 1) })},
	{name: "OSD added", writes: 12, possible: func(t *trial) bool { return t.stored.disks < 3 }, begin: (*trial).addOSD},
	{name: "OSD removed", writes: 12, possible: func(t *trial) bool { return len(t.spare()) > 0 }, begin: (*trial).removeOSD},
	{name: "keys rotated", writes: 30, begin: func(t *trial) {
		next := t.Object().Status.Cephx.Admin.KeyGeneration + 1
		t.Edit(func(s *cephv1.ClusterSpec) {
			s.Security.Cephx.Daemon.KeyRotationPolicy, s.Security.Cephx.Daemon.KeyGeneration = cephv1.KeyGenerationPolicy, next
		})
	}},
	{name: "CSI keys rotated", writes: 12, begin: func(t *trial) {
		next := t.Object().Status.Cephx.CSI.KeyGeneration + 1
		t.Edit(func(s *cephv1.ClusterSpec) {
			s.Security.Cephx.CSI.KeyRotationPolicy, s.Security.Cephx.CSI.KeyGeneration = cephv1.KeyGenerationPolicy, next
		})
	}},
	{name: "rollout", writes: 12, begin: func(t *trial) {
		kind, value := pick(t.random, []string{"mon", "mgr", "osd"}), strconv.Itoa(len(t.began))
		t.Edit(func(s *cephv1.ClusterSpec) { s.Annotations = map[string]map[string]string{kind: {"case": value}} })
	}},
	{name: "upgrade", writes: 24, possible: func(t *trial) bool { return t.Object().Spec.CephVersion.Image != sim.Image("20.2.4") },
		begin: editSpec(func(s *cephv1.ClusterSpec) { s.CephVersion.Image = sim.Image("20.2.4") })},
	{name: "options", writes: 3, begin: func(t *trial) {
		option := pick(t.random, []string{"osd_max_backfills", "osd_max_scrubs"})
		t.Edit(func(s *cephv1.ClusterSpec) {
			s.CephConfig["osd"] = map[string]string{option: strconv.Itoa(len(t.began))}
		})
	}},
	{name: "pool made or deleted", writes: 6, begin: func(t *trial) {
		toggle(t, kinds.BlockPools.In(t.Kube), &cephv1.CephBlockPool{
			ObjectMeta: named(poolName), Spec: cephv1.BlockPoolSpec{PoolSpec: oneCopy},
		})
	}},
	{name: "filesystem made or deleted", writes: 15, begin: func(t *trial) {
		toggle(t, kinds.Filesystems.In(t.Kube), &cephv1.CephFilesystem{ObjectMeta: named(filesystemName), Spec: cephv1.FilesystemSpec{
			MetadataPool: cephv1.NamedPoolSpec{PoolSpec: oneCopy}, DataPools: []cephv1.NamedPoolSpec{{PoolSpec: oneCopy}},
			MetadataServer: cephv1.MetadataServerSpec{ActiveCount: 1},
		}})
	}},
	{name: "store made or deleted", writes: 30, begin: func(t *trial) {
		toggle(t, kinds.ObjectStores.In(t.Kube), &cephv1.CephObjectStore{ObjectMeta: named(storeName), Spec: cephv1.ObjectStoreSpec{
			MetadataPool: oneCopy, DataPool: oneCopy, Gateway: cephv1.GatewaySpec{Port: 80},
		}})
	}},
	{name: "RBD mirror made or deleted", writes: 4, begin: func(t *trial) {
		toggle(t, kinds.RBDMirrors.In(t.Kube), &cephv1.CephRBDMirror{ObjectMeta: named("mirror"), Spec: cephv1.RBDMirrorSpec{Count: 1}})
	}},
	{name: "filesystem mirror made or deleted", writes: 4, begin: func(t *trial) {
		toggle(t, kinds.FilesystemMirrors.In(t.Kube), &cephv1.CephFilesystemMirror{ObjectMeta: named("mirror")})
	}},
	{name: "NFS made or deleted", writes: 12, begin: func(t *trial) {
		toggle(t, kinds.NFSes.In(t.Kube), &cephv1.CephNFS{
			ObjectMeta: named("share"), Spec: cephv1.NFSSpec{Server: cephv1.NFSServerSpec{Active: 1}},
		})
	}},
	{name: "client made or deleted", writes: 3, begin: func(t *trial) {
		toggle(t, kinds.CephClients.In(t.Kube), &cephv1.CephClient{
			ObjectMeta: named(clientName), Spec: cephv1.ClientSpec{Caps: map[string]string{"mon": "allow r"}},
		})
	}},
	{name: "client's key rotated", writes: 2, possible: func(t *trial) bool {
		return lookUp(t, kinds.CephClients.In(t.Kube), clientName) != nil
	},
		begin: func(t *trial) {
			sim.Must(kinds.CephClients.In(t.Kube).PatchAnyVersion(t.Ctx, lookUp(t, kinds.CephClients.In(t.Kube), clientName),
				func(c *cephv1.CephClient) {
					c.Spec.Security.Cephx = cephv1.CephxSpec{
						KeyRotationPolicy: cephv1.KeyGenerationPolicy, KeyGeneration: c.Status.Cephx.KeyGeneration + 1,
					}
				}))
		}},
}

const poolName, filesystemName, storeName, clientName = "blocks", "files", "objects", "app"

var oneCopy = cephv1.PoolSpec{Replicated: cephv1.ReplicatedSpec{Size: 1}}

func named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: sim.Namespace, Name: name}
}

// chooseFlow often repeats an earlier flow of this world, since that leaves the most misleading versions behind.
func (t *trial) chooseFlow() flow {
	for {
		f := pick(t.random, flows)
		switch {
		case t.oneIn(3): // those that are seldom possible
			for f.possible == nil {
				f = pick(t.random, flows)
			}
		case len(t.stored.flows) > 0 && t.oneIn(3):
			f = pick(t.random, t.stored.flows)
		}
		if f.possible == nil || f.possible(t) {
			t.stored.flows = append(t.stored.flows, f)
			return f
		}
	}
}

func editSpec(edit func(*cephv1.ClusterSpec)) func(*trial) { return func(t *trial) { t.Edit(edit) } }

// lookUp is nil for an object that does not exist.
func lookUp[T kube.Object](t *trial, resource *kube.Resource[T], name string) T {
	obj, _, err := resource.Live(t.Ctx, t.Namespace, name)
	return sim.Must(obj, err)
}

// toggle makes a resource, or empties and deletes the one that exists.
func toggle[T kube.Object](t *trial, resource *kube.Resource[T], obj T) {
	var none T
	have := lookUp(t, resource, obj.GetName())
	if have == none {
		sim.Must(resource.Create(t.Ctx, obj))
		return
	}
	t.eraseData(obj.GetName())
	sim.Must(have, resource.Delete(t.Ctx, have))
}

func (t *trial) annotate(deployment, key, value string) {
	sim.Must(t.Kube.Deployments.PatchAnyVersion(t.Ctx, lookUp(t, t.Kube.Deployments, deployment), func(d *appsv1.Deployment) {
		metav1.SetMetaDataAnnotation(&d.ObjectMeta, key, value)
	}))
}

func (t *trial) monmap() (ids []string) {
	t.Ceph().Read(func(s *cephtest.State) {
		for _, m := range s.MonMap.Members {
			ids = append(ids, m.Name)
		}
	})
	return ids
}

// spare returns the OSDs whose removal leaves one that no restored request can take too. corvid rightly refuses to remove the last.
func (t *trial) spare() (ids []int) {
	var kept []int
	t.Ceph().Read(func(s *cephtest.State) {
		for id, osd := range s.OSDMap.OSDs {
			if osd.Up {
				ids = append(ids, id)
			}
			if osd.Up && !t.stored.givenUp[osd.UUID] {
				kept = append(kept, id)
			}
		}
	})
	if len(kept) == 1 {
		ids = slices.DeleteFunc(ids, func(id int) bool { return id == kept[0] })
	}
	slices.Sort(ids)
	return ids
}

func (t *trial) killMon() {
	id := pick(t.random, t.monmap())
	t.Crash(func(p *sim.Process) error {
		if p.Pod.Labels[kube.LabelApp] == "rook-ceph-mon" && p.Flag("id") == id {
			return errors.New("its disk has failed")
		}
		return nil
	})
	for _, pod := range sim.Must(t.Kube.Pods.ListLive(t.Ctx, t.Namespace, labels.Set{"mon": id})) {
		sim.Must[*corev1.Pod](nil, t.Kube.Pods.Delete(t.Ctx, pod))
	}
}

func (t *trial) addOSD() {
	t.stored.disks++
	t.Edit(t.AddOSDDisks(1, fmt.Sprintf("n%d", 1+t.stored.disks)))
}

func (t *trial) removeOSD() {
	id := pick(t.random, t.spare())
	t.mu.Lock()
	t.Ceph().Read(func(s *cephtest.State) { t.stored.givenUp[s.OSDMap.OSDs[id].UUID] = true })
	t.mu.Unlock()
	t.annotate(osdremoval.DeploymentName(id), osdremoval.RemoveAnnotation, osdremoval.Confirmation(id))
}
