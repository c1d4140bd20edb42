package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const (
	tenantNamespace, teamGroup = "cephblockpoolradosnamespaces/tenant", "cephfilesystemsubvolumegroups/team"

	placesManifest = `
apiVersion: ceph.rook.io/v1
kind: CephBlockPoolRadosNamespace
metadata: {name: tenant}
spec: {blockPoolName: blocks}
---
apiVersion: ceph.rook.io/v1
kind: CephFilesystemSubVolumeGroup
metadata: {name: team}
spec: {filesystemName: files, quota: 10G, dataPoolName: files-data1, csiMetadataRadosNamespace: journal}
---
apiVersion: ceph.rook.io/v1
kind: CephFilesystemSubVolumeGroup
metadata: {name: files-csi}
spec: {filesystemName: files, name: csi, pinning: {distributed: 1}}
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {name: blocks}
spec: {replicated: {size: 1}}
---
apiVersion: ceph.rook.io/v1
kind: CephFilesystem
metadata: {name: files}
spec:
  metadataPool: {replicated: {size: 1}}
  dataPools: [{replicated: {size: 1}}, {replicated: {size: 1}}]
  metadataServer: {activeCount: 1}
`
)

// volumesRig has a class for a RADOS namespace and one for a subvolume group.
type volumesRig struct {
	storageRig
	blockClass, fileClass string
}

func newVolumesRig(t *testing.T, options harness.Options, fileNodes string) volumesRig {
	options.CSI, options.Settings = true, map[string]string{"CSI_CEPHFS_PLUGIN_NODE_AFFINITY": corev1.LabelHostname + "=" + fileNodes}
	r := volumesRig{storageRig: newStorageRig(t, options)}
	r.Apply(placesManifest)
	r.ready(tenantNamespace, teamGroup, "cephfilesystemsubvolumegroups/files-csi")
	blocks, files := r.clusterIDOf(tenantNamespace), r.clusterIDOf(teamGroup)
	r.blockClass, r.fileClass = r.c.BlockClass("tenant", "blocks", blocks), r.c.FileClass("team", "files", files)
	r.awaitClusterID("rbd", blocks["clusterID"])
	r.awaitClusterID("cephfs", files["clusterID"])
	return r
}

// awaitClusterID waits until a driver's controller can see one, since a claim that comes sooner is put off for minutes.
func (r volumesRig) awaitClusterID(driver, id string) {
	r.T.Helper()
	plugin := "csi-" + driver + "plugin"
	r.Eventually("the driver knows the clusterID "+id, 2*time.Minute, func() error {
		return r.KubectlCommand("exec", "deployment/"+plugin+"-provisioner", "-c", plugin, "--",
			"grep", "-qF", id, "/etc/ceph-csi-config/config.json").Run()
	})
}

func (r volumesRig) clusterIDOf(resource string) map[string]string {
	return map[string]string{"clusterID": r.Kubectl("get", resource, "-o", "jsonpath={.status.info.clusterID}")}
}

// awaitWarning waits for a warning that says this, or with "" until there is none of the reason.
func (r volumesRig) awaitWarning(reason, says string) {
	r.T.Helper()
	r.Eventually(fmt.Sprintf("the warning %s says %q", reason, says), 3*time.Minute, func() error {
		warnings := r.c.Get().Status.Warnings
		given := slices.ContainsFunc(warnings, func(w cephv1.Warning) bool {
			return w.Reason == reason && strings.Contains(w.Message, says)
		})
		if given != (says != "") {
			return fmt.Errorf("the warnings are %v", warnings)
		}
		return nil
	})
}

func (r volumesRig) says(what, text string, wanted ...string) {
	r.T.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			r.T.Errorf("%s lacks %q:\n%s", what, want, text)
		}
	}
}

func TestClaimsInANamespaceAndAGroup(t *testing.T) {
	r := newVolumesRig(t, harness.Options{Budget: 12 * time.Minute}, "n2")
	r.Claim("disk", r.blockClass, "64Mi")
	r.Claim("files", r.fileClass, "64Mi", harness.Shared)
	image := r.WaitBound("disk").Spec.CSI.VolumeAttributes["imageName"]
	subvolume := r.WaitBound("files").Spec.CSI.VolumeAttributes["subvolumeName"]
	r.ClaimPod("user", "files", "n2")
	writer := r.StartFileWriter("user")
	r.says("the namespace", r.c.Tool("rbd", "ls", "blocks/tenant"), image)
	r.says("the subvolume", r.c.Ceph("fs", "subvolume", "info", "files", subvolume, "team"), `"data_pool": "files-data1"`)
	r.says("the group", r.c.Ceph("fs", "subvolumegroup", "info", "files", "team"), `"bytes_quota": 10000000000`)
	r.says("the journal", r.c.Tool("rados", "-p", "files-metadata", "-N", "journal", "ls"), "csi.volumes.default")

	r.inParts(t,
		namedPart{"listed", func() { r.listsVolumes(image, subvolume) }}, namedPart{"mistakes", r.mistakes},
		namedPart{"keys rotated", func() { r.rotatesUnder(writer) }}, namedPart{"deleted", r.deletions},
		namedPart{"claimed before its group", r.claimsEarly})
}

