package sim

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"time"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/watch"
	dynamicfake "k8s.io/client-go/dynamic/fake"
	corefake "k8s.io/client-go/kubernetes/fake"
	corescheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/metadata"
	clienttesting "k8s.io/client-go/testing"

	rookfake "github.com/corvid-operator/corvid/pkg/client/clientset/versioned/fake"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

var scheme = func() *runtime.Scheme {
	s := runtime.NewScheme()
	utilruntime.Must(corescheme.AddToScheme(s))
	utilruntime.Must(rookfake.AddToScheme(s))
	return s
}()

// Other projects' kinds that the dynamic client may list.
var foreignLists = map[schema.GroupVersionResource]string{
	{Group: "monitoring.coreos.com", Version: "v1", Resource: "servicemonitors"}: "ServiceMonitorList",
	{Group: "csi.ceph.io", Version: "v1", Resource: "cephconnections"}:           "CephConnectionList",
	{Group: "csi.ceph.io", Version: "v1", Resource: "clientprofiles"}:            "ClientProfileList",
	{Group: "csi.ceph.io", Version: "v1", Resource: "drivers"}:                   "DriverList",

	{Group: "snapshot.storage.k8s.io", Version: "v1", Resource: "volumesnapshotclasses"}:                "VolumeSnapshotClassList",
	{Group: "snapshot.storage.k8s.io", Version: "v1", Resource: "volumesnapshotcontents"}:               "VolumeSnapshotContentList",
	{Group: "groupsnapshot.storage.k8s.io", Version: "v1beta2", Resource: "volumegroupsnapshotclasses"}: "VolumeGroupSnapshotClassList",
}

// Call is one request to the API server or to Ceph.
type Call struct {
	// Verb is the API's, or "ceph".
	Verb string
	// Resource is such as "deployments" or "cephclusters/status", or a Ceph command's prefix.
	Resource        string
	Namespace, Name string
	Write           bool
}

func (c Call) String() string { return fmt.Sprintf("%s %s %s", c.Verb, c.Resource, c.Name) }

// Hooks stand between a client and the API server. Any of them may be nil. None may sleep.
type Hooks struct {
	// Before may fail a call, which then does not happen.
	Before func(Call) error
	// After may replace the reply of a call that has happened.
	After func(Call) error
	// Lag delays a watch's events.
	Lag func() time.Duration
	// Authorize sees each call to the API server with its API group.
	Authorize func(group string, call Call)
}

// NewClientsets returns clients of the world's API server.
func (w *World) NewClientsets(hooks Hooks) kube.Clientsets {
	if w.remote != nil {
		return *w.remote
	}
	api := &apiClient{store: w.store, hooks: hooks}
	core, rook := &corefake.Clientset{}, &rookfake.Clientset{}
	dynamic := dynamicfake.NewSimpleDynamicClientWithCustomListKinds(runtime.NewScheme(), foreignLists)
	for _, fake := range []*clienttesting.Fake{&core.Fake, &rook.Fake, &dynamic.Fake} {
		fake.PrependReactor("*", "*", api.react)
		fake.PrependWatchReactor("*", api.reactToWatch)
	}
	return kube.Clientsets{Core: core, Rook: rook, Dynamic: dynamic, Metadata: metadataClient{api: api}}
}

type apiClient struct {
	store *store
	hooks Hooks
}

func (a *apiClient) before(resource resourceID, call Call) error {
	if a.hooks.Authorize != nil {
		a.hooks.Authorize(resource.Group, call)
	}
	if a.hooks.Before != nil {
		if err := a.hooks.Before(call); err != nil {
			return err
		}
	}
	a.store.mu.Lock()
	defer a.store.mu.Unlock()
	if a.store.missingGroups[resource.Group] {
		return apierrors.NewGenericServerResponse(404, call.Verb, resource, "", "", 0, true)
	}
	return nil
}

func (a *apiClient) react(action clienttesting.Action) (bool, runtime.Object, error) {
	verb := action.GetVerb()
	call := Call{
		Verb: verb, Resource: action.GetResource().Resource, Namespace: action.GetNamespace(), Write: verb != "get" && verb != "list",
	}
	if sub := action.GetSubresource(); sub != "" {
		call.Resource += "/" + sub
	}
	switch action := action.(type) {
	case interface{ GetName() string }:
		call.Name = action.GetName()
	case clienttesting.CreateAction:
		call.Name, call.Write = action.GetObject().(object).GetName(), !isDryRun(action)
	}
	if err := a.before(action.GetResource().GroupResource(), call); err != nil {
		return true, nil, err
	}
	reply, err := a.perform(action)
	if err == nil && a.hooks.After != nil {
		err = a.hooks.After(call)
	}
	if err != nil || reply == nil {
		return true, nil, err
	}
	return true, reply.DeepCopyObject(), nil
}

