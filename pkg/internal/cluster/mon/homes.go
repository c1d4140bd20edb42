package mon

import (
	"context"

	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// FormerHosts lists the hosts on which mons that have left may still have a directory.
func FormerHosts(ctx context.Context, c *pass.Cluster) ([]string, error) {
	stored, err := record.LoadLive(ctx, c.Kube, c.Namespace)
	if err != nil {
		return nil, err
	}
	var hosts []string
	for _, gone := range stored.Value.Retired {
		hosts = append(hosts, gone.Host)
	}
	return hosts, nil
}
