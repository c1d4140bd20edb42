package restore_test

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// stored is what the admin has put in the cluster, and expects to find there.
type stored struct {
	flows []flow
	// disks counts those added after the first.
	disks int
	fsid  string
	// osds has the node of each OSD that has held data, by UUID, and givenUp those whose removal the admin has asked for.
	osds    map[string]string
	givenUp map[string]bool
	// data has the resources that hold data.
	data map[string]bool
}

func newStored() stored {
	return stored{osds: map[string]string{}, givenUp: map[string]bool{}, data: map[string]bool{}}
}

// storeData puts data in every pool, filesystem and store of a cluster that has converged.
func (t *trial) storeData() {
	t.Ceph().Read(func(s *cephtest.State) {
		t.stored.fsid = s.FSID
		for _, osd := range s.OSDMap.OSDs {
			if osd.Up {
				t.stored.osds[osd.UUID] = osd.Location["host"]
			}
		}
	})
	for name, exists := range map[string]bool{
		poolName:       lookUp(t, kinds.BlockPools.In(t.Kube), poolName) != nil,
		filesystemName: lookUp(t, kinds.Filesystems.In(t.Kube), filesystemName) != nil,
		storeName:      lookUp(t, kinds.ObjectStores.In(t.Kube), storeName) != nil,
	} {
		if exists && !t.stored.data[name] {
			t.stored.data[name] = true
			t.setData(name, true)
		}
	}
}

func (t *trial) eraseData(name string) {
	delete(t.stored.data, name)
	t.setData(name, false)
}

func (t *trial) setData(name string, present bool) {
	switch name {
	case poolName:
		t.Ceph().With(func(s *cephtest.State) {
			objects := s.PoolData(name).Objects
			if objects["/rbd_directory"] = []string{"id_1", "name_disk"}; !present {
				delete(objects, "/rbd_directory")
			}
		})
	case filesystemName:
		t.Ceph().With(func(s *cephtest.State) {
			subvolumes := s.Filesystems()[name].Subvolumes
			if subvolumes[""] = []string{"home"}; !present {
				delete(subvolumes, "")
			}
		})
	case storeName:
		t.Store(t.Namespace, name).With(func(s *rgwtest.State) {
			if s.AddBucket("photos", "somebody"); !present {
				delete(s.Buckets, "photos")
			}
		})
	}
}

func (t *trial) checkData() {
	if t.stored.fsid == "" {
		return
	}
	there := map[string]bool{}
	t.Store(t.Namespace, storeName).With(func(s *rgwtest.State) { there[storeName] = s.Buckets["photos"] != nil && s.Made["zone"] })
	t.Ceph().Read(func(s *cephtest.State) {
		fs := s.Filesystems()[filesystemName]
		there[poolName] = s.OSDMap.Pools[poolName] != nil && s.PoolData(poolName).Objects["/rbd_directory"] != nil
		there[filesystemName] = fs != nil && len(fs.Subvolumes[""]) > 0 && s.OSDMap.Pools[filesystemName+"-data0"] != nil
		there[storeName] = there[storeName] && s.OSDMap.Pools[storeName+".rgw.buckets.data"] != nil
		for _, osd := range s.OSDMap.OSDs {
			there[osd.UUID] = !osd.Destroyed
		}
		if unsafe := s.Removals().Unsafe; len(unsafe) > 0 {
			t.T.Errorf("OSDs %v were purged while they were needed", unsafe)
		}
	})
	for name := range t.stored.data {
		if !there[name] {
			t.T.Errorf("the data of %s is lost", name)
		}
	}
	for uuid, node := range t.stored.osds {
		if t.stored.givenUp[uuid] {
			continue
		}
		if label := t.Disks(node).InspectOne("sdb").Label; !there[uuid] || label == nil || label.UUID != uuid || !label.Ready {
			t.T.Errorf("the OSD on %s is lost: in Ceph %t, label %+v", node, there[uuid], label)
		}
	}
}

// checkWrite looks at what must hold at every instant.
func (t *trial) checkWrite(call sim.Call) {
	id, ofMon := strings.CutPrefix(call.Name, "rook-ceph-mon-")
	switch {
	case call.Namespace != t.Namespace:
	case call.Verb == "delete" && ofMon && slices.Contains([]string{"deployments", "services", "persistentvolumeclaims"}, call.Resource):
		before, _ := t.LastWrite(call)
		service, isService := before.(*corev1.Service)
		t.Ceph().Read(func(s *cephtest.State) {
			if m := s.Member(id); m != nil && (!isService || strings.HasPrefix(m.Address, service.Spec.ClusterIP+":")) {
				t.T.Errorf("%s, and mon %s is in the monmap", call, id)
			}
		})
	case call.Resource == "secrets" && call.Verb != "create":
		before, after := t.LastWrite(call)
		was, _ := before.(*corev1.Secret)
		is, _ := after.(*corev1.Secret)
		if is != nil && !t.isRestore(call, is) && t.workingKeys(is) < t.workingKeys(was) {
			t.T.Errorf("%s overwrote a working key", call)
		}
	case call.Resource == "deployments" && call.Verb == "update":
		if deployment := t.takenBack(call); deployment != nil && !t.isRestore(call, deployment) {
			t.checkNoDowngrade(deployment)
		}
	}
}

// takenBack returns a Deployment as it was just after the write that gave it its present Ceph release, if it had a later one.
func (t *trial) takenBack(call sim.Call) (back *appsv1.Deployment) {
	release := 0
	for _, saved := range t.Versions(call.Namespace, "deployments/"+call.Name) {
		next := saved.Object().(*appsv1.Deployment)
		version, _ := ceph.ParseVersion(next.Labels[daemon.LabelCephVersion])
		if version.Major < release {
			back = next
		} else if version.Major > release {
			back = nil
		}
		release = version.Major
	}
	return back
}

// isRestore reports whether an object was put back between the operator's write and the look at it.
func (t *trial) isRestore(call sim.Call, latest metav1.Object) bool {
	return sim.Must(strconv.Atoi(latest.GetResourceVersion())) <= t.restoredAt[call.Resource+"/"+call.Name]
}

func (t *trial) checkNoDowngrade(deployment *appsv1.Deployment) {
	version, err := ceph.ParseVersion(deployment.Labels[daemon.LabelCephVersion])
	t.Ceph().Read(func(s *cephtest.State) {
		if err == nil && version.Major < s.MonMap.MinRelease {
			t.T.Errorf("Deployment %s was taken back to Ceph %s, and the mons are at release %d",
				deployment.Name, version, s.MonMap.MinRelease)
		}
	})
}

var cephxKey = regexp.MustCompile(`[A-Za-z0-9+/]{38,}=*`)

// workingKeys counts the users that a Secret lets in.
func (t *trial) workingKeys(secret *corev1.Secret) (n int) {
	if secret == nil {
		return 0
	}
	var keys []string
	for _, value := range secret.Data {
		keys = append(keys, cephxKey.FindAllString(string(value), -1)...)
	}
	t.Ceph().Read(func(s *cephtest.State) {
		for _, user := range s.Users {
			if slices.Contains(keys, user.Key) || slices.Contains(keys, user.Retiring) {
				n++
			}
		}
	})
	return n
}
