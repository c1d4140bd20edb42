package v1

import (
	"encoding/json"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
)

// survives checks that text means want, and is written back the same by a typed client and by an unstructured one.
func survives[T comparable](t *testing.T, text string, want T) {
	t.Helper()
	var got, converted T
	if err := json.Unmarshal([]byte(text), &got); err != nil || got != want {
		t.Errorf("%s decodes as %+v, %v", text, got, err)
	}
	if again, err := json.Marshal(want); err != nil || string(again) != text {
		t.Errorf("%s is written back as %s, %v", text, again, err)
	}
	loose, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&want)
	if err == nil {
		err = runtime.DefaultUnstructuredConverter.FromUnstructured(loose, &converted)
	}
	if err != nil || converted != want {
		t.Errorf("%s is converted to %+v, %v", text, converted, err)
	}
}

func TestFalseOutrightDiffersFromAbsent(t *testing.T) {
	survives(t, `{}`, DisruptionManagementSpec{})
	survives(t, `{"managePodBudgets":true}`, DisruptionManagementSpec{ManagePodBudgets: true})
	survives(t, `{"managePodBudgets":false}`, DisruptionManagementSpec{NoPodBudgets: true})
	survives(t, `{"enabled":true}`, DashboardSpec{Enabled: true})
	survives(t, `{"enabled":true,"ssl":true}`, DashboardSpec{Enabled: true, SSL: true})
	survives(t, `{"enabled":true,"ssl":false}`, DashboardSpec{Enabled: true, NoSSL: true})
	survives(t, `{"size":1}`, ReplicatedSpec{Size: 1})
	survives(t, `{"size":1,"requireSafeReplicaSize":true}`, ReplicatedSpec{Size: 1, RequireSafeReplicaSize: true})
	survives(t, `{"requireSafeReplicaSize":false,"size":1}`, ReplicatedSpec{Size: 1, NoSafeReplicaSize: true})
}

func TestTrueWinsOverAFalseThatWasRead(t *testing.T) {
	data, err := json.Marshal(DisruptionManagementSpec{ManagePodBudgets: true, NoPodBudgets: true})
	if err != nil || string(data) != `{"managePodBudgets":true}` {
		t.Errorf("got %s, %v", data, err)
	}
}

func TestAnEmptyOpMaskAllowsNothing(t *testing.T) {
	for text, want := range map[string][]string{
		`{}`:                           {"read", "write", "delete"},
		`{"opMask":[]}`:                nil,
		`{"opMask":["delete","read"]}`: {"read", "delete"},
	} {
		var spec ObjectStoreUserSpec
		if err := json.Unmarshal([]byte(text), &spec); err != nil {
			t.Fatal(err)
		}
		if got := spec.DeepCopy().AllowedOperations(); !slices.Equal(got, want) {
			t.Errorf("%s allows %v", text, got)
		}
		if again, err := json.Marshal(spec); err != nil || string(again) != text {
			t.Errorf("%s is written back as %s, %v", text, again, err)
		}
	}
}
