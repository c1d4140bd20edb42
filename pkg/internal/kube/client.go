package kube

import (
	"context"
	"fmt"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/client/clientset/versioned"
)

// SettingsName is the ConfigMap of the operator's settings.
const SettingsName = "rook-ceph-operator-config"

const discovered = LabelApp + "=rook-discover"

// Clientsets are the raw clients, for calls that no Resource covers.
type Clientsets struct {
	Core     kubernetes.Interface
	Rook     versioned.Interface
	Metadata metadata.Interface
	Dynamic  dynamic.Interface
}

// Connect builds the clientsets on one connection pool.
func Connect(config *rest.Config) (sets Clientsets, err error) {
	httpClient, err := rest.HTTPClientFor(config)
	if err == nil {
		sets.Core, err = kubernetes.NewForConfigAndClient(config, httpClient)
	}
	if err == nil {
		sets.Rook, err = versioned.NewForConfigAndClient(config, httpClient)
	}
	if err == nil {
		sets.Metadata, err = metadata.NewForConfigAndClient(config, httpClient)
	}
	if err == nil {
		sets.Dynamic, err = dynamic.NewForConfigAndClient(config, httpClient)
	}
	if err != nil {
		return sets, fmt.Errorf("build a Kubernetes client: %w", err)
	}
	return sets, nil
}

// Client has a Resource for each kind that corvid works with; package kinds gives those of the storage kinds.
// With no informer started, as in the CLI, every read goes to the server.
type Client struct {
	Clientsets
	CSI

	Clusters *Resource[*cephv1.CephCluster]
	// Nodes are trimmed, so patch one and never update it. Their namespace is "".
	Nodes *Resource[*corev1.Node]

	// The namespace of StorageClasses is "".
	StorageClasses *Resource[*storagev1.StorageClass]
	// Volumes are not cached. Their namespace is "".
	Volumes *Resource[*corev1.PersistentVolume]

	// These are cached if they have the label rook_cluster.
	Deployments     *Resource[*appsv1.Deployment]
	Jobs            *Resource[*batchv1.Job]
	CronJobs        *Resource[*batchv1.CronJob]
	Services        *Resource[*corev1.Service]
	ServiceAccounts *Resource[*corev1.ServiceAccount]
	Roles           *Resource[*rbacv1.Role]
	RoleBindings    *Resource[*rbacv1.RoleBinding]
	Budgets         *Resource[*policyv1.PodDisruptionBudget]
	EndpointSlices  *Resource[*discoveryv1.EndpointSlice]
	// Pods are trimmed: of a container they keep little more than its name, image and state.
	Pods *Resource[*corev1.Pod]

	// These are cached in a cluster's namespace, whatever their labels.
	Claims     *Resource[*corev1.PersistentVolumeClaim]
	Secrets    *Resource[*corev1.Secret]
	ConfigMaps *Resource[*corev1.ConfigMap]

	// These are cached in the operator's namespace: discovery's objects and the settings.
	DaemonSets   *Resource[*appsv1.DaemonSet]
	DeviceMaps   *Resource[*corev1.ConfigMap]
	SettingsMaps *Resource[*corev1.ConfigMap]

	// registry holds the Resources of the other custom kinds, by Go type.
	registry sync.Map
}

// NewClient wraps the clientsets.
func NewClient(sets Clientsets) *Client {
	c, core := &Client{Clientsets: sets, CSI: newCSI(sets)}, sets.Core
	c.Clusters = NewResource(sets.Rook, Kind[*cephv1.CephCluster]{}, sets.Rook.CephV1().CephClusters)
	c.Deployments = NewResource(core, Kind[*appsv1.Deployment]{Labels: LabelCluster, Merge: mergeDeployment}, core.AppsV1().Deployments)
	c.DaemonSets = NewResource(core, Kind[*appsv1.DaemonSet]{Labels: discovered, Merge: mergeDaemonSet}, core.AppsV1().DaemonSets)
	c.Jobs = NewResource(core, Kind[*batchv1.Job]{Labels: LabelCluster}, core.BatchV1().Jobs)
	c.CronJobs = NewResource(core, Kind[*batchv1.CronJob]{Labels: LabelCluster, Merge: mergeCronJob}, core.BatchV1().CronJobs)
	c.Pods = NewResource(core, Kind[*corev1.Pod]{Labels: LabelCluster, Trim: trimPod, indexers: cache.Indexers{nodeIndex: podNode}},
		core.CoreV1().Pods)
	c.Services = NewResource(core, Kind[*corev1.Service]{Labels: LabelCluster, Merge: mergeService}, core.CoreV1().Services)
	c.ServiceAccounts = NewResource(core, Kind[*corev1.ServiceAccount]{Labels: LabelCluster}, core.CoreV1().ServiceAccounts)
	c.Roles = NewResource(core, Kind[*rbacv1.Role]{Labels: LabelCluster, Merge: mergeRole}, core.RbacV1().Roles)
	c.RoleBindings = NewResource(core, Kind[*rbacv1.RoleBinding]{Labels: LabelCluster, Merge: mergeRoleBinding}, core.RbacV1().RoleBindings)
	c.Budgets = NewResource(core, Kind[*policyv1.PodDisruptionBudget]{Labels: LabelCluster, Merge: mergeBudget},
		core.PolicyV1().PodDisruptionBudgets)
	c.EndpointSlices = NewResource(core, Kind[*discoveryv1.EndpointSlice]{Labels: LabelCluster, Merge: mergeEndpointSlice},
		core.DiscoveryV1().EndpointSlices)
	c.Claims = NewResource(core, Kind[*corev1.PersistentVolumeClaim]{}, core.CoreV1().PersistentVolumeClaims)
	c.Secrets = NewResource(core, Kind[*corev1.Secret]{Merge: mergeSecret, metadata: metadataOf(sets.Metadata, "secrets")},
		core.CoreV1().Secrets)
	c.ConfigMaps = NewResource(core, Kind[*corev1.ConfigMap]{Merge: mergeConfigMap, metadata: metadataOf(sets.Metadata, "configmaps")},
		core.CoreV1().ConfigMaps)
	c.DeviceMaps = NewResource(core, Kind[*corev1.ConfigMap]{Labels: discovered, Merge: mergeConfigMap}, core.CoreV1().ConfigMaps)
	c.SettingsMaps = NewResource(core, Kind[*corev1.ConfigMap]{Fields: "metadata.name=" + SettingsName}, core.CoreV1().ConfigMaps)
	c.Volumes = NewResource(core, Kind[*corev1.PersistentVolume]{}, ClusterWide(core.CoreV1().PersistentVolumes))
	c.Nodes = NewResource(core, Kind[*corev1.Node]{Trim: trimNode}, ClusterWide(core.CoreV1().Nodes))
	c.StorageClasses = NewResource(core, Kind[*storagev1.StorageClass]{}, ClusterWide(core.StorageV1().StorageClasses))
	return c
}

func metadataOf(client metadata.Interface, resource string) func(string) cache.ListerWatcher {
	return func(namespace string) cache.ListerWatcher {
		api := client.Resource(corev1.SchemeGroupVersion.WithResource(resource)).Namespace(namespace)
		return cache.ToListWatcherWithWatchListSemantics(&cache.ListWatch{
			ListWithContextFunc: func(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) {
				return api.List(ctx, opts)
			},
			WatchFuncWithContext: api.Watch,
		}, client)
	}
}

func podNode(obj any) ([]string, error) {
	pod := obj.(*corev1.Pod)
	return []string{pod.Namespace + "/" + pod.Spec.NodeName}, nil
}
