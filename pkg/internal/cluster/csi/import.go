package csi

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// Import copies what a driver knows from its own ConfigMap to those that corvid's pods mount, in the same namespace.
// Entries with the cluster's mons become the cluster's, so that they follow its mons from then on.
func Import(ctx context.Context, client *kube.Client, cluster, namespace, name string) error {
	source, found, err := client.ConfigMaps.Live(ctx, namespace, name)
	if !found {
		return err
	}
	theirs, err := parseEntries(source.Data["config.json"])
	if err != nil {
		return fmt.Errorf("key config.json of ConfigMap %s/%s: %w", namespace, name, err)
	}
	target, err := client.ConfigMaps.Ensure(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: configName}})
	if err != nil {
		return err
	}
	ours, err := parseEntries(target.Data[configKey])
	if err == nil {
		ours, err = ours.joined(theirs, cluster)
	}
	if err != nil {
		return fmt.Errorf("key %s of ConfigMap %s/%s: %w", configKey, namespace, configName, err)
	}
	if _, err := client.ConfigMaps.Patch(ctx, target, func(next *corev1.ConfigMap) {
		next.Data = kube.Merged(next.Data, map[string]string{configKey: ours.String()})
	}); err != nil {
		return err
	}
	return addMappings(ctx, client, namespace, source.Data["cluster-mapping.json"])
}

// joined lets the other list win, since mounted volumes were made by it. corvid's next pass puts its own keys right.
func (e entries) joined(others entries, cluster string) (entries, error) {
	own, _ := others.find(cluster)
	next := slices.Clone(e)
	for _, entry := range others {
		id := idOf(entry)
		if mons := monitorsOf(entry); len(mons) > 0 && slices.Equal(mons, monitorsOf(own)) {
			id.Namespace = cluster
		}
		i := slices.IndexFunc(next, func(known json.RawMessage) bool { return idOf(known).ClusterID == id.ClusterID })
		if i < 0 {
			i, next = len(next), append(next, json.RawMessage("{}"))
		}
		id.Namespace = cmp.Or(idOf(next[i]).Namespace, id.Namespace)
		merged, err := mergeInto(next[i], entry)
		if err == nil {
			merged, err = mergeInto(merged, id)
		}
		if err != nil {
			return nil, err
		}
		next[i] = merged
	}
	return next, nil
}

func monitorsOf(entry json.RawMessage) []string {
	var parsed struct {
		Monitors []string `json:"monitors"`
	}
	// What cannot be read has no mons.
	_ = json.Unmarshal(entry, &parsed)
	return slices.Sorted(slices.Values(parsed.Monitors))
}
