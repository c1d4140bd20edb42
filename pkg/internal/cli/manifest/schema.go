package manifest

import (
	"embed"
	"errors"
	"path"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/yaml"
)

//go:embed schemas
var schemaFiles embed.FS

type props = apiextensionsv1.JSONSchemaProps

// kind is what a CRD says of one of our kinds.
type kind struct {
	apiVersion string
	schema     *props
}

// schemas are read at their first use, so that other commands do not pay for them.
var schemas = sync.OnceValue(func() map[string]kind {
	files, err := schemaFiles.ReadDir("schemas")
	utilruntime.Must(err)
	loaded := map[string]kind{}
	for _, file := range files {
		text, err := schemaFiles.ReadFile(path.Join("schemas", file.Name()))
		var crd apiextensionsv1.CustomResourceDefinition
		utilruntime.Must(errors.Join(err, yaml.Unmarshal(text, &crd)))
		version := crd.Spec.Versions[0]
		version.Schema.OpenAPIV3Schema.Properties["metadata"] = metadataSchema()
		loaded[crd.Spec.Names.Kind] = kind{apiVersion: crd.Spec.Group + "/" + version.Name, schema: version.Schema.OpenAPIV3Schema}
	}
	return loaded
})

// metadataSchema fills in what a CRD leaves to the API server. A field with no type takes any value.
func metadataSchema() props {
	text := props{Type: "string"}
	textMap := props{Type: "object", AdditionalProperties: &apiextensionsv1.JSONSchemaPropsOrBool{Schema: &text}}
	return props{Type: "object", Properties: map[string]props{
		"name": text, "generateName": text, "namespace": text, "labels": textMap, "annotations": textMap,
		"uid": {}, "resourceVersion": {}, "generation": {}, "selfLink": {}, "finalizers": {}, "ownerReferences": {}, "managedFields": {},
		"creationTimestamp": {}, "deletionTimestamp": {}, "deletionGracePeriodSeconds": {},
	}}
}
