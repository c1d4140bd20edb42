package csidriver

import (
	"context"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// driverType is one of the drivers in ceph-csi's image. Its keys are in package settings, and its pods' labels in package kube.
type driverType struct {
	name string
	// hasStorage reports whether a cluster has a resource that the driver serves. Without it, only a class or a volume calls for one.
	hasStorage func(ctx context.Context, client *kube.Client, namespace string) (bool, error)
	// block is set for a driver that maps devices and makes filesystems on them.
	block bool
	// native is set for a driver whose nodes speak to Ceph themselves. Only such a one has key stores, metadata and groups of snapshots.
	native bool
	// servedInPod reports whether a volume with these attributes may be mounted by a process of the node plugin's pod.
	servedInPod func(attributes map[string]string) bool
	// These are the ports of the csi-addons sidecar, in the controller and on a node's network.
	addonsPort, nodeAddonsPort int32
}

var driverTypes = []driverType{
	{
		name: settings.RBD, hasStorage: hasBlockPool, block: true, native: true, addonsPort: 9070, nodeAddonsPort: 9071,
		servedInPod: func(a map[string]string) bool { return a["mounter"] == "rbd-nbd" || isTrue(a["tryOtherMounters"]) },
	},
	{
		name: settings.CephFS, hasStorage: hasFilesystem, native: true, addonsPort: 9080, nodeAddonsPort: 9072,
		servedInPod: func(a map[string]string) bool { return a["mounter"] == "fuse" },
	},
	{name: settings.NFS, servedInPod: func(map[string]string) bool { return false }},
}

// typeOf knows a driver by its name.
func typeOf(driver string) (driverType, bool) {
	_, kind, _ := kube.CephDriver(driver)
	return sliceutil.Find(driverTypes, func(t driverType) bool { return t.name == kind })
}

// The names are Rook's, so that its drivers can be adopted in place.

// plugin names the DaemonSet, and ceph-csi's container in either kind of pod.
func (t driverType) plugin() string            { return "csi-" + t.name + "plugin" }
func (t driverType) controller() string        { return t.plugin() + "-provisioner" }
func (t driverType) metrics() string           { return t.plugin() + "-metrics" }
func (t driverType) nodeAccount() string       { return "rook-csi-" + t.name + "-plugin-sa" }
func (t driverType) controllerAccount() string { return "rook-csi-" + t.name + "-provisioner-sa" }

// key puts the type into the name of a setting.
func (t driverType) key(pattern string) string {
	return strings.Replace(pattern, "<TYPE>", strings.ToUpper(t.name), 1)
}

// Ceph's own pools, such as .mgr, hold no volumes.
func hasBlockPool(ctx context.Context, client *kube.Client, namespace string) (bool, error) {
	pools, err := kinds.BlockPools.In(client).List(ctx, namespace, nil)
	return slices.ContainsFunc(pools, func(pool *cephv1.CephBlockPool) bool {
		return !strings.HasPrefix(pool.Spec.Name, ".")
	}), ignoreMissingCRD(err)
}

func hasFilesystem(ctx context.Context, client *kube.Client, namespace string) (bool, error) {
	filesystems, err := kinds.Filesystems.In(client).List(ctx, namespace, nil)
	return len(filesystems) > 0, ignoreMissingCRD(err)
}

func ignoreMissingCRD(err error) error {
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}
