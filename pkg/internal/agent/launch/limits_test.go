package launch

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func TestADaemonMayOpenManyFiles(t *testing.T) {
	const child = "CORVID_TEST_EXEC"
	if os.Getenv(child) != "" {
		t.Fatal(Exec("sh", "-c", "ulimit -Sn"))
	}
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit); err != nil || limit.Max <= 1024 {
		t.Skipf("the hard limit is %d (%v)", limit.Max, err)
	}
	for _, hard := range []uint64{min(limit.Max, 2048), limit.Max} {
		script := fmt.Sprintf(`ulimit -Sn 1024 && ulimit -Hn %d && exec "$@"`, hard)
		agent := exec.CommandContext(t.Context(), "sh", "-c", script, "sh", os.Args[0], "-test.run=^"+t.Name()+"$")
		agent.Env = append(os.Environ(), child+"=1")
		output, err := agent.CombinedOutput()
		if got, want := strings.TrimSpace(string(output)), fmt.Sprint(min(hard, 1048576)); got != want || err != nil {
			t.Errorf("under a hard limit of %d the daemon has %s (%v), want %s", hard, got, err, want)
		}
	}
}

func TestACacheFitsTheRealMemoryLimit(t *testing.T) {
	const target, gib = "--default-osd-memory-target=", 1 << 30
	for name, c := range map[string]struct {
		program, given string
		limit          int64
		added          string
	}{
		"a LimitRange's limit":       {"ceph-osd", "", 2 * gib, target + "1717986918"},
		"the whole node":             {"ceph-osd", "", 64 * gib, ""},
		"below Ceph's floor":         {"ceph-osd", "", gib, target + "939524096"},
		"a request that fits":        {"ceph-osd", target + "1073741824", 2 * gib, ""},
		"a request as large as it":   {"ceph-osd", target + "8589934592", 8 * gib, target + "6871947673"},
		"an MDS":                     {"ceph-mds", "", 2 * gib, "--default-mds-cache-memory-limit=1073741824"},
		"a daemon without the cache": {"ceph-mgr", "", gib, ""},
		"no limit is known":          {"ceph-osd", "", 0, ""},
	} {
		args := strings.Fields("--id=0 " + c.given)
		if got, want := fitCache(c.program, args, fmt.Sprint(c.limit)), append(args, strings.Fields(c.added)...); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
