package released

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"sigs.k8s.io/yaml"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// fixture is the path of a snapshot's file.
type fixture string

func fixtureOf(release, name string) fixture {
	return fixture(filepath.Join("testdata", release, name+".yaml"))
}

// base is the fixture of which this one is a patch, or itself.
func (f fixture) base() fixture {
	if name, _, patch := strings.Cut(string(f), "+"); patch {
		return fixture(name + ".yaml")
	}
	return f
}

func (f fixture) json() []byte { return sim.Must(yaml.YAMLToJSON(sim.Must(os.ReadFile(string(f))))) }

func (f fixture) read() (saved sim.Snapshot) {
	text := f.json()
	if f.base() != f {
		text = sim.Must(jsonpatch.MergePatch(f.base().json(), text))
	}
	return *sim.Must(&saved, json.Unmarshal(text, &saved))
}

func (f fixture) write(saved sim.Snapshot) error {
	text := sim.Must(json.Marshal(saved))
	if f.base() != f {
		text = sim.Must(jsonpatch.CreateMergePatch(f.base().json(), text))
	}
	return os.WriteFile(string(f), sim.Must(yaml.JSONToYAML(text)), 0o644)
}

// eachRelease runs a test on the file of that name in each release's folder.
func eachRelease(t *testing.T, name string, test func(t *testing.T, path string)) {
	paths := sim.Must(filepath.Glob(filepath.Join("testdata", "[0-9a-f][0-9a-f]*", name)))
	if len(paths) == 0 {
		t.Fatalf("no release has %s", name)
	}
	for _, path := range paths {
		t.Run(filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path), func(t *testing.T) { test(t, path) })
	}
}

// objectsOf decodes the objects whose keys hold a text.
func objectsOf[T any](saved sim.Snapshot, text string) map[string]*T {
	objects := map[string]*T{}
	for key, encoded := range saved.Objects {
		if strings.Contains(key, text) {
			objects[key] = new(T)
			sim.Must(0, json.Unmarshal(encoded, objects[key]))
		}
	}
	return objects
}

// cephOf decodes the Ceph of the usual cluster.
func cephOf(saved sim.Snapshot) (state cephtest.Saved) {
	return *sim.Must(&state, json.Unmarshal(saved.Ceph[sim.Namespace], &state))
}

func expect[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
