package sim

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/tools/cache"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

// Snapshot is all of a world that outlives its processes. Fixtures keep its JSON, so never rename a field.
type Snapshot struct {
	Time     time.Time `json:"time"`
	Revision int       `json:"revision"`
	// Objects are keyed like "deployments.apps/rook-ceph/rook-ceph-mon-a". Events and daemons' pods are left out.
	Objects map[string]json.RawMessage `json:"objects"`
	// Cut is since when each node has been off the network.
	Cut map[string]time.Time `json:"cut,omitempty"`
	// Ceph has a cephtest.Saved by namespace, and ObjectStores an rgwtest.State by "namespace/name".
	Ceph         map[string]json.RawMessage `json:"ceph"`
	ObjectStores map[string]json.RawMessage `json:"objectStores,omitempty"`
	// Disks are keyed like "n1/sdb", or by a data claim's UID in place of the node.
	Disks     map[string]savedDisk   `json:"disks,omitempty"`
	MonStores map[string]monpod.Seed `json:"monStores,omitempty"`
}

type savedDisk struct {
	Size  uint64      `json:"size"`
	Label *disk.Label `json:"label,omitempty"`
}

// TakeSnapshot saves the world. Stop the operator first.
func (w *World) TakeSnapshot() Snapshot {
	saved := Snapshot{
		Time: time.Now().UTC(), Objects: w.saveObjects(), Disks: w.saveDisks(),
		Ceph: map[string]json.RawMessage{}, ObjectStores: map[string]json.RawMessage{}, MonStores: map[string]monpod.Seed{},
	}
	_, saved.Revision = w.store.list(nodes, "")
	w.mu.Lock()
	cephs := maps.Clone(w.cephs)
	saved.Cut = maps.Clone(w.cut)
	w.mu.Unlock()
	for namespace, cluster := range cephs {
		cluster.With(func(s *cephtest.State) { saved.Ceph[namespace] = Must(json.Marshal(s.Save())) })
	}
	for name, store := range State[objectStores](w).Range {
		store.(*rgwtest.Store).With(func(s *rgwtest.State) { saved.ObjectStores[name.(string)] = Must(json.Marshal(s)) })
	}
	for _, place := range w.MonStores().Places() {
		saved.MonStores[place], _ = w.MonStores().Get(place)
	}
	return saved
}

func (w *World) saveObjects() map[string]json.RawMessage {
	saved := map[string]json.RawMessage{}
	madeAgain := func(obj object) bool {
		owner := metav1.GetControllerOfNoCopy(obj)
		return owner != nil && (owner.Kind == "ReplicaSet" || owner.Kind == "DaemonSet")
	}
	all := w.store.everything(func(obj object) bool { return !madeAgain(obj) })
	delete(all, events)
	for resource, objects := range all {
		for _, obj := range objects {
			obj = copyOf(obj)
			kinds, _, err := scheme.ObjectKinds(obj)
			obj.GetObjectKind().SetGroupVersionKind(Must(kinds, err)[0])
			obj.SetResourceVersion("")
			if deployment, ok := obj.(*appsv1.Deployment); ok {
				deployment.Status = appsv1.DeploymentStatus{}
			}
			saved[path.Join(resource.String(), obj.GetNamespace(), obj.GetName())] = Must(json.Marshal(obj))
		}
	}
	return saved
}

func (w *World) saveDisks() map[string]savedDisk {
	s := State[shelves](w)
	s.Lock()
	defer s.Unlock()
	saved := map[string]savedDisk{}
	for owner, shelf := range s.byOwner {
		for _, d := range Must(shelf.Inspect()) {
			saved[owner+"/"+d.Name] = savedDisk{d.Size, d.Label}
		}
	}
	return saved
}

// LoadSnapshot turns a new world into a saved one, UIDs included, and lets its pods start. It leaves the operator stopped.
func (w *World) LoadSnapshot(saved Snapshot) {
	w.T.Helper()
	w.Operator.Stop()
	w.Sleep(time.Until(saved.Time))
	for namespace, text := range saved.Ceph {
		var state cephtest.Saved
		w.check("the Ceph of "+namespace, json.Unmarshal(text, &state))
		w.CephOf(namespace).With(func(s *cephtest.State) { s.Load(state) })
	}
	for key, text := range saved.ObjectStores {
		namespace, name, _ := strings.Cut(key, "/")
		w.Store(namespace, name).With(func(s *rgwtest.State) { w.check("object store "+key, json.Unmarshal(text, s)) })
	}
	for key, d := range saved.Disks {
		owner, name, _ := strings.Cut(key, "/")
		if w.Disks(owner).Add(name, int64(d.Size)); d.Label != nil {
			w.Disks(owner).WriteLabel(name, *d.Label)
		}
	}
	for place, seed := range saved.MonStores {
		w.MonStores().Put(place, seed)
	}
	w.mu.Lock()
	maps.Copy(w.cut, saved.Cut)
	w.mu.Unlock()
	w.loadObjects(saved)
	w.Sleep(5 * podStart)
}

func (w *World) loadObjects(saved Snapshot) {
	w.T.Helper()
	s := w.store
	s.mu.Lock()
	defer s.mu.Unlock()
	// UIDs are made from the revision, and must not repeat.
	for ; s.revision < saved.Revision; s.revision++ {
		s.history = append(s.history, change{revision: s.revision + 1})
	}
	for _, text := range saved.Objects {
		resource, obj := w.decode(text)
		s.commit(resource, s.objects[resource][cache.MetaObjectToName(obj)], obj)
	}
}

// CreateFromJSON creates an object of any kind, as a user would.
func (w *World) CreateFromJSON(text []byte) {
	w.T.Helper()
	Must(w.store.create(w.decode(text)))
}

var strictDecoder = serializer.NewCodecFactory(scheme, serializer.EnableStrict).UniversalDeserializer()

func (w *World) decode(text []byte) (resourceID, object) {
	w.T.Helper()
	obj, kind, err := strictDecoder.Decode(text, nil, nil)
	w.check(fmt.Sprintf("decode %.200s", text), err)
	obj.GetObjectKind().SetGroupVersionKind(schema.GroupVersionKind{})
	resource, _ := meta.UnsafeGuessKindToResource(*kind)
	return resource.GroupResource(), obj.(object)
}

func (w *World) check(what string, err error) {
	w.T.Helper()
	if err != nil {
		w.T.Fatalf("%s: %v", what, err)
	}
}