func (a *apiClient) perform(action clienttesting.Action) (runtime.Object, error) {
	resource, namespace, status := action.GetResource().GroupResource(), action.GetNamespace(), action.GetSubresource() == "status"
	switch action := action.(type) {
	case clienttesting.GetActionImpl:
		return a.store.get(resource, namespace, action.Name)
	case clienttesting.ListActionImpl:
		return a.list(action)
	case clienttesting.CreateActionImpl:
		obj := action.Object.(object)
		obj.SetNamespace(namespace)
		if isDryRun(action) {
			return a.store.dryRun(resource, copyOf(obj))
		}
		return a.store.create(resource, obj)
	case clienttesting.UpdateActionImpl:
		obj := action.Object.(object)
		return a.store.update(resource, namespace, obj.GetName(), status, func(object) (object, error) { return copyOf(obj), nil })
	case clienttesting.PatchActionImpl:
		return a.store.update(resource, namespace, action.Name, status, func(old object) (object, error) { return patched(old, action) })
	case clienttesting.DeleteActionImpl:
		return nil, a.store.delete(resource, namespace, action.Name, action.DeleteOptions)
	}
	return nil, apierrors.NewMethodNotSupported(resource, action.GetVerb())
}

func (a *apiClient) list(action clienttesting.ListActionImpl) (runtime.Object, error) {
	var list runtime.Object = &unstructured.UnstructuredList{}
	if _, foreign := foreignLists[action.Resource]; !foreign {
		var err error
		if list, err = scheme.New(action.Kind.GroupVersion().WithKind(action.Kind.Kind + "List")); err != nil {
			return nil, err
		}
	}
	asked := selection{action.Resource.GroupResource(), action.Namespace, action.ListRestrictions.Labels, action.ListRestrictions.Fields}
	objects, revision := a.store.list(asked.resource, asked.namespace)
	var items []runtime.Object
	for _, obj := range objects {
		if asked.has(obj) {
			items = append(items, obj)
		}
	}
	list.(metav1.ListInterface).SetResourceVersion(strconv.Itoa(revision))
	return list, meta.SetList(list, items)
}

func patched(old object, action clienttesting.PatchActionImpl) (object, error) {
	if action.PatchType != types.MergePatchType {
		return nil, apierrors.NewBadRequest("the simulation knows only merge patches")
	}
	encoded, err := json.Marshal(old)
	if err == nil {
		encoded, err = jsonpatch.MergePatch(encoded, action.Patch)
	}
	if err != nil {
		return nil, err
	}
	next := reflect.New(reflect.TypeOf(old).Elem()).Interface().(object)
	return next, json.Unmarshal(encoded, next)
}

func (a *apiClient) reactToWatch(action clienttesting.Action) (bool, watch.Interface, error) {
	limits := action.(clienttesting.WatchAction).GetWatchRestrictions()
	asked := selection{action.GetResource().GroupResource(), action.GetNamespace(), limits.Labels, limits.Fields}
	watcher, err := a.watch(asked, limits.ResourceVersion, func(obj object) runtime.Object { return obj })
	return true, watcher, err
}

func (a *apiClient) watch(asked selection, version string, shape func(object) runtime.Object) (watch.Interface, error) {
	if err := a.before(asked.resource, Call{Verb: "watch", Resource: asked.resource.Resource, Namespace: asked.namespace}); err != nil {
		return nil, err
	}
	return a.store.watch(asked, version, a.hooks.Lag, shape), nil
}

// metadataClient lists and watches, which is all that informers do.
type metadataClient struct {
	metadata.ResourceInterface
	api   *apiClient
	asked selection
}

func (metadataClient) IsWatchListSemanticsUnSupported() bool { return true }

func (m metadataClient) Resource(resource schema.GroupVersionResource) metadata.Getter {
	m.asked.resource = resource.GroupResource()
	return m
}

func (m metadataClient) Namespace(namespace string) metadata.ResourceInterface {
	m.asked.namespace = namespace
	return m
}

func (m metadataClient) List(context.Context, metav1.ListOptions) (*metav1.PartialObjectMetadataList, error) {
	if err := m.api.before(m.asked.resource,
		Call{Verb: "list", Resource: m.asked.resource.Resource, Namespace: m.asked.namespace}); err != nil {
		return nil, err
	}
	objects, revision := m.api.store.list(m.asked.resource, m.asked.namespace)
	list := &metav1.PartialObjectMetadataList{ListMeta: metav1.ListMeta{ResourceVersion: strconv.Itoa(revision)}}
	for _, obj := range objects {
		list.Items = append(list.Items, *meta.AsPartialObjectMetadata(copyOf(obj)))
	}
	return list, nil
}

func (m metadataClient) Watch(_ context.Context, opts metav1.ListOptions) (watch.Interface, error) {
	return m.api.watch(m.asked, opts.ResourceVersion, func(obj object) runtime.Object { return meta.AsPartialObjectMetadata(obj) })
}
