package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupName is the API group of this package's kinds.
const GroupName = "ceph.rook.io"

// SchemeGroupVersion is the group and version of this package's kinds.
var SchemeGroupVersion = schema.GroupVersion{Group: GroupName, Version: "v1"}

// Resource qualifies a resource's plural name with the group.
func Resource(resource string) schema.GroupResource {
	return SchemeGroupVersion.WithResource(resource).GroupResource()
}

// AddToScheme registers this package's kinds.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(SchemeGroupVersion,
		&CephCluster{}, &CephClusterList{},
		&CephBlockPool{}, &CephBlockPoolList{},
		&CephFilesystem{}, &CephFilesystemList{},
		&CephObjectRealm{}, &CephObjectRealmList{},
		&CephObjectZoneGroup{}, &CephObjectZoneGroupList{},
		&CephObjectZone{}, &CephObjectZoneList{},
		&CephObjectStore{}, &CephObjectStoreList{},
		&CephObjectStoreUser{}, &CephObjectStoreUserList{},
		&CephObjectStoreAccount{}, &CephObjectStoreAccountList{},
		&CephBucketTopic{}, &CephBucketTopicList{},
		&CephBucketNotification{}, &CephBucketNotificationList{},
		&CephClient{}, &CephClientList{},
		&CephNFS{}, &CephNFSList{},
		&CephCOSIDriver{}, &CephCOSIDriverList{},
		&CephNVMeOFGateway{}, &CephNVMeOFGatewayList{},
		&CephFilesystemMirror{}, &CephFilesystemMirrorList{},
		&CephRBDMirror{}, &CephRBDMirrorList{},
		&CephBlockPoolRadosNamespace{}, &CephBlockPoolRadosNamespaceList{},
		&CephFilesystemSubVolumeGroup{}, &CephFilesystemSubVolumeGroupList{},
	)
	metav1.AddToGroupVersion(scheme, SchemeGroupVersion)
	return nil
}
