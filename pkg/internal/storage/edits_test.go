package storage_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// editBase is a resource whose fields are each set, and each removed again. Every kind that users write needs one in editBases.
type editBase struct {
	kind, name, spec string
	needs            func(*sim.World)
	// only narrows the walk to the fields with this prefix.
	only string
	// values come before editValues.
	values map[string]string
	// more are whole patches, for what no single field of the base shows.
	more []string
	// differs has, by a word of a patch, a pattern of the lines of the world that may differ with nothing said.
	differs map[string]string
	// stride, for a dear kind, walks only one of so many fields, unless CORVID_SIM_EVERY_WRITE is set.
	stride int
	// describe lists what the kind makes, where describeWorld does not see it.
	describe func(*sim.World) []string
}

// valueOf returns the value given for the longest end of a path, or "".
func (b editBase) valueOf(path string) string {
	for _, values := range []map[string]string{b.values, editValues} {
		for i := range path {
			if value, given := values[path[i:]]; given {
				return value
			}
		}
	}
	return ""
}

// fieldPatches walks a spec's type, and returns a merge patch for each field, or "" if it has no value for one.
// A pool's fields are walked in CephBlockPool alone.
func (b editBase) fieldPatches(t reflect.Type, path string) map[string]string {
	patches := map[string]string{}
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		at, of := strings.Trim(path+"."+name, "."), field.Type
		if of.Kind() == reflect.Pointer {
			of = of.Elem()
		}
		value := map[reflect.Kind]string{
			reflect.Bool: "true", reflect.Int: "2", reflect.Int32: "2", reflect.Int64: "2", reflect.Uint32: "2", reflect.Uint64: "20000",
			reflect.Float64: "0.5", reflect.String: "other",
		}[of.Kind()]
		switch {
		case of == reflect.TypeFor[map[string]string]():
			value = "{a: b}"
		case of == reflect.TypeFor[[]string]():
			value = "[other]"
		case of == reflect.TypeFor[cephv1.PoolSpec]() && at != "":
			value = `{quotas: {maxSize: 1Gi}, compressionMode: force}`
		}
		switch value = cmp.Or(b.valueOf(at), value); {
		case name == "-":
		case value != "":
			patches[at] = "{" + strings.ReplaceAll(at, ".", ": {") + ": " + value + strings.Repeat("}", strings.Count(at, ".")+1)
		case of.Kind() == reflect.Struct:
			maps.Copy(patches, b.fieldPatches(of, at))
		default:
			patches[at] = ""
		}
	}
	return patches
}

func (b editBase) object(patch string) kube.AnyObject {
	spec := sim.Must(jsonpatch.MergePatch(sim.Must(yaml.YAMLToJSON([]byte(b.spec))), sim.Must(yaml.YAMLToJSON([]byte(patch)))))
	obj := kinds.Named(b.kind).New()
	if err := json.Unmarshal(fmt.Appendf(nil, `{"spec": %s}`, spec), obj); err != nil {
		panic(fmt.Sprintf("%s: %v", patch, err))
	}
	obj.SetNamespace(sim.Namespace)
	obj.SetName(b.name)
	return obj
}

func specSchema(kind *kinds.Entry) apiextensionsv1.JSONSchemaProps {
	var crd apiextensionsv1.CustomResourceDefinition
	text := sim.Must(os.ReadFile("../../../manifests/crds/" + kind.GroupVersion.Group + "_" + kind.Plural + ".yaml"))
	sim.Must(0, yaml.Unmarshal(text, &crd))
	return crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"]
}

// isImmutable reports whether a real API server would refuse the field's edits. A field's own rule lets it be set and removed.
func (b editBase) isImmutable(schema apiextensionsv1.JSONSchemaProps, path string) bool {
	var base map[string]any
	sim.Must(0, yaml.Unmarshal([]byte(b.spec), &base))
	hasRule := func(text string) bool {
		return slices.ContainsFunc(schema.XValidations, func(v apiextensionsv1.ValidationRule) bool {
			return strings.Contains(v.Rule, text)
		})
	}
	for name := range strings.SplitSeq(path, ".") {
		if hasRule("self." + name + " == oldSelf." + name) {
			return true
		}
		if schema = schema.Properties[name]; base[name] != nil && hasRule("self == oldSelf") {
			return true
		}
		base, _ = base[name].(map[string]any)
	}
	return false
}

// outcome is what a spec has led to.
type outcome struct {
	world   []string
	applied bool
	// says is what status has to say against the resource.
	says []string
}

