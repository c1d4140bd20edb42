package storage_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"sigs.k8s.io/yaml"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const onePool = `{replicated: {size: 1}}`

// editBase is a resource whose fields are each set, and each removed again.
type editBase struct {
	kind, name, spec string
	needs            func(*sim.World)
	// only narrows the walk to the fields with this prefix.
	only string
	// more are whole patches, for what no single field of the base shows.
	more []string
}

func external(w *sim.World) { connect(w, nil) }

var editBases = []editBase{
	{kind: "CephBlockPool", name: "p", spec: onePool, needs: external, more: []string{
		`{parameters: {pg_autoscale_mode: "off", pg_num: "4"}}`, `{parameters: {crush_rule: replicated_rule}}`,
		`{parameters: {allow_ec_overwrites: "true"}}`, `{deviceClass: hdd, enableCrushUpdates: true}`,
	}},
	{kind: "CephBlockPool", name: "p", spec: `{erasureCoded: {dataChunks: 3, codingChunks: 1}}`, needs: external, only: "erasureCoded.",
		more: []string{`{erasureCoded: {crushNumFailureDomains: 2, crushOSDsPerFailureDomain: 2}}`}},
	{kind: "CephBlockPool", name: "p", spec: `{replicated: {size: 2}, enableCrushUpdates: true}`, only: "failureDomain",
		needs: func(w *sim.World) { start(w, w.AddOSDDisks(1, "n2")) }, more: []string{`{parameters: {min_size: "2"}}`}},
	{kind: "CephClient", name: "app", spec: `{caps: {mon: allow r}}`, needs: external},
	{kind: "CephFilesystem", name: "myfs", needs: external,
		spec: `{metadataPool: ` + onePool + `, dataPools: [` + onePool + `], metadataServer: {activeCount: 1}}`},
	{kind: "CephObjectStore", name: storeName, needs: external, spec: storeSpec},
	{kind: "CephObjectStore", name: storeName, needs: func(w *sim.World) { start(w) }, spec: storeSpec, only: "none", more: []string{
		`{metadataPool: {replicated: {size: 2}}}`, `{metadataPool: {failureDomain: osd, enableCrushUpdates: true}}`,
	}},
	{kind: "CephObjectStoreUser", name: "u", spec: `{store: ` + storeName + `}`, needs: withBuckets},
	{kind: "ObjectBucketClaim", name: "c", spec: `{storageClassName: delete, bucketName: data}`, needs: withBuckets},
}

const storeSpec = `{metadataPool: ` + onePool + `, dataPool: ` + onePool + `, gateway: {port: 80}}`

// editValues has a value for each field, by the end of its path, that its type alone does not suggest.
var editValues = map[string]string{
	"capabilities": "{usage: read, users: write}", "sslOptions": "{tlsv1_2: false, noCompression: false}",
	"failureDomain": "osd", "deviceClass": "hdd", "crushRoot": "default", "compressionMode": "force", "maxSize": "1Gi",
	"parameters": `{bulk: "true", pg_autoscale_mode: "off", pg_num_min: "2"}`,
	"algorithm":  "jerasure", "stripeUnit": "16Ki", "keyType": "aes", "keyRotationPolicy": "KeyGeneration",
	"caps":       `{osd: profile rbd}`,
	"resources":  `{limits: {memory: 4Gi}}`,
	"placement":  `{tolerations: [{operator: Exists}]}`,
	"Probe":      `{probe: {periodSeconds: 7}}`,
	"Factor":     "0.25",
	"dataPools":  `[{name: first, replicated: {size: 1}}, ` + onePool + `]`,
	"rgwConfig":  `{rgw_enable_usage_log: "false", rgw_other: "1"}`,
	"enableAPIs": "[s3, admin]", "readAffinity.type": "balance", "opMask": "[read]",
	"additionalVolumeMounts": `[{subPath: a, volumeSource: {emptyDir: {}}}]`,
	"additionalConfig":       `{maxSize: 1Gi, maxObjects: "7"}`,
	"keys":                   `[{accessKeyRef: {name: given, key: k}, secretKeyRef: {name: given, key: k}}]`,
}

