package manifest

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/cli-runtime/pkg/resource"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

func TestT16OnlyWhatIsAppliedTogetherIsJudgedTogether(t *testing.T) {
	const pool = "{apiVersion: ceph.rook.io/v1, kind: CephBlockPool, metadata: {name: p, namespace: storage}, spec: " +
		"{replicated: {size: 3}}}"
	oneNode := sample + "  storage: {nodes: [{name: n1}]}\n"
	for name, tc := range map[string]struct {
		files map[string]string
		named []string
		want  string
	}{
		"one set":      {map[string]string{"cluster.yaml": oneNode, "pools/p.yaml": pool}, nil, "error spec.replicated.size"},
		"alternatives": {map[string]string{"a.yaml": oneNode, "b.yaml": sample, "p.yaml": pool}, nil, "warning metadata.name"},
		"named": {
			map[string]string{"a.yaml": oneNode, "b.yaml": sample, "p.yaml": pool}, []string{"a.yaml", "p.yaml"},
			"error spec.replicated.size",
		},
		"sites": {map[string]string{
			"big/c.yaml": strings.Replace(sample, "main", "other", 1), "big/p.yaml": pool, "small/c.yaml": oneNode,
		}, nil, ""},
		"a fault at one site": {
			map[string]string{"big/c.yaml": sample, "big/p.yaml": pool, "small/c.yaml": oneNode, "small/p.yaml": pool}, nil,
			"error spec.replicated.size",
		},
		"a kustomization": {map[string]string{"kustomization.yaml": "resources: [p.yaml]", "p.yaml": pool}, nil, "warning kind"},
	} {
		dir := t.TempDir()
		for file, text := range tc.files {
			path := filepath.Join(dir, file)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
				t.Fatal(err)
			}
		}
		options := resource.FilenameOptions{Filenames: []string{dir}, Recursive: true}
		if tc.named != nil {
			options.Filenames = sliceutil.Map(tc.named, func(file string) string { return filepath.Join(dir, file) })
		}
		documents, err := ReadAll(options, nil)
		if err != nil {
			t.Fatal(err)
		}
		Check(documents)
		var got []string
		for _, d := range documents {
			for _, f := range d.Findings {
				if !strings.HasPrefix(f.Path, "spec.storage") && f.Path != "spec.mon.count" {
					got = append(got, string(f.Severity)+" "+f.Path)
				}
			}
		}
		if strings.Join(got, ", ") != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}
