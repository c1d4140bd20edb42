package validation

import (
	"fmt"
	"maps"
	"net/netip"
	"path/filepath"
	"slices"
	"strings"

	k8svalidation "k8s.io/apimachinery/pkg/util/validation"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const (
	maxStoreName              = 38
	adminNamespacesAnnotation = "corvid/admin-namespaces"
	withExternalGateways      = "with gateways that run elsewhere"
)

var gatewayOption = lazyRegexp(`^[A-Za-z][A-Za-z0-9_ -]*$`)

// ObjectStore checks a CephObjectStore.
func ObjectStore(store *cephv1.CephObjectStore) Findings {
	var fs Findings
	spec := &store.Spec
	if !spec.IsExternal() && (len(store.Name) > maxStoreName || strings.Contains(store.Name, ".")) {
		fs.refuse("metadata.name", "a Service cannot be named after it", fmt.Sprintf("use at most %d characters, and no dot", maxStoreName))
	}
	fs.storePools(spec)
	fs.gateway(spec.Gateway, spec.IsExternal())
	fs.hosting(spec)
	fs.storeSecurity(spec)
	switch apis := spec.Protocols.EnableAPIs; {
	case apis != nil && len(apis) == 0:
		fs.refuse("spec.protocols.enableAPIs", "a gateway cannot serve no API, and would serve all", "name some, or remove the field")
	case apis != nil && !slices.Contains(apis, "admin"):
		fs.warn("spec.protocols.enableAPIs", "users and bucket claims need the admin API", "add admin")
	}
	for _, namespace := range adminNamespaces(store) {
		if len(k8svalidation.IsDNS1123Label(namespace)) > 0 {
			fs.warn("metadata.annotations."+adminNamespacesAnnotation, fmt.Sprintf("%q is not a namespace", namespace),
				"name each, with commas between")
		}
	}
	return fs
}

func adminNamespaces(store *cephv1.CephObjectStore) []string {
	return strings.Fields(strings.ReplaceAll(store.Annotations[adminNamespacesAnnotation], ",", " "))
}

// MayAdminister reports whether keys with admin capabilities, which reach all of the store's users, may go to a namespace.
func MayAdminister(store *cephv1.CephObjectStore, namespace string) bool {
	return namespace == store.Namespace || slices.Contains(adminNamespaces(store), namespace)
}

// HowToAdminister says what would make MayAdminister true.
func HowToAdminister(store *cephv1.CephObjectStore, namespace string) string {
	return fmt.Sprintf("have an admin add %s to the annotation %s of CephObjectStore %s/%s",
		namespace, adminNamespacesAnnotation, store.Namespace, store.Name)
}

func isGiven(pool cephv1.PoolSpec) bool { return pool.IsReplicated() || pool.IsErasureCoded() }

func (fs *Findings) storePools(spec *cephv1.ObjectStoreSpec) {
	switch {
	case spec.IsExternal():
		fs.moot(isGiven(spec.MetadataPool), "spec.metadataPool", withExternalGateways)
		fs.moot(isGiven(spec.DataPool), "spec.dataPool", withExternalGateways)
		fs.moot(spec.UsesSharedPools(), "spec.sharedPools", withExternalGateways)
		fs.moot(spec.Zone.Name != "", "spec.zone.name", withExternalGateways)
	case spec.Zone.Name != "":
		fs.storeInZone(spec)
	default:
		fs.zonePools(spec.MetadataPool, spec.DataPool, spec.SharedPools)
	}
}

// zonePools checks the pools of a CephObjectZone, or of a store's own zone.
func (fs *Findings) zonePools(metadata, data cephv1.PoolSpec, shared cephv1.SharedPoolsSpec) {
	// With neither, the zone uses shared pools, or pools that were made by hand.
	if isGiven(metadata) || isGiven(data) {
		fs.pool("spec.metadataPool", metadata)
		fs.poolWithOmap("spec.metadataPool", metadata)
		fs.pool("spec.dataPool", data)
		fs.ignored(metadata.EnableRBDStats, "spec.metadataPool.enableRBDStats")
		fs.ignored(data.EnableRBDStats, "spec.dataPool.enableRBDStats")
		if shared.MetadataPoolName != "" {
			fs.refuse("spec.sharedPools", "there are also pools of its own", "remove metadataPool and dataPool, or the shared ones")
		}
	}
	fs.sharedPools(shared)
}

func (fs *Findings) sharedPools(shared cephv1.SharedPoolsSpec) {
	if (shared.MetadataPoolName == "") != (shared.DataPoolName == "") {
		fs.refuse("spec.sharedPools", "only one of metadataPoolName and dataPoolName is set", "set both")
	}
	fs.word("spec.sharedPools.metadataPoolName", shared.MetadataPoolName)
	fs.word("spec.sharedPools.dataPoolName", shared.DataPoolName)
	names, defaults := map[string]bool{}, 0
	for i, placement := range shared.PoolPlacements {
		path := fmt.Sprintf("spec.sharedPools.poolPlacements[%d]", i)
		if placement.Default {
			defaults++
		}
		switch {
		case placement.Name == "" || placement.MetadataPoolName == "" || placement.DataPoolName == "":
			fs.refuse(path, "a placement needs a name, a metadataPoolName and a dataPoolName", "set all three")
		case names[placement.Name]:
			fs.refuse(path+".name", placement.Name+" is listed twice", "keep one")
		case placement.Default && defaults > 1:
			fs.refuse(path+".default", "another placement is the default", "keep one")
		case placement.Name == "default-placement" && !placement.Default:
			fs.refuse(path+".name", "default-placement is the name of the default", "set default, or use another name")
		}
		names[placement.Name] = true
		fs.word(path+".metadataPoolName", placement.MetadataPoolName)
		fs.word(path+".dataPoolName", placement.DataPoolName)
		fs.word(path+".dataNonECPoolName", placement.DataNonECPoolName)
		for j, class := range placement.StorageClasses {
			classPath := fmt.Sprintf("%s.storageClasses[%d]", path, j)
			if class.Name == "" || class.Name == "STANDARD" || class.DataPoolName == "" {
				fs.refuse(classPath, "a class needs a dataPoolName and a name other than STANDARD", "set both")
			}
			fs.word(classPath+".dataPoolName", class.DataPoolName)
		}
	}
}

func (fs *Findings) gateway(gateway cephv1.GatewaySpec, external bool) {
	const path = "spec.gateway"
	switch port, secure := gateway.Port, gateway.SecurePort; {
	case port == 0 && secure == 0:
		fs.refuse(path+".port", "neither port nor securePort is set", "set port to 80")
	case min(port, secure) < 0 || max(port, secure) > 65535 || port == secure:
		fs.refuse(path+".port", fmt.Sprintf("%d and %d are not two ports", port, secure), "use different ones, from 1 to 65535")
	case secure != 0 && gateway.SSLCertificateRef == "" && !external:
		fs.refuse(path+".sslCertificateRef", "securePort needs a certificate", "name a TLS Secret")
	}
	if gateway.Instances < 0 {
		fs.refuse(path+".instances", "it is negative", "use 1 or more")
	}
	for i, endpoint := range gateway.ExternalRGWEndpoints {
		_, err := netip.ParseAddr(endpoint.IP)
		if (endpoint.IP != "" || len(k8svalidation.IsDNS1123Subdomain(endpoint.Hostname)) > 0) && err != nil {
			fs.refuse(fmt.Sprintf("%s.externalRgwEndpoints[%d]", path, i), "it is neither an IP address nor a host name",
				"set ip or hostname")
		}
	}
	fs.gatewayOptions(path+".rgwConfig", slices.Sorted(maps.Keys(gateway.RGWConfig)))
	fs.gatewayOptions(path+".rgwConfigFromSecret", slices.Sorted(maps.Keys(gateway.RGWConfigFromSecret)))
	fs.gatewayOptions(path+".rgwCommandFlags", slices.Sorted(maps.Keys(gateway.RGWCommandFlags)))
	for i, mount := range gateway.AdditionalVolumeMounts {
		if !filepath.IsLocal(strings.TrimPrefix(mount.SubPath, "/")) || mount.VolumeSource == (cephv1.VolumeSource{}) {
			fs.refuse(fmt.Sprintf("%s.additionalVolumeMounts[%d]", path, i),
				"it needs a volumeSource, and a subPath that stays under /var/rgw", "set both")
		}
	}
	fs.storageDaemon(path, gateway.Placement, gateway.Resources)
	if sidecar := gateway.OpsLogSidecar; sidecar != nil {
		fs.sizeUnits(path+".opsLogSidecar.resources", sidecar.Resources)
	}
	fs.moot(external && gateway.DashboardEnabled != nil && *gateway.DashboardEnabled, path+".dashboardEnabled", withExternalGateways)
}

func (fs *Findings) gatewayOptions(path string, names []string) {
	for _, name := range names {
		if !gatewayOption().MatchString(name) {
			fs.refuse(path, fmt.Sprintf("%q is not the name of an option", name), "write it like rgw_max_chunk_size")
		}
	}
}

func (fs *Findings) hosting(spec *cephv1.ObjectStoreSpec) {
	dnsName := func(path, name string) {
		if len(k8svalidation.IsDNS1123Subdomain(name)) > 0 {
			fs.refuse(path, fmt.Sprintf("%q is not a DNS name", name), "use a lower-case name with no wildcard")
		}
	}
	for i, name := range spec.Hosting.DNSNames {
		dnsName(fmt.Sprintf("spec.hosting.dnsNames[%d]", i), name)
	}
	if endpoint := spec.Hosting.AdvertiseEndpoint; endpoint != nil {
		dnsName("spec.hosting.advertiseEndpoint.dnsName", endpoint.DNSName)
		if endpoint.Port < 1 || endpoint.Port > 65535 {
			fs.refuse("spec.hosting.advertiseEndpoint.port", fmt.Sprintf("%d is not a port", endpoint.Port), "use 1 to 65535")
		}
	}
}
