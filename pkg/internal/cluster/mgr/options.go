package mgr

import (
	"context"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const optionSection = "mgr"

// readOptions returns the options that are stored for all mgrs.
func readOptions(ctx context.Context, c *pass.Cluster) (map[string]string, error) {
	stored, err := c.Ceph.ConfigDump(ctx)
	options := map[string]string{}
	for _, option := range stored {
		if option.Who() == optionSection {
			options[option.Name] = option.Value
		}
	}
	return options, err
}

// configured reports whether cephConfig names a mgr option, which is then not ours to set.
func configured(spec *cephv1.ClusterSpec, option string) bool {
	return names(spec.CephConfig, option) || names(spec.CephConfigFromSecret, option)
}

func names[Value any](sections map[string]map[string]Value, option string) bool {
	for section, options := range sections {
		for name := range options {
			if strings.TrimSpace(section) == optionSection && ceph.OptionName(name) == option {
				return true
			}
		}
	}
	return false
}
