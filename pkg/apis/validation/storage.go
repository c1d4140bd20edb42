package validation

import (
	"cmp"
	"fmt"
	"strings"

	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
)

// Storage checks one of the storage kinds or a StorageClass, by itself and against the other objects of its
// file. What the file lacks is no fault, since it may have been applied before. Other kinds give no findings.
// For many objects of one file, use File.Check.
func Storage(object runtime.Object, file []runtime.Object) Findings {
	return NewFile(file).Check(object)
}

// Check is Storage for one of the file's objects.
func (f *File) Check(object runtime.Object) Findings {
	var fs Findings
	switch o := object.(type) {
	case *cephv1.CephBlockPool:
		fs = BlockPool(o)
	case *cephv1.CephRBDMirror:
		fs = RBDMirror(o)
	case *cephv1.CephFilesystem:
		fs = Filesystem(o)
	case *cephv1.CephBlockPoolRadosNamespace:
		fs = RadosNamespace(o)
	case *cephv1.CephFilesystemSubVolumeGroup:
		fs = SubVolumeGroup(o)
	case *cephv1.CephFilesystemMirror:
		fs = FilesystemMirror(o)
	case *cephv1.CephCOSIDriver:
		fs = COSIDriver(o)
	case *cephv1.CephNVMeOFGateway:
		fs = NVMeOFGateway(o)
	case *cephv1.CephNFS:
		fs = NFS(o)
	case *cephv1.CephObjectRealm:
		fs = Realm(o)
	case *cephv1.CephObjectZoneGroup:
		fs = ZoneGroup(o)
	case *cephv1.CephObjectZone:
		fs = Zone(o)
	case *cephv1.CephObjectStore:
		fs = ObjectStore(o)
	case *cephv1.CephObjectStoreUser:
		fs = ObjectStoreUser(o)
		store, found := lookUp[*cephv1.CephObjectStore](f, o.StoreNamespace(), o.Spec.Store)
		if found && !store.AllowsUsersIn(o.Namespace) {
			fs.refuse("spec.clusterNamespace", "store "+store.Name+" takes no users from namespace "+o.Namespace,
				"add it to the store's allowUsersInNamespaces")
		}
	case *cephv1.CephObjectStoreAccount:
		fs = ObjectStoreAccount(o)
	case *cephv1.CephBucketTopic:
		fs = BucketTopic(o)
	case *cephv1.CephBucketNotification:
		fs = BucketNotification(o)
		refersTo[*cephv1.CephBucketTopic](&fs, f, "spec.topic", o.Namespace, o.Spec.Topic)
	case *cephv1.CephClient:
		fs = Client(o)
		if other := f.rival(exclusiveOf(o)); other != "" {
			fs.refuse("spec.name", "CephClient "+other+" is also client."+o.UserName(), "give each its own name")
		}
	case *v1alpha1.ObjectBucketClaim:
		fs = BucketClaim(o)
		fs.claimInFile(o, f)
	case *storagev1.StorageClass:
		fs.storageClass(o, f)
	}
	fs.siteInFile(object, f)
	fs.poolsInFile(object, f)
	return fs
}

// declaredPool is a pool that a resource asks for.
type declaredPool struct {
	cephv1.PoolSpec
	name, namespace, owner, path string
}

func (p declaredPool) exclusive() exclusive { return exclusive{"pool", p.namespace, p.name} }

func declaredPools(object runtime.Object) []declaredPool {
	var pools []declaredPool
	add := func(kind string, owner metav1.Object, path, name string, spec cephv1.PoolSpec) {
		if spec.IsReplicated() || spec.IsErasureCoded() {
			pools = append(pools, declaredPool{spec, name, owner.GetNamespace(), kind + " " + owner.GetName(), path})
		}
	}
	switch o := object.(type) {
	case *cephv1.CephBlockPool:
		add("CephBlockPool", o, "spec", o.PoolName(), o.Spec.PoolSpec)
	case *cephv1.CephFilesystem:
		for i, pool := range o.Pools() {
			add("CephFilesystem", o, filesystemPoolPath(i), pool.Name, pool.PoolSpec)
		}
	case *cephv1.CephObjectStore:
		if o.Spec.Zone.Name == "" {
			add("CephObjectStore", o, "spec.metadataPool", o.Name+".rgw.meta", o.Spec.MetadataPool)
			add("CephObjectStore", o, "spec.dataPool", o.Name+".rgw.buckets.data", o.Spec.DataPool)
		}
	case *cephv1.CephObjectZone:
		add("CephObjectZone", o, "spec.metadataPool", o.Name+".rgw.meta", o.Spec.MetadataPool)
		add("CephObjectZone", o, "spec.dataPool", o.Name+".rgw.buckets.data", o.Spec.DataPool)
	}
	return pools
}

