package csipod

import (
	"slices"
	"strings"
	"testing"
)

const usage = "Usage of cephcsi:\n  -csi-addons-endpoint string\n    \tan endpoint\n  -log_dir string\n    \t-not a flag\n  -v value\n"

func FuzzFlagsAreThoseOfTheUsage(f *testing.F) {
	f.Add(usage)
	f.Fuzz(func(t *testing.T, text string) {
		report, _ := Describe("Cephcsi Version: v3", text)
		for _, flag := range report.Flags {
			if !strings.Contains(text, "-"+flag) || strings.ContainsAny(flag, " =") {
				t.Errorf("%q is no flag of it", flag)
			}
		}
	})
}

func TestDescribe(t *testing.T) {
	got, err := Describe("Cephcsi Version: canary\nGit Commit: 52fcb7b00\n", usage)
	if err != nil || got.Version != "canary" || !slices.Equal(got.Flags, []string{"csi-addons-endpoint", "log_dir", "v"}) {
		t.Errorf("got %+v, %v", got, err)
	}
	if got, err := Describe("Cephcsi Version: \nGit Commit: \n", usage); err != nil || got.Version != "" {
		t.Errorf("a build with no version gives %+v, %v", got, err)
	}
	if _, err := Describe("hello", usage); err == nil {
		t.Error("another program passes for the driver")
	}
}
