package sim

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// InstallCOSI adds the CRD by which the operator knows that the Container Object Storage Interface is there.
func (w *World) InstallCOSI() {
	crd := &unstructured.Unstructured{}
	crd.SetGroupVersionKind(apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition"))
	crd.SetName("buckets.objectstorage.k8s.io")
	definitions := w.Kube.Dynamic.Resource(apiextensionsv1.SchemeGroupVersion.WithResource("customresourcedefinitions"))
	Must(definitions.Create(w.Ctx, crd, metav1.CreateOptions{}))
}
