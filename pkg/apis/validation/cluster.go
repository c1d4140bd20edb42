package validation

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// Cluster checks a CephCluster.
func Cluster(cluster *cephv1.CephCluster) Findings {
	var fs Findings
	spec := &cluster.Spec
	fs.unknownKeys("spec.external", spec.External.UnknownKeys, []string{"enable"})
	fs.cephImage(spec)
	fs.dataDir(spec)
	if spec.External.Enable {
		fs.externalCluster(spec)
	} else {
		fs.mons(spec)
		fs.mgrs(spec.Mgr)
		fs.osdStorage(&spec.Storage)
		fs.disruptions(spec.DisruptionManagement)
	}
	fs.network(spec.Network)
	fs.podSettings(spec)
	fs.monitoring(spec)
	fs.healthChecks(spec.HealthCheck)
	fs.clusterSecurity(spec.Security)
	fs.encryption(spec)
	fs.cephConfig(spec)
	fs.cleanupPolicy(spec.CleanupPolicy)
	return fs
}

// ClusterChange checks an edit to the spec of a cluster that exists. It adds to Cluster's findings.
func ClusterChange(before, after *cephv1.ClusterSpec) Findings {
	var fs Findings
	if old := before.DataDirHostPath; old != "" && path.Clean(old) != path.Clean(after.DataDirHostPath) {
		fs.refuse("spec.dataDirHostPath", "it cannot change, because the mons' stores are there", fmt.Sprintf("restore %q", old))
	}
	if before.External.Enable != after.External.Enable {
		fs.refuse("spec.external.enable", "a cluster cannot change between local and external",
			fmt.Sprintf("restore %t, and use another namespace for the other cluster", before.External.Enable))
	}
	if from, to := before.Network, after.Network; from.IsHost() && to.IsMultus() || from.IsMultus() && to.IsHost() {
		fs.refuse("spec.network.provider", "it cannot change directly between host and multus", "move to the pod network first")
	}
	fs.generationKept("daemon", before.Security.Cephx.Daemon, after.Security.Cephx.Daemon)
	fs.generationKept("csi", before.Security.Cephx.CSI.CephxSpec, after.Security.Cephx.CSI.CephxSpec)
	return fs
}

func (fs *Findings) generationKept(group string, before, after cephv1.CephxSpec) {
	if after.KeyGeneration < before.KeyGeneration {
		fs.refuse("spec.security.cephx."+group+".keyGeneration", "it cannot fall",
			fmt.Sprintf("set it to %d or more", before.KeyGeneration))
	}
}

func (fs *Findings) cephImage(spec *cephv1.ClusterSpec) {
	const at = "spec.cephVersion.image"
	switch image := spec.CephVersion.Image; {
	case image == "" && !spec.External.Enable:
		fs.refuse(at, "no image is given", "name an image with Ceph 18, 19 or 20")
	case strings.ContainsFunc(image, func(r rune) bool { return r <= ' ' || r > '~' }):
		fs.refuse(at, fmt.Sprintf("%+q holds white space or a character that no image name has", image), "remove that character")
	}
}

// reservedDirs are Rook's three, and the kernel's filesystems.
var reservedDirs = []string{"/etc/ceph", "/rook", "/var/log/ceph", "/dev", "/proc", "/sys"}

func (fs *Findings) dataDir(spec *cephv1.ClusterSpec) {
	const at, fix = "spec.dataDirHostPath", "use a directory such as /var/lib/rook"
	dir := spec.DataDirHostPath
	clean := path.Clean(dir)
	holdsDir := func(parent string) bool { return strings.HasPrefix(clean+"/", parent+"/") }
	switch {
	case dir == "" && !needsDataDir(spec):
	case dir == "":
		fs.refuse(at, "no directory is given for the daemons' files on each node", fix)
	case !path.IsAbs(dir):
		fs.refuse(at, fmt.Sprintf("%q is not an absolute path", dir), fix)
	case clean == "/" || slices.ContainsFunc(reservedDirs, holdsDir):
		fs.refuse(at, fmt.Sprintf("%q is reserved", clean), fix)
	case slices.Contains(strings.Split(dir, "/"), ".."):
		fs.refuse(at, "Kubernetes refuses a host path with .. in it", fmt.Sprintf("write %q", clean))
	case strings.ContainsFunc(dir, unicode.IsControl) || strings.Contains(dir, ":") || dir != strings.TrimSpace(dir):
		fs.refuse(at, fmt.Sprintf("%q holds a colon, a control character or a space at its end", dir), fix)
	}
}

// needsDataDir is false only for a cluster that runs no daemons, or keeps all of them on claims.
func needsDataDir(spec *cephv1.ClusterSpec) bool {
	if spec.External.Enable {
		return spec.CephVersion.Image != ""
	}
	return spec.Mon.VolumeClaimTemplate == nil || spec.Storage.UseAllNodes || len(spec.Storage.Nodes) > 0
}

func (fs *Findings) externalCluster(spec *cephv1.ClusterSpec) {
	if s := spec.Storage; s.UseAllNodes || len(s.Nodes) > 0 || len(s.StorageClassDeviceSets) > 0 {
		fs.warn("spec.storage", "corvid runs no OSDs for an external cluster", "remove it")
	}
	if spec.CleanupPolicy.Confirmation != "" {
		fs.warn("spec.cleanupPolicy.confirmation", "corvid erases nothing of an external cluster", "remove it")
	}
}

func (fs *Findings) disruptions(d cephv1.DisruptionManagementSpec) {
	const at = "spec.disruptionManagement"
	if !d.WantsPodBudgets() {
		fs.warn(at+".managePodBudgets", "node drains are unguarded and can stop several failure domains at once", "set it to true")
	}
	fs.regex(at+".pgHealthyRegex", d.PGHealthyRegex)
	fs.legacy(d.PGHealthCheckTimeout != 0, at+".pgHealthCheckTimeout", "remove it")
	fs.legacy(d.ManageMachineDisruptionBudgets, at+".manageMachineDisruptionBudgets", "remove it")
	fs.legacy(d.MachineDisruptionBudgetNamespace != "", at+".machineDisruptionBudgetNamespace", "remove it")
}

func (fs *Findings) cleanupPolicy(c cephv1.CleanupPolicySpec) {
	const at = "spec.cleanupPolicy"
	switch {
	case c.DestroysData():
		fs.warn(at+".confirmation", "deleting the CephCluster will erase all its data", "remove it unless that is what you want")
	case c.Confirmation != "":
		fs.warn(at+".confirmation", "it is not the exact phrase, so nothing will be erased",
			"remove it, or write "+cephv1.DestroyDataConfirmation)
	}
	if c.SanitizeDisks.Iteration < 0 {
		fs.refuse(at+".sanitizeDisks.iteration", "it is negative", "use 1 or more")
	}
	fs.legacy(c.DeleteDataDirOnHosts != "", at+".deleteDataDirOnHosts", "remove it; only cleanupPolicy.confirmation erases data")
}