// claimsEarly is what a GitOps tool does, which applies everything at once.
func (r volumesRig) claimsEarly() {
	class := r.c.FileClass("early", "files", map[string]string{"clusterID": "early"})
	r.Claim("early", class, "64Mi", harness.Shared)
	r.Eventually("the driver refuses the claim", time.Minute, func() error {
		if events := r.Kubectl("events", "--for", "pvc/early"); !strings.Contains(events, "missing configuration for cluster ID") {
			return fmt.Errorf("its Events are %s", events)
		}
		return nil
	})
	r.Apply(`
apiVersion: ceph.rook.io/v1
kind: CephFilesystemSubVolumeGroup
metadata: {name: early}
spec: {filesystemName: files, clusterID: early}`)
	r.awaitClusterID("cephfs", `"early"`)
	r.Kubectl("delete", "pvc/early")
	r.Claim("early", class, "64Mi", harness.Shared)
	r.WaitBound("early")
}

func (r volumesRig) rotatesUnder(writer harness.FileWriter) {
	r.c.Edit(func(s *cephv1.ClusterSpec) {
		s.Security.Cephx.CSI.KeyRotationPolicy, s.Security.Cephx.CSI.KeyGeneration = cephv1.KeyGenerationPolicy, 2
	})
	r.awaitWarning("CSIKeyInUse", r.Namespace+"/files")
	users := r.c.Ceph("auth", "ls")
	if !strings.Contains(users, "client.csi-cephfs-node.1") || strings.Contains(users, "client.csi-rbd-node.1") {
		r.T.Error("the mounted key has gone, or an unused one is left")
	}
	writer.GoesOn()
}

func (r volumesRig) listsVolumes(image, subvolume string) {
	r.c.Tool("rbd", "create", "--size", "1", "blocks/tenant/stray")
	r.c.Ceph("fs", "subvolume", "create", "files", "forgotten", "--group-name", "team")
	text := r.CLI("volumes")
	r.Logf("corvid volumes:\n%s", text)
	r.says("corvid volumes", text, r.Namespace+"/disk", "tenant/"+image, "files:team/"+subvolume, "files-data1", "n2")
	var listing struct {
		Unnamed []struct{ Image, Subvolume string }
	}
	r.Must(json.Unmarshal([]byte(r.CLI("volumes", "-o", "json")), &listing))
	r.expect("what no volume names", fmt.Sprint(listing.Unnamed), "[{stray } { forgotten}]")
}

func (r volumesRig) mistakes() {
	r.awaitWarning("StorageClassUnusable", "")
	r.c.BlockClass("by-name", "blocks", map[string]string{"clusterID": "tenant"})
	r.c.FileClass("short-pool", "files", map[string]string{"pool": "data0"})
	r.awaitWarning("StorageClassUnusable", "use "+r.clusterIDOf(tenantNamespace)["clusterID"])
	r.awaitWarning("StorageClassUnusable", "files-data0, files-data1")
	for resource, spec := range map[string]string{tenantNamespace: `{"name":"other"}`, teamGroup: `{"clusterID":"late"}`} {
		out, _ := r.KubectlCommand("patch", resource, "--type=merge", "-p", `{"spec":`+spec+`}`).CombinedOutput()
		r.says("the answer to a change of "+resource, string(out), "is immutable")
	}
	r.Kubectl("patch", teamGroup, "--type=merge", "-p", `{"spec":{"pinning":{"random":0.5}}}`)
	r.await(teamGroup, "CephRefused", "mds_export_ephemeral_random_max")
	r.Kubectl("patch", teamGroup, "--type=merge", "-p", `{"spec":{"quota":null,"pinning":{"random":null,"export":0}}}`)
	r.ready(teamGroup)
	r.inFilesystem(`python3 -c 'import os, sys
asked = ("team", ""), ("team", ".distributed"), ("csi", ".distributed")
pins = [os.getxattr("mnt/volumes/" + group, "ceph.dir.pin" + pin) for group, pin in asked]
sys.exit(None if pins == [b"0", b"0", b"1"] else "the pins are %s" % pins)'`)
}

func (r volumesRig) deletions() {
	r.c.Tool("rbd", "snap", "create", "blocks/tenant/stray@then")
	r.c.Tool("rbd", "snap", "protect", "blocks/tenant/stray@then")
	r.c.Ceph("fs", "subvolume", "snapshot", "create", "files", "forgotten", "then", "--group-name", "team")
	r.delete(tenantNamespace, teamGroup, "cephblockpools/blocks")
	r.await(tenantNamespace, "RadosNamespaceNotEmpty", "stray")
	r.await(teamGroup, "ObjectHasDependents", "forgotten")
	r.await("cephblockpools/blocks", "ObjectHasDependents", "CephBlockPoolRadosNamespace tenant")
	r.Kubectl("annotate", tenantNamespace, teamGroup, "rook.io/force-deletion=true")
	r.await(teamGroup, "ObjectHasDependents", "stop their pods")
	r.RemovePod("user")
	r.gone(teamGroup)
	r.Eventually("the namespace goes", 3*time.Minute, func() error {
		if status := r.Kubectl("get", tenantNamespace, "--ignore-not-found", "-o", "jsonpath={.status.message}"); status != "" {
			return fmt.Errorf("it says: %s", status)
		}
		return nil
	})
	r.expect("the groups", strings.Join(strings.Fields(r.c.Ceph("fs", "subvolumegroup", "ls", "files")), ""), `[{"name":"csi"}]`)
	// The driver lets go of volumes whose data has gone.
	r.DeleteClaim("files")
	r.gone("cephblockpools/blocks")
	r.DeleteClaim("disk")
}
