package daemon

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/version"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
)

// ReasonAESNeeded warns of nodes that cannot mount volumes, because their kernel cannot read the CSI keys.
const ReasonAESNeeded pass.Reason = "AESKeysNeeded"

// The first releases that read keys of type aes256k.
var (
	firstKernel     = version.MajorMinor(7, 0)
	firstFIPSKernel = version.MajorMinor(7, 2)
	firstDriver     = version.MustParseGeneric("3.17.1")
)

// NeedAES names what could not mount a volume with a key of type aes256k: nodes by their kernel, and the driver by its image.
func NeedAES(ctx context.Context, c *pass.Cluster) (names []string, err error) {
	nodes, err := c.Kube.Nodes.List(ctx, "", nil)
	for _, node := range nodes {
		kernel, first := node.Status.NodeInfo.KernelVersion, firstKernel
		if strings.Contains(kernel, "fips") {
			first = firstFIPSKernel
		}
		if have, err := version.ParseGeneric(kernel); node.Labels[corev1.LabelOSStable] != "windows" &&
			(err != nil || have.LessThan(first)) {
			names = append(names, fmt.Sprintf("node %s (Linux %s)", node.Name, cmp.Or(kernel, "unknown")))
		}
	}
	slices.Sort(names)
	image, _, _ := strings.Cut(c.Settings.CSI.Driver(settings.RBD, nil).Images.Plugin, "@")
	tag := image[strings.LastIndex(image, ":")+1:]
	if have, err := version.ParseGeneric(tag); err == nil && have.LessThan(firstDriver) && !c.Settings.CSI.Disabled {
		names = append([]string{"the driver's image " + image}, names...)
	}
	return names, err
}

// WarnOfNewCSIKeys adds the warning for what NeedAES has named, with the other way out.
func WarnOfNewCSIKeys(report pass.Report, old []string, otherwise string) pass.Report {
	return report.Warn(ReasonAESNeeded, "The CSI keys are of type aes256k, which needs Linux %s and ceph-csi %s, so these cannot "+
		"mount volumes: %s. Upgrade them, or %s", firstKernel, firstDriver, pass.Some(old), otherwise)
}

// AsksForAES reports whether the spec names the older type for any key.
func AsksForAES(spec cephv1.ClusterCephxSpec) bool {
	return slices.Contains([]string{spec.Daemon.KeyType, spec.CSI.KeyType, spec.RBDMirrorPeer.KeyType}, string(ceph.AES))
}

// FoundingCiphers returns the key types that a new cluster allows. It leaves out aes, of which Ceph warns, unless something needs it.
func FoundingCiphers(ctx context.Context, c *pass.Cluster) ([]string, error) {
	spec := c.Spec.Security.Cephx
	if len(spec.AllowedCiphers) > 0 {
		return spec.AllowedCiphers, nil
	}
	old, err := NeedAES(ctx, c)
	if len(old) > 0 || AsksForAES(spec) {
		return []string{string(ceph.AES), string(ceph.AES256K)}, err
	}
	return []string{string(ceph.AES256K)}, err
}
