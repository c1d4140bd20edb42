package rbdmirror

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	mappingName = "rook-ceph-csi-mapping-config"
	mappingKey  = "csi-mapping-config-json"
)

// idMapping is one entry of ceph-csi's list, from the peer's ids to this cluster's.
type idMapping struct {
	ClusterIDMapping map[string]string
	RBDPoolIDMapping []map[string]string
}

// mapVolumes lets ceph-csi find the copy of a volume whose handle names the peer's cluster and pool. No entry is ever
// removed, since a volume keeps its handle long after its first site has gone.
func mapVolumes(ctx context.Context, c *pass.Cluster, peerCluster, cluster string, peerPool, pool int) error {
	if peerCluster == "" {
		return nil
	}
	configMap, err := c.Kube.ConfigMaps.Ensure(ctx, &corev1.ConfigMap{
		ObjectMeta: c.Meta(mappingName), Data: map[string]string{mappingKey: "[]"},
	})
	if err != nil || kube.Paused(configMap) {
		return err
	}
	text, err := withMapping(configMap.Data[mappingKey], peerCluster, cluster, strconv.Itoa(peerPool), strconv.Itoa(pool))
	if err != nil {
		return fmt.Errorf("key %s of ConfigMap %s needs correcting: %w", mappingKey, mappingName, err)
	}
	_, err = c.Kube.ConfigMaps.Patch(ctx, configMap, func(next *corev1.ConfigMap) {
		next.Data = kube.Merged(next.Data, map[string]string{mappingKey: text})
	})
	return err
}

// withMapping adds an entry unless one says as much, and keeps the others as they are.
func withMapping(text, peerCluster, cluster, peerPool, pool string) (string, error) {
	var entries []json.RawMessage
	if strings.TrimSpace(text) != "" {
		if err := json.Unmarshal([]byte(text), &entries); err != nil {
			return "", err
		}
	}
	for _, raw := range entries {
		var entry idMapping
		if err := json.Unmarshal(raw, &entry); err != nil {
			return "", err
		}
		mapsPool := func(pools map[string]string) bool { return pools[peerPool] == pool }
		if entry.ClusterIDMapping[peerCluster] == cluster && slices.ContainsFunc(entry.RBDPoolIDMapping, mapsPool) {
			return text, nil
		}
	}
	entry, err := json.Marshal(idMapping{map[string]string{peerCluster: cluster}, []map[string]string{{peerPool: pool}}})
	if err != nil {
		return "", err
	}
	encoded, err := json.Marshal(append(entries, entry))
	return string(encoded), err
}
