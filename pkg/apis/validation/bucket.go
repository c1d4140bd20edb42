package validation

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
)

var (
	bucketName   = lazyRegexp(`^[a-z0-9][a-z0-9.-]+[a-z0-9]$`)
	bucketPrefix = lazyRegexp(`^[a-z0-9][a-z0-9.-]*$`)
)

// BucketClaim checks an ObjectBucketClaim. Whether it needs a name depends on its StorageClass.
func BucketClaim(claim *v1alpha1.ObjectBucketClaim) Findings {
	var fs Findings
	spec := claim.Spec
	const fix = "use 3 to 63 lower-case letters, digits, dots and dashes"
	if spec.StorageClassName == "" {
		fs.refuse("spec.storageClassName", "no StorageClass is named", "name one whose provisioner ends in ceph.rook.io/bucket")
	}
	if spec.BucketName != "" && (len(spec.BucketName) > 63 || !bucketName().MatchString(spec.BucketName)) {
		fs.refuse("spec.bucketName", fmt.Sprintf("%q is not a bucket's name", spec.BucketName), fix)
	}
	if slices.Contains([]string{"admin", "auth", "swift"}, spec.BucketName) {
		fs.warn("spec.bucketName", "a gateway serves an API under that name, unless it is told otherwise", "choose another")
	}
	if spec.GenerateBucketName != "" && !bucketPrefix().MatchString(spec.GenerateBucketName) {
		fs.refuse("spec.generateBucketName", fmt.Sprintf("%q cannot start a bucket's name", spec.GenerateBucketName), fix)
	}
	for _, key := range slices.Sorted(maps.Keys(spec.AdditionalConfig)) {
		fs.claimConfig("spec.additionalConfig."+key, key, spec.AdditionalConfig[key])
	}
	return fs
}

func (fs *Findings) claimConfig(path, key, value string) {
	switch key {
	case "maxSize", "bucketMaxSize":
		fs.byteCount(path, value)
	case "maxObjects", "bucketMaxObjects":
		if n, err := strconv.ParseInt(value, 10, 64); err != nil || n < 0 {
			fs.refuse(path, fmt.Sprintf("%q is not a number of objects", value), `write it like "1000"`)
		}
	case "bucketPolicy", "bucketLifecycle":
		var document map[string]json.RawMessage
		if err := json.Unmarshal([]byte(value), &document); err != nil {
			fs.refuse(path, "it is not a JSON object", "write it as for the AWS CLI")
		}
	case "bucketOwner":
		if value == "" || reservedObjectUser().MatchString(value) {
			fs.refuse(path, fmt.Sprintf("%q cannot own a claim's bucket", value), "name the user of a CephObjectStoreUser")
		}
	default:
		fs.refuse(path, "there is no such key",
			"use maxObjects, maxSize, bucketMaxObjects, bucketMaxSize, bucketPolicy, bucketLifecycle or bucketOwner")
	}
}
