package harness

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
)

func (l *Lab) disturb(command, node string) {
	l.T.Helper()
	if !l.options.Alone {
		l.T.Fatalf("a test that would %s a node needs Options.Alone", command)
	}
	l.Run(command, node)
	l.Logf("%s %s", command, node)
}

// Cut unplugs a node's network. Its processes run on.
func (l *Lab) Cut(node string) { l.T.Helper(); l.disturb("cut", node) }

// Heal undoes Cut.
func (l *Lab) Heal(node string) { l.T.Helper(); l.disturb("heal", node) }

// StopNode powers a node off.
func (l *Lab) StopNode(node string) { l.T.Helper(); l.disturb("stop", node) }

// StartNode powers a node on.
func (l *Lab) StartNode(node string) { l.T.Helper(); l.disturb("start", node) }

// RebuildKubernetes starts a new, empty Kubernetes on the same host directories and disks, and installs the operator.
func (l *Lab) RebuildKubernetes() {
	l.T.Helper()
	if !l.options.Alone {
		l.T.Fatal("a test that rebuilds Kubernetes needs Options.Alone")
	}
	l.Run("rebuild")
	l.Logf("Kubernetes is new")
	l.claim()
	l.install()
}

// HostDir is a path for the test's own use on every node. It is removed with the test.
func (l *Lab) HostDir(name string) string {
	return filepath.Join("/var/lib/corvid-lab", l.Namespace, name)
}

// HostPath is where the test itself finds a path under a node's /var/lib.
func (l *Lab) HostPath(node, path string) string {
	l.T.Helper()
	rest, found := strings.CutPrefix(filepath.Clean(path), "/var/lib/")
	if !found {
		l.T.Fatalf("%s is not under /var/lib", path)
	}
	return filepath.Join(l.state, node, "lib", rest)
}

// EditNode changes a Node. Labels, annotations, taints and cordons are undone after the test.
func (l *Lab) EditNode(name string, edit func(*corev1.Node)) {
	l.T.Helper()
	if !l.options.Alone {
		l.T.Fatal("a test that edits a node needs Options.Alone")
	}
	l.Must(l.editNode(l.Ctx, name, edit))
}

func (l *Lab) editNode(ctx context.Context, name string, edit func(*corev1.Node)) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		node, err := l.Kube.CoreV1().Nodes().Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		edit(node)
		_, err = l.Kube.CoreV1().Nodes().Update(ctx, node, metav1.UpdateOptions{})
		return err
	})
}

// resetNode undoes a test's edits. Kubernetes puts its own taints back while they are due.
func resetNode(node *corev1.Node) {
	node.Spec.Unschedulable, node.Spec.Taints = false, nil
	node.Labels = map[string]string{
		corev1.LabelHostname:   node.Name,
		corev1.LabelOSStable:   node.Status.NodeInfo.OperatingSystem,
		corev1.LabelArchStable: node.Status.NodeInfo.Architecture,
	}
	maps.DeleteFunc(node.Annotations, func(key, _ string) bool { return !strings.Contains(key, "kubernetes.io/") })
}

func (l *Lab) nodesReady(ctx context.Context) error {
	nodes, err := l.Kube.CoreV1().Nodes().List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for _, node := range nodes.Items {
		for _, condition := range node.Status.Conditions {
			if condition.Type == corev1.NodeReady && condition.Status != corev1.ConditionTrue {
				return fmt.Errorf("node %s is not ready: %s", node.Name, condition.Message)
			}
		}
	}
	return nil
}
