package validation

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	k8svalidation "k8s.io/apimachinery/pkg/util/validation"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// maxSiteName leaves room for what the names of Secrets and pools add.
const maxSiteName = 200

// Realm checks a CephObjectRealm.
func Realm(realm *cephv1.CephObjectRealm) Findings {
	var fs Findings
	fs.siteName(realm.Name)
	if realm.Spec.Pull.Endpoint != "" {
		fs.siteEndpoint("spec.pull.endpoint", realm.Spec.Pull.Endpoint)
	}
	return fs
}

// ZoneGroup checks a CephObjectZoneGroup.
func ZoneGroup(group *cephv1.CephObjectZoneGroup) Findings {
	var fs Findings
	fs.siteName(group.Name)
	fs.parentName("spec.realm", group.Spec.Realm, "CephObjectRealm")
	return fs
}

// Zone checks a CephObjectZone.
func Zone(zone *cephv1.CephObjectZone) Findings {
	var fs Findings
	spec := &zone.Spec
	fs.siteName(zone.Name)
	fs.parentName("spec.zoneGroup", spec.ZoneGroup, "CephObjectZoneGroup")
	fs.zonePools(spec.MetadataPool, spec.DataPool, spec.SharedPools)
	for i, endpoint := range spec.CustomEndpoints {
		fs.siteEndpoint(fmt.Sprintf("spec.customEndpoints[%d]", i), endpoint)
	}
	return fs
}

func (fs *Findings) siteName(name string) {
	if len(name) > maxSiteName {
		fs.refuse("metadata.name", "Secrets and pools cannot be named after it", fmt.Sprintf("use at most %d characters", maxSiteName))
	}
}

func (fs *Findings) parentName(path, name, kind string) {
	if len(k8svalidation.IsDNS1123Subdomain(name)) > 0 {
		fs.refuse(path, fmt.Sprintf("%q is not the name of a resource", name), "name a "+kind+" of this namespace")
	}
}

// siteEndpoint does not quote the URL, which may hold a password.
func (fs *Findings) siteEndpoint(path, endpoint string) {
	const fix = "write it like https://s3.east.example.com:443"
	parsed, err := url.Parse(endpoint)
	// radosgw-admin splits a list of endpoints at each of these.
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" ||
		strings.ContainsAny(endpoint, ",;= ") {
		fs.refuse(path, "it is not one URL that starts with http:// or https://", fix)
		return
	}
	if _, err := strconv.ParseUint(parsed.Port(), 10, 16); parsed.Port() != "" && err != nil {
		fs.refuse(path, parsed.Port()+" is not a port", fix)
	}
	if parsed.User != nil || strings.Trim(parsed.Path, "/") != "" || strings.ContainsAny(endpoint, "?#") {
		fs.refuse(path, "a gateway's endpoint has no user, path or query", fix)
	}
}

// storeInZone checks a store whose pools and realm are those of a CephObjectZone.
func (fs *Findings) storeInZone(spec *cephv1.ObjectStoreSpec) {
	fs.parentName("spec.zone.name", spec.Zone.Name, "CephObjectZone")
	overridden := func(set bool, path, kind string) {
		if set {
			fs.warn(path, "it has no effect in a store that names a zone", "set it in the "+kind)
		}
	}
	overridden(isGiven(spec.MetadataPool), "spec.metadataPool", "CephObjectZone")
	overridden(isGiven(spec.DataPool), "spec.dataPool", "CephObjectZone")
	overridden(spec.UsesSharedPools(), "spec.sharedPools", "CephObjectZone")
	overridden(spec.DefaultRealm, "spec.defaultRealm", "CephObjectRealm")
	if apis := spec.Protocols.EnableAPIs; len(apis) > 0 && !slices.Contains(apis, "admin") && !spec.Gateway.DisableMultisiteSyncTraffic {
		fs.warn("spec.protocols.enableAPIs", "other zones copy through the admin API, so they are not told of this store",
			"add admin, unless another store of the zone has it")
	}
}

// siteInFile checks a realm, a zone group, a zone or a store against the others of its file.
func (fs *Findings) siteInFile(object runtime.Object, file *File) {
	switch o := object.(type) {
	case *cephv1.CephObjectRealm:
		if other := file.rival(exclusiveOf(o)); other != "" {
			fs.warn("spec.defaultRealm", "CephObjectRealm "+other+" also asks to be the default", "keep one")
		}
	case *cephv1.CephObjectZoneGroup:
		refersTo[*cephv1.CephObjectRealm](fs, file, "spec.realm", o.Namespace, o.Spec.Realm)
	case *cephv1.CephObjectZone:
		refersTo[*cephv1.CephObjectZoneGroup](fs, file, "spec.zoneGroup", o.Namespace, o.Spec.ZoneGroup)
	case *cephv1.CephObjectStore:
		refersTo[*cephv1.CephObjectZone](fs, file, "spec.zone.name", o.Namespace, o.Spec.Zone.Name)
	}
}