// fieldPatches walks a spec's type, and returns a merge patch for each field. A pool's fields are walked in CephBlockPool alone.
func fieldPatches(t reflect.Type, path string) map[string]string {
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
		for end, given := range editValues {
			if strings.HasSuffix(at, end) {
				value = given
			}
		}
		switch {
		case name == "-":
		case value != "":
			patches[at] = "{" + strings.ReplaceAll(at, ".", ": {") + ": " + value + strings.Repeat("}", strings.Count(at, ".")+1)
		case of.Kind() == reflect.Struct:
			maps.Copy(patches, fieldPatches(of, at))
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

// outcome is what a spec has led to.
type outcome struct {
	world   []string
	applied bool
	// says is what status has to say against the resource.
	says []string
}

// madeThenEdited creates a resource with one patch to the base, and edits it to have another.
func (b editBase) madeThenEdited(t *testing.T, first, second string) (made, edited outcome) {
	sim.Run(t, func(w *sim.World) {
		b.needs(w)
		putSecret(w, sim.Namespace, "given", "k", "0123456789")
		kind := kinds.Named(b.kind)
		get := func() kube.AnyObject {
			obj, _ := lookUp(w, kind.In(w.Kube), sim.Namespace, b.name)
			return obj
		}
		settle := func() (o outcome) {
			for range 6 {
				w.Sleep(15 * time.Second)
				obj := get()
				status := kind.Status(obj)
				before := o.world
				if o = (outcome{world: describeWorld(w), applied: storage.IsSettled(status, obj.GetGeneration())}); !o.applied {
					o.says = append(o.says, status.Message)
				}
				for _, warning := range status.Warnings {
					o.says = append(o.says, warning.Message)
				}
				if slices.Equal(before, o.world) {
					break
				}
			}
			return o
		}
		sim.Must(kind.In(w.Kube).Create(w.Ctx, b.object(first)))
		made = settle()
		sim.Must(kind.In(w.Kube).PatchAnyVersion(w.Ctx, get(), func(obj kube.AnyObject) {
			reflect.ValueOf(obj).Elem().FieldByName("Spec").Set(reflect.ValueOf(b.object(second)).Elem().FieldByName("Spec"))
		}))
		edited = settle()
	})
	return made, edited
}

var random = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{16,}|uid-[0-9]+`)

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

func TestT8AnEditEndsLikeACreationOrSaysWhatStays(t *testing.T) {
	for _, base := range editBases {
		kind := kinds.Named(base.kind)
		spec, _ := reflect.TypeOf(kind.New()).Elem().FieldByName("Spec")
		patches := fieldPatches(spec.Type, "")
		maps.DeleteFunc(patches, func(path, _ string) bool { return !strings.HasPrefix(path, base.only) })
		walked := 0
		for _, patch := range append(slices.Sorted(maps.Values(patches)), base.more...) {
			if refused := kind.Validate(base.object(patch)).Errors(); len(refused) > 0 {
				t.Logf("%s: %s is refused before it changes anything: %s", base.kind, patch, refused[0].Cause)
				continue
			}
			walked++
			t.Run(base.kind+" "+patch, func(t *testing.T) {
				without, added := base.madeThenEdited(t, "{}", patch)
				with, removed := base.madeThenEdited(t, patch, "{}")
				if !without.applied {
					t.Fatalf("the base is not applied: %q", without.says)
				}
				for how, pair := range map[string][2]outcome{"set": {with, added}, "removed": {without, removed}} {
					made, edited := pair[0], pair[1]
					explained := slices.ContainsFunc(edited.says, func(text string) bool { return !slices.Contains(made.says, text) })
					if diff := cmp.Diff(made.world, edited.world); with.applied && diff != "" && !explained {
						t.Errorf("once the field is %s, status says nothing of this (-made so +edited):\n%s", how, diff)
					}
				}
			})
		}
		if walked < len(patches)/2 {
			t.Errorf("%s: only %d of %d fields have a value that is valid", base.kind, walked, len(patches))
		}
	}
}
