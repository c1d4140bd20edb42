package kinds

import (
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/client/clientset/versioned"
	cephclient "github.com/corvid-operator/corvid/pkg/client/clientset/versioned/typed/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// Clusters is the entry of CephCluster.
var Clusters = add(Resource[*cephv1.CephCluster]{
	Info:          &Info{Kind: "CephCluster", Plural: "cephclusters", ExportKey: "clusters"},
	In:            func(c *kube.Client) *kube.Resource[*cephv1.CephCluster] { return c.Clusters },
	Validate:      validation.Cluster,
	RestoreStatus: func(to, from *cephv1.CephCluster) { to.Status.Cephx = from.Status.Cephx },
})

// BlockPools is the entry of CephBlockPool.
var BlockPools = add(Resource[*cephv1.CephBlockPool]{
	Info:     &Info{Kind: "CephBlockPool", Plural: "cephblockpools", ExportKey: "blockPools", RefersTo: []*Info{Clusters.Info}},
	In:       through(versioned.Interface.CephV1, cephclient.CephV1Interface.CephBlockPools),
	Validate: validation.BlockPool,
	Status:   func(obj *cephv1.CephBlockPool) *cephv1.ResourceStatus { return &obj.Status.ResourceStatus },
	RestoreStatus: func(to, from *cephv1.CephBlockPool) {
		to.Status.Info, to.Status.PoolID = from.Status.Info, from.Status.PoolID
	},
	Lag: func(obj *cephv1.CephBlockPool) *cephv1.MirroringLag { return obj.Status.MirroringLag },
})

// RBDMirrors is the entry of CephRBDMirror.
var RBDMirrors = add(Resource[*cephv1.CephRBDMirror]{
	Info:     &Info{Kind: "CephRBDMirror", Plural: "cephrbdmirrors", ExportKey: "rbdMirrors", RefersTo: []*Info{Clusters.Info}},
	In:       through(versioned.Interface.CephV1, cephclient.CephV1Interface.CephRBDMirrors),
	Validate: validation.RBDMirror,
	Status:   func(obj *cephv1.CephRBDMirror) *cephv1.ResourceStatus { return &obj.Status.ResourceStatus },
	RestoreStatus: func(to, from *cephv1.CephRBDMirror) {
		to.Status.Info, to.Status.Cephx = from.Status.Info, from.Status.Cephx
	},
})

// Filesystems is the entry of CephFilesystem.
var Filesystems = add(Resource[*cephv1.CephFilesystem]{
	Info:     &Info{Kind: "CephFilesystem", Plural: "cephfilesystems", ExportKey: "filesystems", RefersTo: []*Info{Clusters.Info}},
	In:       through(versioned.Interface.CephV1, cephclient.CephV1Interface.CephFilesystems),
	Validate: validation.Filesystem,
	Status:   func(obj *cephv1.CephFilesystem) *cephv1.ResourceStatus { return &obj.Status.ResourceStatus },
	RestoreStatus: func(to, from *cephv1.CephFilesystem) {
		to.Status.Info, to.Status.Cephx = from.Status.Info, from.Status.Cephx
	},
	Lag: func(obj *cephv1.CephFilesystem) *cephv1.MirroringLag { return obj.Status.MirroringLag },
})

// FilesystemMirrors is the entry of CephFilesystemMirror.
var FilesystemMirrors = add(Resource[*cephv1.CephFilesystemMirror]{
	Info: &Info{
		Kind: "CephFilesystemMirror", Plural: "cephfilesystemmirrors", ExportKey: "filesystemMirrors", RefersTo: []*Info{Clusters.Info},
	},
	In:       through(versioned.Interface.CephV1, cephclient.CephV1Interface.CephFilesystemMirrors),
	Validate: validation.FilesystemMirror,
	Status:   func(obj *cephv1.CephFilesystemMirror) *cephv1.ResourceStatus { return &obj.Status.ResourceStatus },
	RestoreStatus: func(to, from *cephv1.CephFilesystemMirror) {
		to.Status.Info, to.Status.Cephx = from.Status.Info, from.Status.Cephx
	},
})

// NFSes is the entry of CephNFS.
var NFSes = add(Resource[*cephv1.CephNFS]{
	Info:     &Info{Kind: "CephNFS", Plural: "cephnfses", ExportKey: "nfses", RefersTo: []*Info{Clusters.Info, BlockPools.Info}},
	In:       through(versioned.Interface.CephV1, cephclient.CephV1Interface.CephNFSes),
	Validate: validation.NFS,
	Status:   func(obj *cephv1.CephNFS) *cephv1.ResourceStatus { return &obj.Status.ResourceStatus },
	RestoreStatus: func(to, from *cephv1.CephNFS) {
		to.Status.Info, to.Status.Cephx = from.Status.Info, from.Status.Cephx
	},
})

// RadosNamespaces is the entry of CephBlockPoolRadosNamespace.
var RadosNamespaces = add(Resource[*cephv1.CephBlockPoolRadosNamespace]{
	Info: &Info{
		Kind: "CephBlockPoolRadosNamespace", Plural: "cephblockpoolradosnamespaces", ExportKey: "radosNamespaces",
		RefersTo: []*Info{Clusters.Info, BlockPools.Info},
	},
	In:       through(versioned.Interface.CephV1, cephclient.CephV1Interface.CephBlockPoolRadosNamespaces),
	Validate: validation.RadosNamespace,
	Status: func(obj *cephv1.CephBlockPoolRadosNamespace) *cephv1.ResourceStatus {
		return &obj.Status.ResourceStatus
	},
	RestoreStatus: func(to, from *cephv1.CephBlockPoolRadosNamespace) { to.Status.Info = from.Status.Info },
	Lag:           func(obj *cephv1.CephBlockPoolRadosNamespace) *cephv1.MirroringLag { return obj.Status.MirroringLag },
})

// SubVolumeGroups is the entry of CephFilesystemSubVolumeGroup.
var SubVolumeGroups = add(Resource[*cephv1.CephFilesystemSubVolumeGroup]{
	Info: &Info{
		Kind: "CephFilesystemSubVolumeGroup", Plural: "cephfilesystemsubvolumegroups", ExportKey: "subVolumeGroups",
		RefersTo: []*Info{Clusters.Info, Filesystems.Info},
	},
	In:       through(versioned.Interface.CephV1, cephclient.CephV1Interface.CephFilesystemSubVolumeGroups),
	Validate: validation.SubVolumeGroup,
	Status: func(obj *cephv1.CephFilesystemSubVolumeGroup) *cephv1.ResourceStatus {
		return &obj.Status.ResourceStatus
	},
	RestoreStatus: func(to, from *cephv1.CephFilesystemSubVolumeGroup) { to.Status.Info = from.Status.Info },
})

// ObjectStores is the entry of CephObjectStore.
var ObjectStores = add(Resource[*cephv1.CephObjectStore]{
	Info: &Info{
		Kind: "CephObjectStore", Plural: "cephobjectstores", ExportKey: "objectStores", RefersTo: []*Info{Clusters.Info, Zones.Info},
	},
	In:       through(versioned.Interface.CephV1, cephclient.CephV1Interface.CephObjectStores),
	Validate: validation.ObjectStore,
	Status:   func(obj *cephv1.CephObjectStore) *cephv1.ResourceStatus { return &obj.Status.ResourceStatus },
	RestoreStatus: func(to, from *cephv1.CephObjectStore) {
		to.Status.Info, to.Status.Cephx = from.Status.Info, from.Status.Cephx
	},
})

// ObjectUsers is the entry of CephObjectStoreUser.
var ObjectUsers = add(Resource[*cephv1.CephObjectStoreUser]{
	Info: &Info{
		Kind: "CephObjectStoreUser", Plural: "cephobjectstoreusers", ExportKey: "objectUsers",
		RefersTo: []*Info{Clusters.Info, ObjectStores.Info, ObjectAccounts.Info},
	},
	In:            through(versioned.Interface.CephV1, cephclient.CephV1Interface.CephObjectStoreUsers),
	Validate:      validation.ObjectStoreUser,
	Status:        func(obj *cephv1.CephObjectStoreUser) *cephv1.ResourceStatus { return &obj.Status.ResourceStatus },
	RestoreStatus: func(to, from *cephv1.CephObjectStoreUser) { to.Status.Info = from.Status.Info },
})

// CephClients is the entry of CephClient.
var CephClients = add(Resource[*cephv1.CephClient]{
	Info:     &Info{Kind: "CephClient", Plural: "cephclients", ExportKey: "cephClients", RefersTo: []*Info{Clusters.Info}},
	In:       through(versioned.Interface.CephV1, cephclient.CephV1Interface.CephClients),
	Validate: validation.Client,
	Status:   func(obj *cephv1.CephClient) *cephv1.ResourceStatus { return &obj.Status.ResourceStatus },
	RestoreStatus: func(to, from *cephv1.CephClient) {
		to.Status.Info, to.Status.Cephx = from.Status.Info, from.Status.Cephx
	},
})
