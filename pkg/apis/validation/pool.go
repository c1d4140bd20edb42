package validation

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// cephWord is what Ceph allows in the name of a rule, a bucket, a class, a profile or an application.
var cephWord = lazyRegexp(`^[A-Za-z0-9_.-]+$`)

// BlockPool checks a CephBlockPool.
func BlockPool(pool *cephv1.CephBlockPool) Findings {
	var fs Findings
	if name := pool.Spec.Name; name != "" && name != pool.Name && !slices.Contains([]string{".mgr", ".nfs", ".nvmeof", ".rgw.root"}, name) {
		fs.refuse("spec.name", fmt.Sprintf("%q is not one of Ceph's own pools", name),
			"remove the field, and the pool takes the resource's name")
	}
	fs.poolLayout("spec", pool.Spec.PoolSpec)
	fs.poolMirroring(pool)
	if pool.Spec.Name != "" && pool.Spec.Name[0] == '.' {
		fs.poolWithOmap("spec", pool.Spec.PoolSpec)
	}
	return fs
}

// pool checks one of a filesystem or a store, which holds no images to mirror.
func (fs *Findings) pool(path string, pool cephv1.PoolSpec) {
	fs.poolLayout(path, pool)
	fs.unkept(pool.Mirroring.Enabled, path+".mirroring", "the data has no second copy")
	fs.ignored(!pool.Mirroring.Enabled && asksForMirroring(pool.Mirroring), path+".mirroring")
	fs.ignored(pool.StatusCheck != cephv1.StatusCheckSpec{}, path+".statusCheck")
}

func (fs *Findings) poolLayout(path string, pool cephv1.PoolSpec) {
	switch {
	case pool.IsReplicated() && pool.IsErasureCoded():
		fs.refuse(path, "both replicated and erasureCoded are set", "keep one")
	case pool.IsErasureCoded():
		fs.erasureCoded(path+".erasureCoded", pool.ErasureCoded)
	case pool.IsReplicated():
		fs.replicated(path+".replicated", pool)
	default:
		fs.refuse(path, "neither replicated.size nor erasureCoded is set", "set replicated.size, usually to 3")
	}
	fs.word(path+".failureDomain", pool.FailureDomain)
	fs.word(path+".crushRoot", pool.CrushRoot)
	fs.word(path+".deviceClass", pool.DeviceClass)
	fs.word(path+".application", pool.Application)
	for _, name := range slices.Sorted(maps.Keys(pool.Parameters)) {
		if name == "size" && pool.Parameters[name] != fmt.Sprint(pool.Replicated.Size) {
			fs.refuse(path+".parameters.size", "it contradicts replicated.size", "remove it")
		}
		fs.word(path+".parameters", name)
	}
	if size := pool.Quotas.MaxSize; size != nil {
		fs.byteCount(path+".quotas.maxSize", *size)
	}
}

// poolWithOmap refuses erasure coding for a pool of metadata.
func (fs *Findings) poolWithOmap(path string, pool cephv1.PoolSpec) {
	if pool.IsErasureCoded() {
		fs.refuse(path+".erasureCoded", "Ceph cannot keep metadata in an erasure-coded pool", "use replicated.size")
	}
}

func (fs *Findings) replicated(path string, pool cephv1.PoolSpec) {
	r := pool.Replicated
	if r.Size == 1 && r.RequireSafeReplicaSize {
		fs.refuse(path+".size", "one copy is lost with its disk", "use 3, or set requireSafeReplicaSize to false")
	}
	if r.TargetSizeRatio < 0 {
		fs.refuse(path+".targetSizeRatio", "it is negative", "use 0 or more")
	}
	fs.word(path+".subFailureDomain", r.SubFailureDomain)
	if each := r.ReplicasPerFailureDomain; each > 1 {
		if r.Size <= each || r.Size%each != 0 {
			fs.refuse(path+".replicasPerFailureDomain", fmt.Sprintf("%d copies do not divide into several groups of %d", r.Size, each),
				"make size a multiple of it")
		}
		if domain := cmp.Or(pool.FailureDomain, "host"); domain == cmp.Or(r.SubFailureDomain, "host") {
			fs.refuse(path+".subFailureDomain", "it is the same as failureDomain, "+domain, "name a level below failureDomain")
		}
	} else {
		fs.moot(r.SubFailureDomain != "", path+".subFailureDomain", "unless replicasPerFailureDomain is above 1")
	}
	if hybrid := r.HybridStorage; hybrid != nil {
		if hybrid.PrimaryDeviceClass == "" || hybrid.SecondaryDeviceClass == "" || r.ReplicasPerFailureDomain > 1 {
			fs.refuse(path+".hybridStorage", "it needs both device classes, and excludes replicasPerFailureDomain",
				"name both classes, or remove it")
		}
		fs.word(path+".hybridStorage.primaryDeviceClass", hybrid.PrimaryDeviceClass)
		fs.word(path+".hybridStorage.secondaryDeviceClass", hybrid.SecondaryDeviceClass)
	}
}

func (fs *Findings) erasureCoded(path string, code cephv1.ErasureCodedSpec) {
	if code.DataChunks < 2 {
		fs.refuse(path+".dataChunks", "erasure coding needs at least 2 data chunks", "use 2 or more")
	}
	if code.CodingChunks < 1 {
		fs.refuse(path+".codingChunks", "erasure coding needs at least 1 coding chunk", "use 1 or more")
	}
	domains, each := code.CrushNumFailureDomains, code.CrushOSDsPerFailureDomain
	if chunks := code.DataChunks + code.CodingChunks; (domains != 0 || each != 0) && domains*each < chunks {
		fs.refuse(path+".crushNumFailureDomains", fmt.Sprintf("%d domains of %d OSDs cannot hold %d chunks", domains, each, chunks),
			"set it together with crushOSDsPerFailureDomain")
	}
}

func (fs *Findings) word(path, text string) {
	if text != "" && !cephWord().MatchString(text) {
		fs.refuse(path, fmt.Sprintf("%q is not a name that Ceph takes", text), "use letters, digits and _.-")
	}
}

var hugeExponent = lazyRegexp(`(^|["0-9.+-])[eE][-+]?[0-9]{3}`)

// HasHugeQuantity reports whether a quantity, or JSON that holds some, has one whose arithmetic might not end. Ask before parsing.
func HasHugeQuantity(text string) bool { return hugeExponent().MatchString(text) }

func isByteCount(text string) bool {
	if HasHugeQuantity(text) {
		return false
	}
	// Ceph reads 0 as no limit, and 500m is half a byte.
	size, err := resource.ParseQuantity(text)
	return err == nil && size.Sign() >= 0 && size.CmpInt64(size.Value()) == 0
}

func (fs *Findings) byteCount(path, text string) {
	if !isByteCount(text) {
		fs.refuse(path, fmt.Sprintf("%q is not a whole number of bytes", text), "write it like 10Gi or 500M")
	}
}
