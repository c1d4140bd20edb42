package mgr

import (
	"context"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const optionSection = "mgr"

// readOptions returns the options that are stored for all mgrs.
func readOptions(ctx context.Context, c *pass.Cluster) (map[string]string, error) {
	stored, err := c.Ceph.ConfigDump(ctx)
	ofMgrs := map[string]string{}
	for _, option := range stored {
		if option.Who() == optionSection {
			ofMgrs[option.Name] = option.Value
		}
	}
	return ofMgrs, err
}

// configured reports whether cephConfig names a mgr option, which is then not ours to set.
func configured(spec *cephv1.ClusterSpec, option string) bool {
	return options.InSpec(spec, options.Key{Who: optionSection, Name: option})
}
