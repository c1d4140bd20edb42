package manifest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const (
	sample = `apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata:
  name: main
  namespace: storage
spec:
  cephVersion:
    image: example.test/ceph:v20
  dataDirHostPath: /var/lib/rook
  disruptionManagement:
    managePodBudgets: true
  annotations:
    all:
      example.test/owner: Zoë
  mon:
    count: 5
`
	otherKind = "apiVersion: v1\nkind: Namespace\nmetadata: {name: storage}\n"
)

func readChecked(t *testing.T, text string) []*Document {
	t.Helper()
	documents, err := Read("test", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	Check(documents)
	return documents
}

func savedForms(t testing.TB) map[string]string {
	asJSON, err := yaml.YAMLToJSON([]byte(sample))
	if err != nil {
		t.Fatal(err)
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(sample, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	return map[string]string{
		"CRLF":              strings.ReplaceAll("---\n"+sample, "\n", "\r\n"),
		"byte-order mark":   "\ufeff" + sample,
		"joined with marks": "\ufeff" + otherKind + "---\n\ufeff" + sample,
		"CR":                strings.ReplaceAll("---\n"+otherKind+"---\n"+sample, "\n", "\r"),
		"items with no kind": "apiVersion: ceph.rook.io/v1\nkind: CephClusterList\nitems:\n- " +
			strings.ReplaceAll(sample[strings.Index(sample, "metadata:"):], "\n", "\n  "),
		"UTF-16":            utf16,
		"no last newline":   strings.TrimSpace(sample),
		"several documents": "# a note\n---\n---\n" + otherKind + "--- # next\n" + sample + "...\n---\nnull\n",
		"List":              "apiVersion: v1\nkind: List\nitems:\n- " + strings.ReplaceAll(sample, "\n", "\n  "),
		"nulls":             sample + "  storage:\n  network: ~\n  resources:\n    mon:\nstatus: null\n",
		"another's status":  sample + "status: {whatever: 1, phase: [2]}\n",
		"YAML 1.1 boolean":  strings.Replace(sample, "true", "yes", 1),
		"whole float":       strings.Replace(sample, "count: 5", "count: 5.0", 1),
		"merge key":         strings.Replace(sample, "count: 5", "<<: {count: 3}\n    count: 5", 1),
		"anchor": strings.Replace(
			strings.Replace(sample, "name: main", "generation: &n 5\n  name: main", 1), "count: 5", "count: *n", 1),
		"JSON":           "\ufeff\t" + strings.ReplaceAll(string(asJSON), "/", `\/`),
		"JSON stream":    `{"apiVersion": "v1", "kind": "Namespace"}` + "\n" + string(asJSON),
		"JSON List":      `{"kind": "CephClusterList", "items": [` + string(asJSON) + `]}`,
		"JSON documents": string(asJSON) + "\n---\n" + otherKind,
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := readChecked(t, sample)[0].Object.(*cephv1.CephCluster).Spec
	if want.Mon.Count != 5 || want.Annotations["all"]["example.test/owner"] != "Zoë" {
		t.Fatalf("the plain sample reads as %+v", want)
	}
	for name, text := range savedForms(t) {
		t.Run(name, func(t *testing.T) {
			var specs []cephv1.ClusterSpec
			for _, d := range readChecked(t, text) {
				if len(d.Findings) > 0 {
					t.Errorf("findings: %s", d.Findings)
				}
				if cluster, ok := d.Object.(*cephv1.CephCluster); ok {
					if len(cluster.Spec.Resources) == 0 {
						cluster.Spec.Resources = nil
					}
					specs = append(specs, cluster.Spec)
				}
			}
			if diff := cmp.Diff([]cephv1.ClusterSpec{want}, specs); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func aliasBomb() string {
	bomb := "a0: &a0 [x]\n"
	for i := 1; i < 40; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i, i-1)
	}
	return bomb
}

func TestUnreadableFilesAreRefused(t *testing.T) {
	for _, c := range [][2]string{
		{strings.Repeat("#", MaxSize+1), "larger than 64 MiB"},
		{"a: [" + strings.Repeat("1,", 2_000_000) + "1]", "more than 500000 values"},
		{strings.Repeat("- 1\n", 300_000), "more than 500000 values"},
		{`{"a": [` + strings.Repeat("1,", 2_000_000) + "1]}", "more than 2000000 values"},
		{`{"kind": "List", "items": [` + strings.Repeat("{},", MaxObjects) + "{}]}", "more than 100000 objects"},
		{aliasBomb(), "aliases expand"},
		{"a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 20) + "]", "aliases expand"},
		{"a: &a [*a]", "aliases expand"},
		{"a: " + strings.Repeat("[", 5000) + strings.Repeat("]", 5000), "nest more than"},
		{"a: caf\xe9", "UTF-8"},
		{"a\x00:\x00", "UTF-8"},
		{sample + sample, `line 17: the key "apiVersion" is also on line 1`},
		{`{"kind": "A", "kind": "B"}`, `duplicate field "kind"`},
		{"a:\n\tb: c", "spaces, not tabs"},
		{"```yaml\n" + sample + "```", "Markdown"},
		{"a:\u00a0b\nc: d", "no-break spaces"},
		{"// a note\n{\n\"a\": 1}", "// comments"},
		{"image: {{ .Values.image }}", "render it first"},
		{"{\n\"a\": [1,\n}", "line 3: not valid JSON"},
		{`{"a": `, "ends early"},
		{`{} {} {"a" 1}`, "line 1: not valid JSON"},
		{sample + "---\na: b\n c: d\n", "not valid YAML: line 19:"},
		{otherKind + "---\n" + aliasBomb(), "aliases expand"},
		{otherKind + "\ufeff---\n" + sample, "byte-order marks inside"},
		{"{{- if .Values.cluster }}\n" + sample + "{{- end }}", "bad.yaml: line 1: the file is a template; render it first"},
		{"just some words", "line 1 is the text"},
	} {
		if _, err := Read("bad.yaml", strings.NewReader(c[0])); err == nil || !strings.Contains(err.Error(), c[1]) ||
			!strings.HasPrefix(err.Error(), "bad.yaml: ") {
			t.Errorf("%.40q: got %v, want %q", c[0], err, c[1])
		}
	}
}

func TestFindingsNameTheLineAndTheFix(t *testing.T) {
	replace := func(old, with string) string { return strings.Replace(sample, old, with, 1) }
	for _, c := range []struct {
		text string
		line int
		want string
	}{
		{replace("count", "cuont"), 16, `spec.mon.cuont: unknown key; remove it, or use the nearest known key, "count"`},
		{replace("namespace", "Namespace"), 5, `"namespace"`},
		{replace("count: 5", `count: "5"`), 16, "with no quotes"},
		{replace("count: 5", "count: -1"), 16, "use 0 or more"},
		{replace("count: 5", "count: 1e30"), 16, "too large"},
		{replace("count: 5", "count: 11"), 16, "not between 1 and 9"},
		{replace("Zoë", "no"), 14, "example.test/owner: it is the boolean false, and should be text; put it in quotes"},
		{replace("example.test/ceph:v20", "20.2"), 8, "put it in quotes"},
		{replace("name: main", "name: Main"), 4, "lower-case"},
		{replace("/v1", "/v1beta1"), 1, "write ceph.rook.io/v1"},
		{replace("CephCluster", "Cephcluster"), 2, `"CephCluster"`},
		{"a: b", 1, "no kind"},
		{sample + "  network: {provider: Host}", 17, `use one of "", "host", "multus"`},
		{sample + "  network: {provder: host}", 17, `"provider"`},
		{sample + "  resources: {mon: {limits: {memory: 2GB}}}", 17, "not a quantity"},
		{sample + "  resources: {mon: {limits: {memory: '1e-999999999'}}}", 17, "not a quantity"},
		{sample + "  resources: {mon: {limits: {cpu: 0.5}}}", 17, "put it in quotes"},
		{sample + "  storage:\n    nodes:\n    - name: a\n    -\n", 20, "nodes[1]: it is empty"},
		{sample + "  storage:\n    nodes:\n    - name: a\n    - name: b\n      deviceFilter: '*'", 21, "nodes[1].deviceFilter"},
		{"# a note\n---\n---\n" + otherKind + "---\nnull\n--- # next\n" + replace("count", "cuont"), 25, "cuont"},
		{sample + "---\n" + replace("name: main", "name: second"), 22, "CephCluster main is in the same namespace"},
	} {
		documents := readChecked(t, c.text)
		d := documents[len(documents)-1]
		if len(d.Findings) != 1 || !strings.Contains(d.Findings.String(), c.want) || d.Line(d.Findings[0].Path) != c.line {
			t.Errorf("got %q, want %q alone at line %d", d.Findings, c.want, c.line)
		}
	}
}

func TestAllFaultsAreFoundAtOnce(t *testing.T) {
	text := strings.NewReplacer("count: 5", "count: many\n    zone: a", "/var/lib/rook", "rook").Replace(sample)
	var paths []string
	for _, finding := range readChecked(t, text)[0].Findings {
		paths = append(paths, finding.Path)
	}
	if diff := cmp.Diff([]string{"spec.mon.count", "spec.mon.zone", "spec.dataDirHostPath"}, paths); diff != "" {
		t.Error(diff)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range savedForms(f) {
		f.Add(text)
	}
	f.Add(aliasBomb())
	f.Fuzz(func(t *testing.T, text string) {
		documents, err := Read("fuzz", strings.NewReader(text))
		if err != nil {
			return
		}
		Check(documents)
		for _, d := range documents {
			for _, finding := range d.Findings {
				if finding.Cause == "" || finding.Fix == "" || d.Line(finding.Path) < 0 {
					t.Errorf("%+v explains nothing", finding)
				}
			}
		}
	})
}

func TestAKustomizationsFilesAsPeopleSaveThem(t *testing.T) {
	two := otherKind + "---\n" + sample
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(two)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"CR": strings.ReplaceAll(two, "\n", "\r"), "UTF-16": utf16, "a mark": "\ufeff" + two} {
		dir := t.TempDir()
		if err := errors.Join(os.WriteFile(filepath.Join(dir, "two.yaml"), []byte(text), 0o644),
			os.WriteFile(filepath.Join(dir, "kustomization.yaml"), []byte("resources: [two.yaml]"), 0o644)); err != nil {
			t.Fatal(err)
		}
		if documents, err := kustomize(dir); len(documents) != 2 || err != nil {
			t.Errorf("%s: read %d objects of 2 (%v)", name, len(documents), err)
		}
	}
}
