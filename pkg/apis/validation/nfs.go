package validation

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	k8svalidation "k8s.io/apimachinery/pkg/util/validation"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const mostNFSServers = 100

var (
	ganeshaLogLevels = []string{
		"NULL", "FATAL", "MAJ", "CRIT", "WARN", "EVENT", "INFO", "DEBUG", "MID_DEBUG", "FULL_DEBUG",
	}
	kerberosService = lazyRegexp(`^[\w.-]*(@[\w.-]+)?$`)
	nfsDomain       = lazyRegexp(`^[\w.-]*$`)
)

// NFS checks a CephNFS.
func NFS(nfs *cephv1.CephNFS) Findings {
	var fs Findings
	server, service := nfs.Spec.Server, "rook-ceph-nfs-"+nfs.Name+"-a"
	if server.Active > 26 {
		service += "a"
	}
	if len(k8svalidation.IsDNS1035Label(service)) > 0 {
		fs.refuse("metadata.name", "a Service cannot be named "+service, "use a shorter name, with no dots")
	}
	if server.Active < 1 || server.Active > mostNFSServers {
		fs.refuse("spec.server.active", fmt.Sprintf("%d is out of range", server.Active), fmt.Sprintf("use 1 to %d", mostNFSServers))
	}
	if server.Port < 0 || server.Port > 65535 || server.Port == 9587 {
		fs.refuse("spec.server.port", fmt.Sprintf("%d cannot be used", server.Port), "use 1 to 65535, other than the metrics' 9587")
	}
	if server.LogLevel != "" && !slices.Contains(ganeshaLogLevels, strings.TrimPrefix(strings.ToUpper(server.LogLevel), "NIV_")) {
		fs.refuse("spec.server.logLevel", fmt.Sprintf("NFS-Ganesha has no level %q", server.LogLevel),
			"use one of NIV_"+strings.Join(ganeshaLogLevels, ", NIV_"))
	}
	fs.storageDaemon("spec.server", server.Placement, server.Resources)
	fs.labels("spec.server.labels", server.Labels)
	fs.annotations("spec.server.annotations", server.Annotations)
	fs.daemonProbe("spec.server.livenessProbe", server.LivenessProbe)
	if rados := nfs.Spec.RADOS; rados.Pool != "" && rados.Pool != ".nfs" || rados.Namespace != "" && rados.Namespace != nfs.Name {
		fs.legacy(true, "spec.rados", "remove it: the pool is always .nfs, and the RADOS namespace is the resource's name")
	}
	if kerberos := nfs.Spec.Security.Kerberos; kerberos != nil {
		fs.kerberos(nfs, kerberos)
	}
	if sssd := nfs.Spec.Security.SSSD; sssd != nil {
		fs.sssd(sssd.Sidecar)
	}
	return fs
}

func (fs *Findings) kerberos(nfs *cephv1.CephNFS, spec *cephv1.KerberosSpec) {
	const at = "spec.security.kerberos"
	if !kerberosService().MatchString(spec.Service()) {
		fs.refuse(at+".principalName", fmt.Sprintf("%q is not the name of a service", spec.PrincipalName),
			"write only the part before the principal's slash, such as nfs")
	}
	if !nfsDomain().MatchString(spec.DomainName) {
		fs.refuse(at+".domainName", fmt.Sprintf("%q is not a domain", spec.DomainName), "write it like example.net")
	}
	switch onHost := nfs.Spec.Server.HostNetwork; {
	case strings.Contains(spec.PrincipalName, "@"):
	case onHost != nil && *onHost:
		fs.warn(at+".principalName", "on the host's network the principal has the name of each node",
			"put each node's principal in the keytab, or write "+spec.Service()+"@HOST for one that all servers share")
	case len(nfs.Hostname()) > k8svalidation.DNS1123LabelMaxLength:
		fs.refuse(at+".principalName", "the namespace and the name are together too long for the host in the principal",
			"write "+spec.Service()+"@HOST to choose another")
	}
	fs.volumeSource(at+".configFiles.volumeSource", spec.ConfigFiles.VolumeSource)
	fs.volumeSource(at+".keytabFile.volumeSource", spec.KeytabFile.VolumeSource)
}

func (fs *Findings) sssd(sidecar *cephv1.SSSDSidecar) {
	const at = "spec.security.sssd.sidecar"
	if sidecar == nil || sidecar.Image == "" {
		fs.refuse(at+".image", "it is missing", "name an image that holds SSSD")
		return
	}
	fs.daemonResources(at+".resources", sidecar.Resources, "sssd")
	fs.volumeSource(at+".sssdConfigFile.volumeSource", sidecar.SSSDConfigFile.VolumeSource)
	seen := nameSet{}
	for i, extra := range sidecar.AdditionalFiles {
		at, subPath := indexed(at+".additionalFiles", i), strings.TrimPrefix(extra.SubPath, "/")
		if !filepath.IsLocal(subPath) || strings.Contains(subPath, ":") {
			fs.refuse(at+".subPath", fmt.Sprintf("%q is not a path under /etc/sssd/rook-additional", extra.SubPath),
				"write it like ca-certs")
		} else {
			fs.uniqueName(at+".subPath", filepath.Clean(subPath), seen)
		}
		fs.volumeSource(at+".volumeSource", &extra.VolumeSource)
	}
}

func (fs *Findings) volumeSource(at string, v *cephv1.VolumeSource) {
	if v == nil {
		return
	}
	kinds := []bool{
		v.ConfigMap != nil, v.Secret != nil, v.Projected != nil, v.EmptyDir != nil, v.HostPath != nil, v.PersistentVolumeClaim != nil,
	}
	switch {
	case len(slices.DeleteFunc(kinds, func(set bool) bool { return !set })) != 1:
		fs.refuse(at, "it must name one volume", "set one of configMap, secret, projected, hostPath, emptyDir and persistentVolumeClaim")
	case v.Secret != nil && v.Secret.SecretName == "":
		fs.refuse(at+".secret.secretName", "it is missing", "name the Secret")
	case v.ConfigMap != nil && v.ConfigMap.Name == "":
		fs.refuse(at+".configMap.name", "it is missing", "name the ConfigMap")
	}
}
