package gitops

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"
	storagev1 "k8s.io/api/storage/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"
	"sigs.k8s.io/yaml"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const repo = "../../../../"

// argoCheck returns the script that the docs give for a kind.
func argoCheck(kind *kinds.Entry) string {
	block := regexp.MustCompile("(?s)```yaml\n(data:.*?)```").FindSubmatch(sim.Must(os.ReadFile(repo + "docs/gitops.md")))
	var config struct{ Data map[string]string }
	var checks map[string]map[string]string
	sim.Must(0, yaml.Unmarshal(block[1], &config))
	sim.Must(0, yaml.Unmarshal([]byte(config.Data["resource.customizations"]), &checks))
	return checks[kind.GroupVersion.Group+"/*"]["health.lua"] + checks[kind.GroupVersion.Group+"/"+kind.Kind]["health.lua"]
}

func toLua(state *lua.LState, value any) lua.LValue {
	table := state.NewTable()
	switch v := value.(type) {
	case map[string]any:
		for key, item := range v {
			table.RawSetString(key, toLua(state, item))
		}
	case []any:
		for _, item := range v {
			table.Append(toLua(state, item))
		}
	case int64:
		return lua.LNumber(v)
	default:
		return lua.LString(fmt.Sprint(v))
	}
	return table
}

// verdicts returns kstatus's word and Argo CD's, for the object as the API server would give it.
func verdicts(kind *kinds.Entry, obj kube.AnyObject) string {
	u := &unstructured.Unstructured{Object: sim.Must(runtime.DefaultUnstructuredConverter.ToUnstructured(obj))}
	u.SetGroupVersionKind(kind.GroupVersion.WithKind(kind.Kind))
	if u.Object["status"] == nil {
		var crd apiextensionsv1.CustomResourceDefinition
		file := fmt.Sprintf("%smanifests/crds/%s_%s.yaml", repo, kind.GroupVersion.Group, kind.Plural)
		sim.Must(0, yaml.Unmarshal(sim.Must(os.ReadFile(file)), &crd))
		if given := crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["status"].Default; given != nil {
			var status map[string]any
			sim.Must(0, utiljson.Unmarshal(given.Raw, &status))
			u.Object["status"] = status
		}
	}
	// Argo CD runs a check without Lua's libraries, apart from the base.
	state := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer state.Close()
	lua.OpenBase(state)
	state.SetGlobal("obj", toLua(state, u.Object))
	sim.Must(0, state.DoString(argoCheck(kind)))
	return fmt.Sprint(sim.Must(kstatus.Compute(u)).Status, " ", state.GetField(state.Get(-1), "status"))
}

const (
	inProgress = "InProgress Progressing"
	failed     = "Failed Degraded"
	current    = "Current Healthy"
)

// specs has, for each kind, one that works and one that is refused.
var specs = map[string][2]string{
	"CephBlockPool": {`{replicated: {size: 1}}`, `{replicated: {size: 3}}`},
	"CephFilesystem": {
		`{metadataPool: {replicated: {size: 1}}, dataPools: [{replicated: {size: 1}}], metadataServer: {activeCount: 1}}`,
		`{metadataServer: {activeCount: 99}}`,
	},
	"CephObjectStore": {
		`{metadataPool: {replicated: {size: 1}}, dataPool: {replicated: {size: 1}}, gateway: {port: 80}}`,
		`{gateway: {securePort: 443}}`,
	},
	"CephObjectStoreUser": {`{store: cephobjectstores}`, `{keys: [{}]}`},
	"CephClient":          {`{caps: {mon: allow r}}`, `{caps: {mon: profle rbd}}`},
	"ObjectBucketClaim":   {`{storageClassName: buckets, bucketName: data}`, `{additionalConfig: {maxSize: much}}`},
}

func TestP24ANewResourceOfAnyKindIsNotCurrent(t *testing.T) {
	for _, kind := range kinds.Where(func(e *kinds.Entry) bool { return e.Validate != nil }) {
		obj := kind.New()
		obj.SetGeneration(1)
		if got := verdicts(kind, obj); got != inProgress {
			t.Errorf("%s reads as %s", kind.Kind, got)
		}
	}
}

func TestP24ToolsTellFailureFromProgress(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		listed := kinds.Where(func(e *kinds.Entry) bool { return specs[e.Kind][0] != "" })
		setSpec := func(obj kube.AnyObject, spec string) {
			sim.Must(0, json.Unmarshal(sim.Must(yaml.YAMLToJSON([]byte("spec: "+spec))), obj))
		}
		get := func(kind *kinds.Entry) kube.AnyObject {
			return sim.Must(kind.In(w.Kube).ListLive(w.Ctx, sim.Namespace, nil))[0]
		}
		expect := func(when, want string, entries ...*kinds.Entry) {
			for _, kind := range entries {
				if got := verdicts(kind, get(kind)); got != want {
					w.T.Errorf("%s, %s reads as %s: %+v", when, kind.Kind, got, get(kind))
				}
			}
		}
		sim.Must(w.Kube.StorageClasses.Create(w.Ctx, &storagev1.StorageClass{
			ObjectMeta: metav1.ObjectMeta{Name: "buckets"}, Provisioner: sim.Namespace + ".ceph.rook.io/bucket",
			Parameters: map[string]string{"objectStoreName": "cephobjectstores"},
		}))
		for _, kind := range listed {
			obj := kind.New()
			obj.SetNamespace(sim.Namespace)
			obj.SetName(kind.Plural)
			setSpec(obj, specs[kind.Kind][0])
			sim.Must(kind.In(w.Kube).Create(w.Ctx, obj))
		}
		w.Sleep(time.Minute)
		expect("with no cluster", inProgress, listed...)

		c := w.Create(func(s *cephv1.ClusterSpec) { s.Mon.Count = 1 }, w.AddOSDDisks(1, "n1"))
		all := append(listed, kinds.Named("CephCluster"))
		for range 120 {
			w.Sleep(500 * time.Millisecond)
			for _, kind := range all {
				if verdicts(kind, get(kind)) == failed {
					w.T.Fatalf("a sound %s failed on its way: %+v", kind.Kind, get(kind))
				}
			}
		}
		expect("once all runs", current, all...)

		w.Operator.Stop()
		c.Edit(func(s *cephv1.ClusterSpec) { s.Storage.DeviceFilter = "(" })
		for _, kind := range listed {
			sim.Must(kind.In(w.Kube).PatchAnyVersion(w.Ctx, get(kind), func(obj kube.AnyObject) { setSpec(obj, specs[kind.Kind][1]) }))
		}
		expect("before an edit is seen", inProgress, all...)
		w.Operator.Start()
		w.Sleep(2 * time.Minute)
		expect("with a spec that cannot work", failed, all...)
	})
}
