package ceph

import (
	"context"
	"fmt"
	"strings"
)

// RetryingShards lists the shards of another zone's data log in which a gateway has met changes that it could not apply,
// and will try again. Its position in the log has moved past those, and no gateway's API tells of them.
// logPool is written pool or pool:namespace.
func (c *Client) RetryingShards(ctx context.Context, logPool, sourceID string, shards int) (retrying []int, err error) {
	objects, err := c.objects()
	if err != nil {
		return nil, err
	}
	pool, namespace, _ := strings.Cut(logPool, ":")
	for shard := range shards {
		name := fmt.Sprintf("datalog.sync-status.shard.%s.%d.retry", sourceID, shard)
		keys, err := objects.OmapKeys(ctx, Object{Pool: pool, Namespace: namespace, Name: name}, "", 1)
		if err != nil {
			return nil, err
		}
		if len(keys) > 0 {
			retrying = append(retrying, shard)
		}
	}
	return retrying, nil
}
