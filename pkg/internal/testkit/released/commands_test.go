package released

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/corvid-operator/corvid/pkg/agent"
	"github.com/corvid-operator/corvid/pkg/cli"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/apitest"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestTheAgentTakesEveryStoredCommandLine(t *testing.T) {
	eachRelease(t, "*.yaml", func(t *testing.T, path string) {
		var lines [][]string
		for _, object := range objectsOf[unstructured.Unstructured](fixture(path).read(), "") {
			lines = append(lines, agentLines(object.Object)...)
		}
		if len(lines) == 0 {
			t.Fatal("no pod runs the agent")
		}
		for _, line := range lines {
			if err := parse(line); err != nil {
				t.Errorf("corvid %s: %v", strings.Join(line, " "), err)
			}
		}
	})
}

// agentLines finds the agent's arguments in containers, probes and hooks.
func agentLines(value any) (lines [][]string) {
	parts, _ := value.([]any)
	if fields, ok := value.(map[string]any); ok {
		parts = slices.Collect(maps.Values(fields))
		command, _, _ := unstructured.NestedStringSlice(fields, "command")
		if args, _, _ := unstructured.NestedStringSlice(fields, "args"); len(command) > 0 && strings.HasSuffix(command[0], "/corvid") {
			lines = append(lines, append(command[1:], args...))
		}
	}
	for _, part := range parts {
		lines = append(lines, agentLines(part)...)
	}
	return lines
}

// parse takes a command line through all of cobra's checks, and runs nothing.
func parse(line []string) error {
	root := agent.NewCommand()
	command, _, err := root.Find(line)
	if err != nil {
		return err
	}
	if command.HasSubCommands() {
		return fmt.Errorf("%s has no such command", command.CommandPath())
	}
	command.RunE = func(*cobra.Command, []string) error { return nil }
	root.SetArgs(line)
	return root.Execute()
}

// TestCopiesAreRestored runs the command on a real API server, which starts empty for each file.
func TestCopiesAreRestored(t *testing.T) {
	eachRelease(t, "*.identity", func(t *testing.T, path string) {
		server := apitest.Start(t)
		corvid(t, server, "identity", "import", "--file", path, "--yes")
		restored := expectRestored(t, server, sim.Must(os.ReadFile(path)))
		// The simulation files a claim's disks under its UID, which is new.
		origin := fixture(strings.TrimSuffix(path, ".identity") + ".yaml").read()
		if len(objectsOf[corev1.PersistentVolumeClaim](origin, "persistentvolumeclaims/")) == 0 {
			expectComeback(t, origin, restored)
		}
	})
	eachRelease(t, "*.undelete", func(t *testing.T, path string) {
		server := apitest.Start(t)
		server.Kubectl(t, "create", "namespace", sim.Namespace)
		server.Kubectl(t, "create", "--filename", path)
		corvid(t, server, "recover", "undelete", "--namespace", sim.Namespace, "--yes")
		var stash corev1.Secret
		sim.Must(0, yaml.Unmarshal(sim.Must(os.ReadFile(path)), &stash))
		expectRestored(t, server, stash.Data["copies"])
	})
}

func corvid(t *testing.T, server *apitest.Server, args ...string) {
	t.Helper()
	var out strings.Builder
	command := cli.NewCommand()
	command.SetArgs(append([]string{"--kubeconfig", server.AdminKubeconfig}, args...))
	command.SetOut(&out)
	command.SetErr(&out)
	if code := cli.Run(command); code != 0 {
		t.Fatalf("corvid %s ended with %d:\n%s", strings.Join(args, " "), code, &out)
	}
}

// copiedKinds names the resource of each list in an export.
var copiedKinds = map[string]string{
	"volumes": "persistentvolumes", "claims": "persistentvolumeclaims", "configMaps": "configmaps", "secrets": "secrets",
	"blockPools": "cephblockpools", "filesystems": "cephfilesystems", "objectStores": "cephobjectstores",
	"objectUsers": "cephobjectstoreusers", "cephClients": "cephclients", "clusters": "cephclusters",
}

// expectRestored checks that the server has all that the copies held, and returns its objects.
func expectRestored(t *testing.T, server *apitest.Server, copies []byte) map[string]json.RawMessage {
	t.Helper()
	var file map[string]any
	sim.Must(0, json.Unmarshal(copies, &file))
	restored := map[string]json.RawMessage{}
	for list, value := range file {
		items, _ := value.([]any)
		for _, item := range items {
			saved := unstructured.Unstructured{Object: item.(map[string]any)}
			name := copiedKinds[list] + "/" + saved.GetName()
			restored[name] = []byte(server.Kubectl(t, "get", name, "--namespace", sim.Namespace, "--output", "json"))
			var now map[string]any
			sim.Must(0, json.Unmarshal(restored[name], &now))
			expectKept(t, substance(name, saved.Object), substance(name, now))
		}
	}
	if len(restored) == 0 {
		t.Fatal("the file holds no object")
	}
	return restored
}

func substance(name string, object map[string]any) facts {
	all := facts{}
	for _, path := range [][]string{{"data"}, {"spec"}, {"status", "info"}, {"status", "cephx"}, {"status", "poolID"}} {
		if value, found, _ := unstructured.NestedFieldNoCopy(object, path...); found {
			all.add(name+"/"+strings.Join(path, "/"), value)
		}
	}
	return all
}

// expectComeback runs the operator on the restored objects alone, and on the old hosts and disks.
func expectComeback(t *testing.T, origin sim.Snapshot, restored map[string]json.RawMessage) {
	sim.Run(t, func(w *sim.World) {
		rebuilt := origin
		rebuilt.Objects = restored
		c := load(w, rebuilt)
		w.Operator.Start()
		after := awaitReady(c)
		kept := cephContents(origin)
		// An export does not hold the operator's own key to a gateway, which is made anew.
		maps.DeleteFunc(kept, func(path, _ string) bool { return strings.Contains(path, "/rgw-admin-ops-user/keys/") })
		expectKept(w.T, kept, cephContents(after))
		for id, osd := range cephOf(after).OSDMap.OSDs {
			if !osd.Up {
				w.T.Errorf("osd.%d is down", id)
			}
		}
	})
}
