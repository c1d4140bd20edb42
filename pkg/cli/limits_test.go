package cli

import (
	"context"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
)

func TestEveryReaderHasTheLimits(t *testing.T) {
	const export = `{"corvidFormat": 2, "namespace": "a", "volumes": [{"spec": {"capacity": {"storage": "1e-999999999"}}}]}`
	dir := writeTree(t, map[string]string{
		"many.yaml": "a: [" + strings.Repeat("1,", 600_000) + "1]", "kustomization.yaml": "resources: [many.yaml]", "export": export,
	})
	many := filepath.Join(dir, "many.yaml")
	for _, args := range [][]string{{"validate", "-f", many}, {"validate", "-k", dir}, {"plan", "-f", many},
		{"identity", "import", "-f", many}} {
		newRig(t).run(args...).wantOneLineError(t, "more than 500000 values")
	}
	newRig(t).run("identity", "import", "-f", filepath.Join(dir, "export")).wantOneLineError(t, "in its list volumes, a quantity has")
}

// interrupting is a standard input on which nothing comes but Ctrl-C.
type interrupting struct {
	interrupt func()
	ended     <-chan struct{}
}

func (i interrupting) Read([]byte) (int, error) {
	i.interrupt()
	<-i.ended
	return 0, io.EOF
}

func TestTheFirstSignalEndsAWaitForInput(t *testing.T) {
	for _, command := range []string{"validate", "plan"} {
		ctx, cancel := context.WithCancel(t.Context())
		runApp(ctx, session.NewApp(), interrupting{cancel, t.Context().Done()}, command, "-f", "-").wantOneLineError(t, "interrupted")
	}
}
