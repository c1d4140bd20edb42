package csi

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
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

// syncConfigMaps updates each ConfigMap that lists the cluster, lies beside its CephConnection, or is mounted by corvid's drivers.
func syncConfigMaps(ctx context.Context, c *pass.Cluster, want access, connections, drivers []string) (pass.Report, error) {
	all, err := findConfigMaps(ctx, c)
	if err != nil {
		return pass.Report{}, err
	}
	namespaces := slices.Clone(drivers)
	for _, configMap := range all {
		list, err := parseEntries(configMap.Data[configKey])
		if err == nil && list.mention(c.Namespace) || slices.Contains(connections, configMap.Namespace) {
			namespaces = append(namespaces, configMap.Namespace)
		}
	}
	if needsDefault(c, namespaces) {
		namespaces = append(namespaces, defaultNamespace(c))
	}
	namespaces = sliceutil.Union(namespaces)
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
		report = pass.Worst(report, takenIDs(list, want, namespace))
		errs = append(errs, writeEntries(ctx, c, configMap, list, want), syncMapping(ctx, c, namespace))
	}
	return report, errors.Join(errs...)
}

func takenIDs(list entries, want access, namespace string) (report pass.Report) {
	for _, area := range want.Areas {
		if entry, found := list.find(area.ClusterID); found && !slices.Contains([]string{"", want.ClusterID}, idOf(entry).Namespace) {
			report = report.Warn(ReasonClusterIDTaken, "ConfigMap %s/%s gives clusterID %s to the cluster in namespace %.63s, so volumes "+
				"with it go there; create this cluster's resource again with another spec.clusterID",
				namespace, configName, area.ClusterID, idOf(entry).Namespace)
		}
	}
	return report
}

func writeEntries(ctx context.Context, c *pass.Cluster, configMap *corev1.ConfigMap, list entries, want access) error {
	list, changed, err := list.with(want)
	if err != nil || kube.Paused(configMap) {
		return err
	}
	unused, err := unusedIDs(ctx, c, want, list.areasOf(c.Namespace))
	if err != nil {
		return err
	}
	list, changed = list.withoutIDs(unused), changed || len(unused) > 0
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

// syncMapping makes the list of mirrored clusters, which the driver mounts, and adds those that the cluster's own namespace lists.
func syncMapping(ctx context.Context, c *pass.Cluster, namespace string) error {
	own, found, err := c.Kube.ConfigMaps.Get(ctx, c.Namespace, mappingName)
	if err != nil {
		return err
	}
	var more string
	if found && namespace != c.Namespace {
		more = own.Data[mappingKey]
	}
	return addMappings(ctx, c.Kube, namespace, more)
}

// addMappings leaves a list that it cannot read to the admin who wrote it.
func addMappings(ctx context.Context, client *kube.Client, namespace, more string) error {
	mapping, err := client.ConfigMaps.Ensure(ctx, &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: mappingName}, Data: map[string]string{mappingKey: "[]"},
	})
	if err != nil || kube.Paused(mapping) {
		return err
	}
	have, unreadable := parseEntries(mapping.Data[mappingKey])
	added, _ := parseEntries(more)
	added = slices.DeleteFunc(added, func(entry json.RawMessage) bool {
		return slices.ContainsFunc(have, func(known json.RawMessage) bool { return bytes.Equal(known, entry) })
	})
	_, err = client.ConfigMaps.Patch(ctx, mapping, func(next *corev1.ConfigMap) {
		disown(next)
		if unreadable == nil && len(added) > 0 {
			// ceph-csi takes the first mapping that works.
			next.Data = kube.Merged(next.Data, map[string]string{mappingKey: append(added, have...).String()})
		}
	})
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
