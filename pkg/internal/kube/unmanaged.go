package kube

import (
	"context"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// unmanagedKinds are those of Rook's kinds that need a cluster, and on which corvid does not act.
var unmanagedKinds = []string{
	"CephBlockPoolRadosNamespace", "CephBucketNotification", "CephBucketTopic", "CephFilesystemMirror",
	"CephFilesystemSubVolumeGroup", "CephNFS", "CephNVMeOFGateway", "CephObjectRealm", "CephObjectStoreAccount",
	"CephObjectZone", "CephObjectZoneGroup", "CephRBDMirror",
}

// UnmanagedRookObjects lists, as "Kind name", a namespace's objects of Rook's other kinds. It asks the
// server, where their CRDs exist only if Rook has been installed.
func (c *Client) UnmanagedRookObjects(ctx context.Context, namespace string) ([]string, error) {
	var names []string
	for _, kind := range unmanagedKinds {
		plural := strings.ToLower(kind) + "s"
		if strings.HasSuffix(plural, "ss") {
			plural = strings.ToLower(kind) + "es"
		}
		resource := schema.GroupVersionResource{Group: "ceph.rook.io", Version: "v1", Resource: plural}
		list, err := c.Metadata.Resource(resource).Namespace(namespace).List(ctx, metav1.ListOptions{})
		if apierrors.IsNotFound(err) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("list %s: %w", plural, err)
		}
		for _, item := range list.Items {
			names = append(names, kind+" "+item.Name)
		}
	}
	slices.Sort(names)
	return names, nil
}
