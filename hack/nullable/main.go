// Command nullable rewrites CRD files so that each optional field of a spec may be written with no value.
// A plain apply drops such a key, but a server-side one is refused unless the schema allows null.
// It also gives each status a default, by which GitOps tools know that the operator has yet to see a resource.
package main

import (
	"fmt"
	"os"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

func main() {
	for _, file := range os.Args[1:] {
		if err := rewrite(file); err != nil {
			fmt.Fprintf(os.Stderr, "%s: %v\n", file, err)
			os.Exit(1)
		}
	}
}

func rewrite(file string) error {
	var crd struct {
		metav1.TypeMeta
		Metadata metav1.ObjectMeta                            `json:"metadata"`
		Spec     apiextensionsv1.CustomResourceDefinitionSpec `json:"spec"`
	}
	text, err := os.ReadFile(file)
	if err == nil {
		err = yaml.UnmarshalStrict(text, &crd)
	}
	if err != nil {
		return err
	}
	for _, version := range crd.Spec.Versions {
		var replicas string
		if version.Subresources != nil && version.Subresources.Scale != nil {
			replicas = version.Subresources.Scale.SpecReplicasPath
		}
		allowNull(new(version.Schema.OpenAPIV3Schema.Properties["spec"]), ".spec", replicas)
		markUnseen(version.Schema.OpenAPIV3Schema)
	}
	if text, err = yaml.Marshal(crd); err != nil {
		return err
	}
	return os.WriteFile(file, append([]byte("---\n"), text...), 0o644)
}

// markUnseen keeps kstatus from taking a resource with no status for Current.
func markUnseen(resource *apiextensionsv1.JSONSchemaProps) {
	status := resource.Properties["status"]
	if _, has := status.Properties["observedGeneration"]; has {
		status.Default = &apiextensionsv1.JSON{Raw: []byte(`{"observedGeneration":-1}`)}
		resource.Properties["status"] = status
	}
}

// allowNull spares a field with a default, which a stored null would not get. It also spares a map's values:
// Go reads a null there as an entry, so a limit with no value would become a limit of 0. And it spares the
// replicas of the scale subresource, where the server refuses a null that it has not dropped.
func allowNull(s *apiextensionsv1.JSONSchemaProps, path, replicas string) {
	for key, field := range s.Properties {
		allowNull(&field, path+"."+key, replicas)
		if !slices.Contains(s.Required, key) && field.Default == nil && path+"."+key != replicas {
			field.Nullable = true
			// The server holds a null against an enum even so, but not against allOf.
			if field.Enum != nil {
				field.AllOf, field.Enum = append(field.AllOf, apiextensionsv1.JSONSchemaProps{Enum: field.Enum}), nil
			}
		}
		s.Properties[key] = field
	}
	if s.Items != nil {
		allowNull(s.Items.Schema, path+"[]", replicas)
	}
	if s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil {
		allowNull(s.AdditionalProperties.Schema, path+".*", replicas)
	}
}
