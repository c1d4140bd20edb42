package objectstore

import (
	"cmp"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
)

func profileOf(obj *cephv1.CephObjectStoreUser) (rgw.Profile, rgw.Quota) {
	spec := obj.Spec
	profile := rgw.Profile{
		ID: obj.Name, DisplayName: cmp.Or(spec.DisplayName, obj.Name), MaxBuckets: defaultMaxBuckets,
		OpMask: cmp.Or(strings.Join(spec.AllowedOperations(), ", "), rgw.NoOperations),
	}
	quota := rgw.Unlimited()
	if q := spec.Quotas; q != nil {
		if q.MaxBuckets != nil {
			profile.MaxBuckets = max(*q.MaxBuckets, -1)
		}
		if q.MaxSize != nil {
			quota.MaxBytes = max(q.MaxSize.Value(), -1)
		}
		if q.MaxObjects != nil {
			quota.MaxObjects = max(*q.MaxObjects, -1)
		}
	}
	return profile, quota
}

// capsOf spells the capabilities as the gateway shows them. It knows "user" and "bucket" only in the plural.
func capsOf(c *cephv1.UserCapabilities) map[string]string {
	caps := map[string]string{}
	if c == nil {
		return caps
	}
	for _, grant := range [][2]string{
		{"accounts", c.Accounts}, {"amz-cache", c.AMZCache}, {"bilog", c.Bilog}, {"buckets", c.Bucket}, {"buckets", c.Buckets},
		{"datalog", c.Datalog}, {"info", c.Info}, {"mdlog", c.Mdlog}, {"metadata", c.Metadata}, {"oidc-provider", c.OIDCProvider},
		{"ratelimit", c.Ratelimit}, {"roles", c.Roles}, {"usage", c.Usage}, {"users", c.User}, {"users", c.Users},
		{"user-policy", c.UserPolicy}, {"user-info-without-keys", c.UserInfoWithoutKeys}, {"zone", c.Zone},
	} {
		switch area, permission := grant[0], grant[1]; {
		case permission == "":
		case strings.Contains(permission, ",") || caps[area] != "" && caps[area] != permission:
			caps[area] = "*"
		default:
			caps[area] = permission
		}
	}
	return caps
}
