package manifest

import (
	"regexp"

	"github.com/corvid-operator/corvid/pkg/apis/validation"
)

// retiredFields are those that an earlier Rook had, by kind. Neither its CRDs of today nor corvid's keep them.
var retiredFields = []struct{ kind, path, instead string }{
	{"CephCluster", `monitoring\.rulesNamespace`, "apply the alert rules yourself"},
	{"CephCluster", `mon\.preferredCount`, "mon.count alone says how many there are"},
	{"CephCluster", `rbdMirroring`, "a CephRBDMirror runs those daemons"},
	{"CephCluster", `cleanupPolicy\.deleteDataDirOnHosts`, "cleanupPolicy.confirmation has replaced it"},
	{"CephCluster", `driveGroups`, "storage selects the disks"},
	{"CephCluster", `storage\.(nodes\[\d+\]\.)?location`, "the nodes' topology labels place the OSDs"},
	{"CephCluster", `.*\.volumeClaimTemplate(s\[\d+\])?\.spec\.resources\.claims`, "Kubernetes ignored it"},
	{"CephObjectStore", `healthCheck\.(bucket|livenessProbe)`, "the readiness probe checks the gateways"},
	{"CephObjectStore", `gateway\.type`, "every gateway serves S3"},
	{"CephObjectStore", `gateway\.externalRgwEndpoints\[\d+\]\.(nodeName|targetRef)`, "only ip and hostname count"},
	{"CephNFS", `security\..*\.volumeSource\.(awsElasticBlockStore|azureDisk|azureFile|cephfs|cinder|csi|downwardAPI|ephemeral|fc|` +
		`flexVolume|flocker|gcePersistentDisk|gitRepo|glusterfs|iscsi|nfs|photonPersistentDisk|portworxVolume|quobyte|rbd|scaleIO|` +
		`storageos|vsphereVolume)`, "use a Secret, a ConfigMap or a claim"},
	{"CephNVMeOFGateway", `pool`, "it has no successor in the spec"},
}

// retired returns the warning for a field that Rook once had.
func retired(kind, path string) (validation.Finding, bool) {
	for _, field := range retiredFields {
		if field.kind == kind && regexp.MustCompile(`^spec\.`+field.path+`$`).MatchString(path) {
			return validation.Finding{
				Severity: validation.Warning, Path: path,
				Cause: "Rook once had this field, and it has no effect any more",
				Fix:   "remove it, since kubectl and a server-side apply refuse it; " + field.instead,
			}, true
		}
	}
	return validation.Finding{}, false
}
