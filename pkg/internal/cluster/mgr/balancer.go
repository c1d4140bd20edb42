package mgr

import (
	"cmp"
	"context"
	"syscall"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	balancerModeOption  = "mgr/balancer/mode"
	defaultBalancerMode = "upmap"
)

// wantedBalancerMode is "" if the mode is not the spec's to set.
func wantedBalancerMode(spec *cephv1.ClusterSpec) string {
	module := listed(spec, balancerModule)
	if !module.Enabled || configured(spec, balancerModeOption) {
		return ""
	}
	return cmp.Or(module.Settings.BalancerMode, defaultBalancerMode)
}

// syncBalancer sets the mode of a listed balancer, after the oldest client release that can follow it.
func syncBalancer(ctx context.Context, c *pass.Cluster, options map[string]string) error {
	mode, release := wantedBalancerMode(c.Spec), "luminous"
	if mode == "" {
		return nil
	}
	if mode == "read" || mode == "upmap-read" {
		// Ceph 18 would bar older clients, and only then refuse the mode.
		if c.Image.Version.Major < ceph.Squid {
			return ceph.NewError("balancer mode", syscall.EINVAL, "mode "+mode+" needs Ceph 19 or later")
		}
		release = "reef"
	}
	if ceph.ReleaseMajor(c.View.OSDs.MinCompatClient) < ceph.ReleaseMajor(release) {
		if err := c.Ceph.RequireClientRelease(ctx, release); err != nil {
			return err
		}
	}
	if cmp.Or(options[balancerModeOption], defaultBalancerMode) == mode {
		return nil
	}
	return c.Ceph.SetBalancerMode(ctx, mode)
}
