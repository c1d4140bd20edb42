package validation

import cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"

// Cluster checks a CephCluster.
func Cluster(cluster *cephv1.CephCluster) Findings {
	var fs Findings
	if cluster.Spec.CephVersion.Image == "" && !cluster.Spec.External.Enable {
		fs.refuse("spec.cephVersion.image", "no image is given", "name an image with Ceph 18, 19 or 20")
	}
	return fs
}
