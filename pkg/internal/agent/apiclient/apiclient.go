// Package apiclient reaches the API server from inside a pod. client-go's typed clients would link every API group
// into the agent, which each pod copies.
package apiclient

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/types"
	watch "k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/gentype"
	"k8s.io/client-go/rest"
)

// API is the part of a typed client that the agent uses.
type API[T runtime.Object] interface {
	Get(ctx context.Context, name string, opts metav1.GetOptions) (T, error)
	Watch(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error)
	Create(ctx context.Context, obj T, opts metav1.CreateOptions) (T, error)
	Update(ctx context.Context, obj T, opts metav1.UpdateOptions) (T, error)
	Patch(ctx context.Context, name string, pt types.PatchType, data []byte, opts metav1.PatchOptions, subresources ...string) (T, error)
}

// ConfigMaps returns a namespace's ConfigMaps, as the pod's account.
func ConfigMaps(namespace string) (API[*corev1.ConfigMap], error) {
	client, codec, err := connect()
	return gentype.NewClient("configmaps", client, codec, namespace, func() *corev1.ConfigMap { return &corev1.ConfigMap{} }), err
}

// Pods returns a namespace's pods, as the pod's account.
func Pods(namespace string) (API[*corev1.Pod], error) {
	client, codec, err := connect()
	return gentype.NewClient("pods", client, codec, namespace, func() *corev1.Pod { return &corev1.Pod{} }), err
}

func connect() (rest.Interface, runtime.ParameterCodec, error) {
	config, err := rest.InClusterConfig()
	if err != nil {
		return nil, nil, err
	}
	scheme := runtime.NewScheme()
	scheme.AddKnownTypes(corev1.SchemeGroupVersion, &corev1.ConfigMap{}, &corev1.Pod{})
	metav1.AddToGroupVersion(scheme, corev1.SchemeGroupVersion)
	config.APIPath, config.GroupVersion = "/api", &corev1.SchemeGroupVersion
	config.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	client, err := rest.RESTClientFor(config)
	return client, runtime.NewParameterCodec(scheme), err
}