func (fs *Findings) poolsInFile(object runtime.Object, file *File) {
	for _, pool := range declaredPools(object) {
		// A second cluster in the namespace has its own finding.
		if names := namesOf[*cephv1.CephCluster](file, pool.namespace); len(names) > 0 {
			cluster, _ := lookUp[*cephv1.CephCluster](file, pool.namespace, names[0])
			*fs = append(*fs, PoolInCluster(pool.path, pool.PoolSpec, &cluster.Spec)...)
			fs.poolFits(pool, cluster)
		}
		if other := file.rival(pool.exclusive(), pool.owner); other != "" {
			fs.refuse(pool.path, other+" also has the pool "+pool.name, "rename one of them")
		}
	}
}

// PoolInCluster checks a pool against the rules of a stretch cluster.
func PoolInCluster(path string, pool cephv1.PoolSpec, cluster *cephv1.ClusterSpec) Findings {
	var fs Findings
	if cluster.Mon.IsStretched() && pool.Replicated.Size != 4 {
		fs.refuse(path, "a stretch cluster keeps two copies in each of two zones", "use replicated.size 4")
	}
	return fs
}

// poolFits refuses a pool that could never be whole on the nodes that a cluster lists.
func (fs *Findings) poolFits(pool declaredPool, cluster *cephv1.CephCluster) {
	storage := cluster.Spec.Storage
	if storage.UseAllNodes || len(storage.Nodes) == 0 || len(storage.StorageClassDeviceSets) > 0 || cluster.Spec.External.Enable {
		return
	}
	need, field := pool.Replicated.Size/max(pool.Replicated.ReplicasPerFailureDomain, 1), ".replicated.size"
	if code := pool.ErasureCoded; pool.IsErasureCoded() {
		need, field = cmp.Or(code.CrushNumFailureDomains, code.DataChunks+code.CodingChunks), ".erasureCoded"
	}
	if domain := cmp.Or(pool.FailureDomain, "host"); domain != "osd" && need > len(storage.Nodes) {
		fs.refuse(pool.path+field, fmt.Sprintf("the pool needs %d failure domains of type %s, and CephCluster %s lists %d nodes",
			need, domain, cluster.Name, len(storage.Nodes)), "list more nodes, ask for fewer copies, or set failureDomain to osd")
	}
}

func (fs *Findings) claimInFile(claim *v1alpha1.ObjectBucketClaim, file *File) {
	spec := claim.Spec
	class, found := lookUp[*storagev1.StorageClass](file, "", spec.StorageClassName)
	if found && spec.BucketName+spec.GenerateBucketName+class.Parameters["bucketName"] == "" {
		fs.refuse("spec.bucketName", "neither the claim nor its StorageClass names a bucket", "set generateBucketName")
	}
	if other := file.rival(exclusiveOf(claim)); other != "" {
		fs.refuse("spec.bucketName", "claim "+other+" names the same bucket",
			"share a bucket through a StorageClass with the parameter bucketName")
	}
}

func (fs *Findings) storageClass(class *storagev1.StorageClass, file *File) {
	parameters, cluster := class.Parameters, class.Parameters["clusterID"]
	switch {
	case strings.HasSuffix(class.Provisioner, "ceph.rook.io/bucket"):
		if parameters["objectStoreName"] == "" {
			fs.refuse("parameters.objectStoreName", "no store is named", "name a CephObjectStore")
		}
		namespace := cmp.Or(parameters["objectStoreNamespace"], strings.TrimSuffix(class.Provisioner, ".ceph.rook.io/bucket"))
		refersTo[*cephv1.CephObjectStore](fs, file, "parameters.objectStoreName", namespace, parameters["objectStoreName"])
	case strings.HasSuffix(class.Provisioner, "cephfs.csi.ceph.com"):
		refersTo[*cephv1.CephFilesystem](fs, file, "parameters.fsName", cluster, parameters["fsName"])
	case strings.HasSuffix(class.Provisioner, "rbd.csi.ceph.com"):
		refersTo[*cephv1.CephBlockPool](fs, file, "parameters.pool", cluster, parameters["pool"])
		refersTo[*cephv1.CephBlockPool](fs, file, "parameters.dataPool", cluster, parameters["dataPool"])
		if pool, found := lookUp[*cephv1.CephBlockPool](file, cluster, parameters["pool"]); found && pool.Spec.IsErasureCoded() {
			fs.refuse("parameters.pool", "an erasure-coded pool cannot list images",
				"name a replicated pool here, and this one as dataPool")
		}
	}
}
