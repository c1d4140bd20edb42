package validation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
)

// Storage checks one of the storage kinds or a StorageClass, by itself and against the other objects of its
// file. What the file lacks is no fault, since it may have been applied before. Other kinds give no findings.
func Storage(object runtime.Object, file []runtime.Object) Findings {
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
		for _, store := range inNamespace[*cephv1.CephObjectStore](file, o.StoreNamespace()) {
			if store.Name == o.Spec.Store && !store.AllowsUsersIn(o.Namespace) {
				fs.refuse("spec.clusterNamespace", "store "+store.Name+" takes no users from namespace "+o.Namespace,
					"add it to the store's allowUsersInNamespaces")
			}
		}
	case *cephv1.CephObjectStoreAccount:
		fs = ObjectStoreAccount(o)
	case *cephv1.CephBucketTopic:
		fs = BucketTopic(o)
	case *cephv1.CephBucketNotification:
		fs = BucketNotification(o)
		fs.notificationInFile(o, file)
	case *cephv1.CephClient:
		fs = Client(o)
		for _, other := range inNamespace[*cephv1.CephClient](file, o.Namespace) {
			if other.Name != o.Name && other.UserName() == o.UserName() {
				fs.refuse("spec.name", "CephClient "+other.Name+" is also client."+o.UserName(), "give each its own name")
			}
		}
	case *v1alpha1.ObjectBucketClaim:
		fs = BucketClaim(o)
		fs.claimInFile(o, file)
	case *storagev1.StorageClass:
		fs.storageClass(o, file)
	}
	fs.siteInFile(object, file)
	fs.poolsInFile(object, file)
	return fs
}

func inNamespace[T metav1.Object](file []runtime.Object, namespace string) []T {
	var found []T
	for _, object := range file {
		if typed, ok := object.(T); ok && typed.GetNamespace() == namespace {
			found = append(found, typed)
		}
	}
	return found
}

// declaredPool is a pool that a resource asks for.
type declaredPool struct {
	cephv1.PoolSpec
	name, namespace, owner, path string
}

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

func (fs *Findings) poolsInFile(object runtime.Object, file []runtime.Object) {
	for _, pool := range declaredPools(object) {
		for _, cluster := range inNamespace[*cephv1.CephCluster](file, pool.namespace) {
			*fs = append(*fs, PoolInCluster(pool.path, pool.PoolSpec, &cluster.Spec)...)
			fs.poolFits(pool, cluster)
		}
		for _, document := range file {
			for _, other := range declaredPools(document) {
				if other.namespace == pool.namespace && other.name == pool.name && other.owner != pool.owner {
					fs.refuse(pool.path, other.owner+" also has the pool "+pool.name, "rename one of them")
				}
			}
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

func (fs *Findings) claimInFile(claim *v1alpha1.ObjectBucketClaim, file []runtime.Object) {
	spec := claim.Spec
	for _, document := range file {
		switch other := document.(type) {
		case *storagev1.StorageClass:
			if other.Name == spec.StorageClassName && spec.BucketName+spec.GenerateBucketName+other.Parameters["bucketName"] == "" {
				fs.refuse("spec.bucketName", "neither the claim nor its StorageClass names a bucket", "set generateBucketName")
			}
		case *v1alpha1.ObjectBucketClaim:
			same := other.Namespace == claim.Namespace && other.Name == claim.Name
			if !same && spec.BucketName != "" &&
				other.Spec.BucketName == spec.BucketName && other.Spec.StorageClassName == spec.StorageClassName {
				fs.refuse("spec.bucketName", "claim "+other.Name+" names the same bucket",
					"share a bucket through a StorageClass with the parameter bucketName")
			}
		}
	}
}

func (fs *Findings) storageClass(class *storagev1.StorageClass, file []runtime.Object) {
	parameters := class.Parameters
	switch {
	case strings.HasSuffix(class.Provisioner, "ceph.rook.io/bucket"):
		if parameters["objectStoreName"] == "" {
			fs.refuse("parameters.objectStoreName", "no store is named", "name a CephObjectStore")
		}
		namespace := cmp.Or(parameters["objectStoreNamespace"], strings.TrimSuffix(class.Provisioner, ".ceph.rook.io/bucket"))
		refersTo(fs, "objectStoreName", parameters, inNamespace[*cephv1.CephObjectStore](file, namespace))
	case strings.HasSuffix(class.Provisioner, "cephfs.csi.ceph.com"):
		refersTo(fs, "fsName", parameters, inNamespace[*cephv1.CephFilesystem](file, parameters["clusterID"]))
	case strings.HasSuffix(class.Provisioner, "rbd.csi.ceph.com"):
		pools := inNamespace[*cephv1.CephBlockPool](file, parameters["clusterID"])
		refersTo(fs, "pool", parameters, pools)
		refersTo(fs, "dataPool", parameters, pools)
		if slices.ContainsFunc(pools, func(p *cephv1.CephBlockPool) bool {
			return p.Name == parameters["pool"] && p.Spec.IsErasureCoded()
		}) {
			fs.refuse("parameters.pool", "an erasure-coded pool cannot list images",
				"name a replicated pool here, and this one as dataPool")
		}
	}
}

// refersTo warns of a likely typo: the file has resources of the kind, and the parameter names none of them.
func refersTo[T metav1.Object](fs *Findings, parameter string, parameters map[string]string, candidates []T) {
	inFile(fs, "parameters."+parameter, parameters[parameter], candidates)
}

// inFile warns of a name that none of the file's objects of a kind has.
func inFile[T metav1.Object](fs *Findings, path, name string, candidates []T) {
	var names []string
	for _, candidate := range candidates {
		names = append(names, candidate.GetName())
	}
	if name != "" && len(names) > 0 && !slices.Contains(names, name) && !slices.Contains(names, "") {
		fs.warn(path, fmt.Sprintf("this file has %s, but no %s", strings.Join(names, ", "), name),
			"correct the name, or check that it exists")
	}
}
