package manifest

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
)

// installed returns the objects of one kind in install.yaml, and the size of each as JSON.
func installed[T any](t *testing.T, kind string) (objects []T, sizes []int) {
	t.Helper()
	text, err := os.ReadFile("../../../../manifests/install.yaml")
	if err != nil {
		t.Fatal(err)
	}
	values, err := split(text)
	if err != nil {
		t.Fatal(err)
	}
	for _, v := range values {
		if content, _ := v.content.(map[string]any); content["kind"] != kind {
			continue
		}
		var object T
		raw, err := json.Marshal(v.content)
		if err == nil {
			err = json.Unmarshal(raw, &object)
		}
		if err != nil {
			t.Fatal(err)
		}
		objects, sizes = append(objects, object), append(sizes, len(raw))
	}
	if len(objects) == 0 {
		t.Fatalf("install.yaml has no %s", kind)
	}
	return objects, sizes
}

func TestCRDsFitAPlainApplyAndExplainTheirFields(t *testing.T) {
	crds, sizes := installed[apiextensionsv1.CustomResourceDefinition](t, "CustomResourceDefinition")
	var described func(path string, s props)
	described = func(path string, s props) {
		for key, field := range s.Properties {
			if field.Description == "" && path+key != "metadata" {
				t.Errorf("kubectl explain has nothing for %s%s", path, key)
			}
			// Below that are Kubernetes' own types, some of which have no description.
			if strings.Count(path, ".") < 2 {
				described(path+key+".", field)
			}
		}
	}
	for i, crd := range crds {
		if sizes[i] > apivalidation.TotalAnnotationSizeLimitB-1024 {
			t.Errorf("%s has %d bytes, too many for kubectl's annotation", crd.Name, sizes[i])
		}
		described("", *crd.Spec.Versions[0].Schema.OpenAPIV3Schema)
	}
}

func TestRolesHaveNoWildcardAndBindOnlyByName(t *testing.T) {
	roles, _ := installed[rbacv1.ClusterRole](t, "ClusterRole")
	for _, role := range roles {
		for _, rule := range role.Rules {
			words := slices.Concat(rule.APIGroups, rule.Resources, rule.Verbs, rule.NonResourceURLs)
			if strings.Contains(strings.Join(words, ""), "*") || slices.Contains(rule.Verbs, "escalate") ||
				slices.Contains(rule.Verbs, "bind") && len(rule.ResourceNames) == 0 {
				t.Errorf("%s grants too much: %s", role.Name, &rule)
			}
		}
	}
}
