package csi

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// unusedIDs picks the clusterIDs that no Area and no volume has. Without its id, a volume could be neither mounted nor deleted.
func unusedIDs(ctx context.Context, c *pass.Cluster, want access, ids []string) ([]string, error) {
	ids = slices.DeleteFunc(ids, func(id string) bool {
		return id == want.ClusterID || slices.ContainsFunc(want.Areas, func(a Area) bool { return a.ClusterID == id })
	})
	for _, list := range []kube.Lister[*corev1.PersistentVolume]{c.Kube.CSIVolumes.List, c.Kube.CSIVolumes.ListLive} {
		if len(ids) == 0 {
			break
		}
		volumes, err := list(ctx, "", nil)
		if err != nil {
			return nil, err
		}
		for _, volume := range volumes {
			if kube.IsCephVolume(volume) {
				ids = slices.DeleteFunc(ids, func(id string) bool { return id == volume.Spec.CSI.VolumeAttributes["clusterID"] })
			}
		}
	}
	return ids, nil
}
