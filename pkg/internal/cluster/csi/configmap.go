package csi

import (
	"context"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Several clusters may share these ConfigMaps, so they have no owner.
const (
	configName  = "rook-ceph-csi-config"
	configKey   = "csi-cluster-config-json"
	mappingName = "rook-ceph-csi-mapping-config"
	mappingKey  = "csi-mapping-config-json"
)

func findConfigMaps(ctx context.Context, c *pass.Cluster) ([]corev1.ConfigMap, error) {
	return everywhere(c, func(namespace string) ([]corev1.ConfigMap, error) {
		list, err := c.Kube.Core.CoreV1().ConfigMaps(namespace).List(ctx, metav1.ListOptions{FieldSelector: "metadata.name=" + configName})
		if err != nil {
			return nil, fmt.Errorf("list ConfigMaps %s: %w", configName, err)
		}
		return slices.DeleteFunc(list.Items, func(m corev1.ConfigMap) bool { return m.Name != configName }), nil
	})
}

// syncConfigMaps updates each ConfigMap that lists the cluster or lies beside its CephConnection.
func syncConfigMaps(ctx context.Context, c *pass.Cluster, want access, connections []string) (pass.Report, error) {
	all, err := findConfigMaps(ctx, c)
	if err != nil {
		return pass.Report{}, err
	}
	var namespaces []string
	for _, configMap := range all {
		list, err := parseEntries(configMap.Data[configKey])
		if err == nil && list.mention(c.Namespace) || slices.Contains(connections, configMap.Namespace) {
			namespaces = append(namespaces, configMap.Namespace)
		}
	}
	if needsDefault(c, namespaces) {
		namespaces = append(namespaces, defaultNamespace(c))
	}
	slices.Sort(namespaces)
	report := pass.Done("the mons are published as clusterID %s in namespace %s", c.Namespace, pass.Some(namespaces))
	var errs []error
	for _, namespace := range namespaces {
		configMap := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: configName}}
		if i := slices.IndexFunc(all, func(m corev1.ConfigMap) bool { return m.Namespace == namespace }); i >= 0 {
			configMap = &all[i]
		}
		list, err := parseEntries(configMap.Data[configKey])
		if err != nil {
			// It may hold other clusters' entries, so it is not ours to start afresh.
			report = pass.Blocked(ReasonConfigDamaged, "key %s of ConfigMap %s/%s cannot be updated: %v; correct it",
				configKey, namespace, configName, err)
			continue
		}
		errs = append(errs, writeEntries(ctx, c, configMap, list, want), ensureMapping(ctx, c, namespace))
	}
	return report, errors.Join(errs...)
}

func writeEntries(ctx context.Context, c *pass.Cluster, configMap *corev1.ConfigMap, list entries, want access) error {
	list, changed, err := list.with(want)
	if err != nil || kube.Paused(configMap) {
		return err
	}
	edit := func(next *corev1.ConfigMap) {
		disown(next)
		if changed {
			next.Data = kube.Merged(next.Data, map[string]string{configKey: list.String()})
		}
	}
	if configMap.ResourceVersion == "" {
		edit(configMap)
		_, err = c.Kube.ConfigMaps.Create(ctx, configMap)
	} else {
		_, err = c.Kube.ConfigMaps.Patch(ctx, configMap, edit)
	}
	return err
}

// ensureMapping makes the list of mirrored clusters, which the driver mounts and an admin fills.
func ensureMapping(ctx context.Context, c *pass.Cluster, namespace string) error {
	mapping, err := c.Kube.ConfigMaps.Ensure(ctx, &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: mappingName}, Data: map[string]string{mappingKey: "[]"},
	})
	if err == nil && !kube.Paused(mapping) {
		_, err = c.Kube.ConfigMaps.Patch(ctx, mapping, disown)
	}
	return err
}

// disown keeps the ConfigMap from going with Rook's operator.
func disown(configMap *corev1.ConfigMap) {
	configMap.OwnerReferences = slices.DeleteFunc(configMap.OwnerReferences, func(ref metav1.OwnerReference) bool {
		return ref.Kind == "Deployment"
	})
}

func removeEntries(ctx context.Context, c *pass.Cluster) error {
	all, err := findConfigMaps(ctx, c)
	errs := []error{err}
	for _, configMap := range all {
		if list, err := parseEntries(configMap.Data[configKey]); err == nil && list.mention(c.Namespace) && !kube.Paused(&configMap) {
			_, err := c.Kube.ConfigMaps.Patch(ctx, &configMap, func(next *corev1.ConfigMap) {
				next.Data[configKey] = list.without(c.Namespace).String()
			})
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}
