package released

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestASettledClusterOpensWholeAndNothingRestarts(t *testing.T) {
	for _, name := range []string{"hosts.yaml", "claims.yaml", "options.yaml", "small.yaml"} {
		eachRelease(t, name, func(t *testing.T, path string) {
			sim.Run(t, func(w *sim.World) {
				before := fixture(path).read()
				c := load(w, before)
				pods := c.Pods()
				expect(w.T, "the daemons that run on the stored templates", len(templates(before)), len(pods))
				w.Operator.Start()
				after := awaitReady(c)
				expect(w.T, "the daemons' templates", templates(before), templates(after))
				expect(w.T, "the daemons' pods", pods, c.Pods())
				expectKept(w.T, contents(before), contents(after))
				expectKept(w.T, cephContents(before), cephContents(after))
			})
		})
	}
}

// load raises the generation of each resource, so that a stored status cannot pass for today's verdict.
func load(w *sim.World, saved sim.Snapshot) sim.Cluster {
	saved.Objects = maps.Clone(saved.Objects)
	for key, resource := range resources(saved) {
		resource.SetGeneration(resource.GetGeneration() + 1)
		saved.Objects[key] = sim.Must(resource.MarshalJSON())
	}
	w.LoadSnapshot(saved)
	// Today's corvid has another image, from which new pods copy the agent.
	w.Operator.Image = sim.OperatorImage + "-today"
	return sim.Cluster{World: w, Namespace: sim.Namespace}
}

// resources are the objects that users write and corvid reports on.
func resources(saved sim.Snapshot) map[string]*unstructured.Unstructured {
	all := objectsOf[unstructured.Unstructured](saved, "")
	maps.DeleteFunc(all, func(_ string, object *unstructured.Unstructured) bool {
		return object.GroupVersionKind().Group != "ceph.rook.io" && object.GetKind() != "ObjectBucketClaim"
	})
	return all
}

// awaitReady returns the world once every resource has been ready at its present generation for a minute.
func awaitReady(c sim.Cluster) sim.Snapshot {
	c.T.Helper()
	var flaws []string
	for deadline, calm := time.Now().Add(sim.Patience), false; time.Now().Before(deadline); calm = len(flaws) == 0 {
		c.Sleep(time.Minute)
		now := c.TakeSnapshot()
		if flaws = unready(now); len(flaws) == 0 && calm {
			return now
		}
	}
	c.T.Fatalf("not ready:\n%s\n%s", strings.Join(flaws, "\n"), c.Describe())
	return sim.Snapshot{}
}

func unready(now sim.Snapshot) (flaws []string) {
	for key, resource := range resources(now) {
		conditions, _, _ := unstructured.NestedSlice(resource.Object, "status", "conditions")
		if !slices.ContainsFunc(conditions, func(entry any) bool {
			c := entry.(map[string]any)
			return c["type"] == "Ready" && c["status"] == "True" && c["observedGeneration"] == resource.GetGeneration()
		}) {
			flaws = append(flaws, fmt.Sprintf("%s, generation %d: %v", key, resource.GetGeneration(), conditions))
		}
	}
	return flaws
}

func templates(saved sim.Snapshot) map[string]corev1.PodTemplateSpec {
	all := map[string]corev1.PodTemplateSpec{}
	for _, d := range objectsOf[appsv1.Deployment](saved, "deployments.apps/") {
		all[d.Name] = d.Spec.Template
	}
	return all
}

// facts are values by path, such as "configmaps/rook-ceph/corvid-mons/record/namesUsed".
type facts map[string]string

// add takes JSON apart, also where it lies in a string, so that a new field is no change.
func (f facts) add(path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, part := range value {
			f.add(path+"/"+key, part)
		}
	case []any:
		for i, part := range value {
			f.add(fmt.Sprint(path, "/", i), part)
		}
	case string:
		var inner any
		if strings.IndexAny(value, "{[") == 0 && json.Unmarshal([]byte(value), &inner) == nil {
			f.add(path, inner)
			return
		}
		f[path] = value
	default:
		f[path] = fmt.Sprint(value)
	}
}

// contents are what the ConfigMaps and Secrets hold, but for the operator's own namespace.
func contents(saved sim.Snapshot) facts {
	all := facts{}
	for key, object := range objectsOf[unstructured.Unstructured](saved, "") {
		if object.GetNamespace() != sim.OperatorNamespace && object.Object["data"] != nil {
			all.add(key, object.Object["data"])
		}
	}
	maps.DeleteFunc(all, func(path, _ string) bool { return inspection.MatchString(path) })
	return all
}

// inspection is what changes whenever a node's disks are looked at again.
var inspection = regexp.MustCompile(`/corvid-osd-[^/]+/(report/|record/value/(inputs|inspected|job)$)`)

// cephContents are what data depends on in Ceph: keys, OSDs, pools and buckets.
func cephContents(saved sim.Snapshot) facts {
	state := cephOf(saved)
	all := facts{"fsid": state.FSID}
	for entity, user := range state.Users {
		all["key of "+entity] = user.Key
	}
	for id, osd := range state.OSDMap.OSDs {
		all[fmt.Sprint("osd.", id)] = osd.UUID
	}
	for _, pool := range state.OSDMap.Pools {
		pool.MaxBytes = 0 // the fake copies this from the pool's properties, and the release's fake did not
	}
	all.add("pools", string(sim.Must(json.Marshal(state.OSDMap.Pools))))
	for name, store := range saved.ObjectStores {
		all.add(name, string(store))
	}
	// The operator widens its own user's caps when it first needs to, as for the dashboard's user.
	maps.DeleteFunc(all, func(path, _ string) bool { return strings.Contains(path, "/rgw-admin-ops-user/caps/") })
	return all
}

func expectKept(t *testing.T, before, after facts) {
	t.Helper()
	for _, path := range slices.Sorted(maps.Keys(before)) {
		if now, found := after[path]; !found || now != before[path] {
			t.Errorf("%s was %q, and is %q", path, before[path], now)
		}
	}
}
