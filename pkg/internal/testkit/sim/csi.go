package sim

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/csipod"
)

// DriverImages starts the name of every image of ceph-csi that can be pulled. One with the tag v3.12.3 has no fencing.
const DriverImages = "quay.io/cephcsi/cephcsi:v"

var csiNodes = storagev1.Resource("csinodes")

func init() { behaviours[kube.DriverProbeApp] = inspectDriver }

// environment keeps the CSI driver out of the tests that do not turn it on.
func environment(name string) string {
	return map[string]string{"ROOK_CSI_DISABLE_DRIVER": "true"}[name]
}

func inspectDriver(p *Process) error {
	tag, isDriver := strings.CutPrefix(p.Pod.Spec.Containers[0].Image, DriverImages)
	if !isDriver {
		return errors.New("the image holds no ceph-csi")
	}
	flags := strings.Fields("type v drivername drivernamespace nodeid endpoint nodeserver controllerserver pidlimit stagingpath " +
		"instanceid domainlabels clustername setmetadata forcecephkernelclient kernelmountoptions fusemountoptions csi-addons-endpoint " +
		"metricsport metricspath polltime timeout")
	if tag != "3.12.3" {
		flags = append(flags, "enable-fencing")
	}
	return Report(p, p.Pod.Spec.Containers[0].Name, csipod.ImageReport{Format: 1, Version: "v" + tag, Flags: flags})
}

// driverOf returns the CSI driver that a pod registers with its kubelet, whose directory is /var/lib/kubelet unless a label says otherwise.
func driverOf(pod *corev1.Pod, node *corev1.Node) string {
	kubelet := "/" + strings.ReplaceAll(cmp.Or(node.Labels[LabelKubelet], "var.lib.kubelet"), ".", "/") + "/"
	for _, c := range pod.Spec.Containers {
		for _, arg := range c.Args {
			socket, registers := strings.CutPrefix(arg, "--kubelet-registration-path=")
			if registers && strings.HasPrefix(socket, kubelet) {
				return path.Base(path.Dir(socket))
			}
		}
	}
	return ""
}

// LabelKubelet gives a node's kubelet another directory, with dots for slashes: var.lib.k0s.kubelet.
const LabelKubelet = "sim/kubelet"

// runNodePlugin fails the test if a second plugin starts on a socket.
func runNodePlugin(p *Process, driver string) error {
	node := &storagev1.CSINode{ObjectMeta: metav1.ObjectMeta{Name: p.Node.Name}}
	// It fails only if the node has one already.
	_, _ = p.World.store.create(csiNodes, node)
	node = Must(p.World.store.get(csiNodes, "", node.Name)).(*storagev1.CSINode)
	same := func(d storagev1.CSINodeDriver) bool { return d.Name == driver }
	mutate(p.World.store, csiNodes, node, func(node *storagev1.CSINode) {
		if slices.ContainsFunc(node.Spec.Drivers, same) {
			p.World.tb.Errorf("pod %s is a second plugin of %s on node %s", p.Pod.Name, driver, node.Name)
		}
		node.Spec.Drivers = append(node.Spec.Drivers, storagev1.CSINodeDriver{Name: driver, NodeID: node.Name})
	})
	<-p.Ctx.Done()
	mutate(p.World.store, csiNodes, node, func(node *storagev1.CSINode) { node.Spec.Drivers = slices.DeleteFunc(node.Spec.Drivers, same) })
	return nil
}