// verdictOn reports whether a spec has been carried out, and what status has to say against the resource.
func verdictOn(kind *kinds.Entry, obj kube.AnyObject) (applied bool, says []string) {
	var warnings []cephv1.Warning
	if cluster, isCluster := obj.(*cephv1.CephCluster); isCluster {
		status := cluster.Status
		applied, warnings = status.ObservedGeneration == cluster.Generation && status.Phase == cephv1.PhaseReady, status.Warnings
		for _, condition := range status.Conditions {
			if condition.Status != corev1.ConditionTrue || strings.Contains(condition.Message, " stay ") {
				says = append(says, condition.Message)
			}
		}
	} else {
		status := kind.Status(obj)
		if applied, warnings = storage.IsSettled(status, obj.GetGeneration()), status.Warnings; !applied {
			says = append(says, status.Message)
		}
	}
	for _, warning := range warnings {
		says = append(says, warning.Message)
	}
	return applied, says
}

// apply creates the resource with a patch to the base, or edits it to have that one, and waits until nothing changes.
func (b editBase) apply(w *sim.World, patch string) (o outcome) {
	kind := kinds.Named(b.kind)
	if obj, exists := lookUp(w, kind.In(w.Kube), sim.Namespace, b.name); exists {
		sim.Must(kind.In(w.Kube).PatchAnyVersion(w.Ctx, obj, func(obj kube.AnyObject) {
			reflect.ValueOf(obj).Elem().FieldByName("Spec").Set(reflect.ValueOf(b.object(patch)).Elem().FieldByName("Spec"))
		}))
	} else {
		b.needs(w)
		putSecret(w, sim.Namespace, "given", "k", "0123456789")
		sim.Must(kind.In(w.Kube).Create(w.Ctx, b.object(patch)))
	}
	if kind.Info == kinds.Clusters.Info {
		w.Sleep(45 * time.Second) // a node keeps its own daemons for a while after the last other has left
	}
	for range 8 {
		w.Sleep(15 * time.Second)
		before := o.world
		if o.world = describeWorld(w); b.describe != nil {
			o.world = append(o.world, b.describe(w)...)
		}
		obj, _ := lookUp(w, kind.In(w.Kube), sim.Namespace, b.name)
		if o.applied, o.says = verdictOn(kind, obj); slices.Equal(before, o.world) {
			break
		}
	}
	return o
}

