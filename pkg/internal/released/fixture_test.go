package released

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"sigs.k8s.io/yaml"

	"github.com/corvid-operator/corvid/pkg/internal/sim"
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
