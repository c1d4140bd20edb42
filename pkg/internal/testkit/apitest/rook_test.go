package apitest_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/corvid-operator/corvid/pkg/cli"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/apitest"
)

// faultyExamples have a true error, at a placeholder that the user has to fill in.
var faultyExamples = map[string]string{
	"object-multisite-pull-realm.yaml":      "spec.pull.endpoint",
	"object-multisite-pull-realm-test.yaml": "spec.pull.endpoint",
}

func TestRooksExamplesApplyUnchanged(t *testing.T) {
	if os.Getenv("CORVID_LAB_ROOK") == "" {
		t.Skip("needs Rook's examples: name the folder that holds them in CORVID_LAB_ROOK")
	}
	root := filepath.Join(os.Getenv("CORVID_LAB_ROOK"), "examples")
	ofRook := regexp.MustCompile(`(?m)^apiVersion: (ceph\.rook\.io|objectbucket\.io)/`)
	var files, documents []string
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".yaml" {
			return err
		}
		text, err := os.ReadFile(filepath.Join(root, name))
		if ofRook.Match(text) {
			files = append(files, name)
			all := regexp.MustCompile(`(?m)^---.*$`).Split(string(text), -1)
			documents = append(documents, slices.DeleteFunc(all, func(document string) bool { return !ofRook.MatchString(document) })...)
		}
		return err
	})
	if err != nil || len(files) < 50 {
		t.Fatalf("found %d examples: %v", len(files), err)
	}
	t.Logf("%d files hold %d resources", len(files), len(documents))

	for _, name := range files {
		var out strings.Builder
		command := cli.NewCommand()
		command.SetArgs([]string{"validate", "-f", filepath.Join(root, name)})
		command.SetOut(&out)
		command.SetErr(&out)
		want, faulty := faultyExamples[name]
		if err := command.ExecuteContext(t.Context()); (err != nil) != faulty || !strings.Contains(out.String(), want) {
			t.Errorf("validate %s: %v\n%s", name, err, &out)
		}
	}

	s := apitest.Start(t)
	for _, namespace := range []string{"rook-ceph", "rook-ceph-external", "rook-ceph-secondary"} {
		s.Kubectl(t, "create", "namespace", namespace)
	}
	for _, how := range [][]string{{"apply"}, {"apply", "--server-side"}, {"create"}} {
		out, err := s.TryKubectl(strings.Join(documents, "\n---\n"), append(how, "--dry-run=server", "--validate=strict", "-f", "-")...)
		lines := strings.Split(out, "\n")
		passed := func(line string) bool { return strings.HasSuffix(line, "(server dry run)") }
		if others := slices.DeleteFunc(slices.Clone(lines), passed); err != nil || len(lines)-len(others) != len(documents) {
			t.Errorf("%v: %v\n%s", how, err, strings.Join(others, "\n"))
		}
	}
}