var random = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{16,}|uid-[0-9]+|([0-9]+\.){3}[0-9]+`)

// limit spells a quota that was never set as one that was lifted.
func limit(quota *int64) int64 {
	if quota == nil {
		return -1
	}
	return *quota
}

// describeWorld lists what users of Ceph and of the namespace can tell apart.
func describeWorld(w *sim.World) (lines []string) {
	add := func(name string, facts ...any) {
		lines = append(lines, random.ReplaceAllString(name+" "+string(sim.Must(json.Marshal(facts))), "*"))
	}
	for _, name := range w.Objects(sim.Namespace) {
		if !strings.HasPrefix(name, "pods/") && !strings.HasPrefix(name, "configmaps/corvid-") {
			add(name)
		}
	}
	for _, d := range sim.Must(w.Kube.Deployments.List(w.Ctx, sim.Namespace, nil)) {
		spec := d.Spec.DeepCopy()
		delete(spec.Template.Annotations, "corvid/batch") // marks a restart
		add(d.Name, d.Labels, spec)
	}
	for _, s := range sim.Must(w.Kube.Services.List(w.Ctx, sim.Namespace, nil)) {
		add(s.Name, s.Labels, s.Annotations["a"], s.Spec.Ports)
	}
	for _, b := range sim.Must(w.Kube.Budgets.List(w.Ctx, sim.Namespace, nil)) {
		add(b.Name, b.Spec)
	}
	w.Ceph().With(func(s *cephtest.State) {
		for name, pool := range s.OSDMap.Pools {
			// The autoscaler has the last word on pg_num, and false is a flag's default.
			properties := maps.Clone(s.PoolData(name).Properties)
			maps.DeleteFunc(properties, func(name, value string) bool { return name == "pg_num" && !pool.FixedPGs || value == "false" })
			add("pool "+name, pool.Size, pool.MinSize, pool.Applications, properties)
			for _, rule := range s.Placements().Rules {
				if profile := s.Placements().Profiles[pool.ErasureCodeProfile]; rule.ID == pool.CrushRule {
					add("rule of "+name, rule.Steps, profile["k"], profile["m"], profile["plugin"], profile["stripe_unit"])
				}
			}
		}
		for who, options := range s.Config {
			for name, value := range options {
				add("option "+who+"/"+name, value)
			}
		}
		for entity, user := range s.Users {
			add("user "+entity, user.Caps, user.Key[:2])
		}
		for name, fs := range s.Filesystems() {
			add("filesystem "+name, fs.MaxMDS, fs.StandbyReplay, len(fs.Pools))
		}
	})
	editStore(w, func(s *rgwtest.State) {
		for id, user := range s.Users {
			add("S3 user "+id, user.DisplayName, user.MaxBuckets, user.OpMask, fmt.Sprint(user.Caps),
				limit(user.UserQuota.MaxSize), limit(user.UserQuota.MaxObjects), len(user.Keys), user.Keys[0].AccessKey == "0123456789")
		}
		for name, bucket := range s.Buckets {
			add("bucket "+name, bucket.Documents)
		}
	})
	slices.Sort(lines)
	return lines
}

func (b editBase) compared(patch string, world []string) []string {
	for word, pattern := range b.differs {
		if strings.Contains(patch, word) {
			world = slices.DeleteFunc(slices.Clone(world), regexp.MustCompile(pattern).MatchString)
		}
	}
	return world
}

// walk sets and removes one field, and reports whether it has any effect.
func (b editBase) walk(t *testing.T, patch string, without outcome) bool {
	var with, removed, added outcome
	sim.Run(t, func(w *sim.World) {
		if with = b.apply(w, patch); !with.applied {
			return
		}
		// A removal that leaves nothing saves making the base again.
		if removed = b.apply(w, "{}"); reflect.DeepEqual(removed, without) {
			added = b.apply(w, patch)
		}
	})
	if !with.applied {
		t.Logf("it is not carried out: %q", with.says)
		return false
	}
	if added.world == nil {
		sim.Run(t, func(w *sim.World) {
			b.apply(w, "{}")
			added = b.apply(w, patch)
		})
	}
	for how, pair := range map[string][2]outcome{"set": {with, added}, "removed": {without, removed}} {
		made, edited := pair[0], pair[1]
		explained := slices.ContainsFunc(edited.says, func(text string) bool { return !slices.Contains(made.says, text) })
		if diff := gocmp.Diff(b.compared(patch, made.world), b.compared(patch, edited.world)); diff != "" && !explained {
			t.Errorf("once the field is %s, status says nothing of this (-made so +edited):\n%s", how, diff)
		}
	}
	return !slices.Equal(with.world, without.world)
}

func TestT8AnEditEndsLikeACreationOrSaysWhatStays(t *testing.T) {
	// No field of a CephNVMeOFGateway has an effect.
	walked := func(kind *kinds.Entry) bool { return kind.Validate != nil && kind.Info != kinds.NVMeOFGateways.Info }
	for _, kind := range kinds.Where(walked) {
		t.Run(kind.Kind, func(t *testing.T) {
			if !slices.ContainsFunc(editBases, func(b editBase) bool { return b.kind == kind.Kind && b.only == "" }) {
				t.Fatal("the kind needs an entry in editBases")
			}
			for _, base := range editBases {
				if base.kind == kind.Kind {
					base.walkAll(t, kind)
				}
			}
		})
	}
}

func (b editBase) walkAll(t *testing.T, kind *kinds.Entry) {
	var without outcome
	if sim.Run(t, func(w *sim.World) { without = b.apply(w, "{}") }); !without.applied {
		t.Fatalf("the base is not applied: %q", without.says)
	}
	spec, _ := reflect.TypeOf(kind.New()).Elem().FieldByName("Spec")
	fields, schema := b.fieldPatches(spec.Type, ""), specSchema(kind)
	maps.DeleteFunc(fields, func(path, _ string) bool { return !strings.HasPrefix(path, b.only) || b.isImmutable(schema, path) })
	patches := slices.Clone(b.more)
	for _, path := range slices.Sorted(maps.Keys(fields)) {
		if fields[path] == "" {
			t.Logf("%s has no value to try", path)
		} else if refused := kind.Validate(b.object(fields[path])).Errors(); len(refused) > 0 {
			t.Logf("%s is refused before it changes anything: %s", fields[path], refused[0].Cause)
		} else {
			patches = append(patches, fields[path])
		}
	}
	if len(patches) < len(fields)/2 {
		t.Errorf("only %d of %d fields have a value that is valid", len(patches), len(fields))
	}
	ran, seen := 0, false
	for i, patch := range patches {
		if b.stride > 0 && i >= len(b.more) && i%b.stride != 0 && os.Getenv("CORVID_SIM_EVERY_WRITE") == "" {
			continue
		}
		t.Run(patch, func(t *testing.T) { ran, seen = ran+1, b.walk(t, patch, without) || seen })
	}
	if ran > 0 && ran == len(patches) && !seen {
		t.Error("no field has an effect that the test sees; give the base values, or a describe")
	}
}
