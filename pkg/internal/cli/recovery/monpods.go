package recovery

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

const (
	// recoveryTimeout bounds each wait of a recovery.
	recoveryTimeout = 10 * time.Minute
	// askTimeout is short because the pod's node may be dead.
	askTimeout = 20 * time.Second
)

// runningPod returns the pod in which a daemon runs, or nil.
func runningPod(ctx context.Context, s *session.Session, d session.Daemon) (*corev1.Pod, error) {
	pods, err := s.Kube.Pods.ListLive(ctx, s.Namespace, d.Spec.Selector.MatchLabels)
	pod, _ := sliceutil.Find(pods, func(pod *corev1.Pod) bool { return pod.DeletionTimestamp == nil && daemon.MainRuns(pod) })
	return pod, err
}

// runInPod runs a program in a pod and returns its output.
func runInPod(ctx context.Context, s *session.Session, pod *corev1.Pod, argv ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	var out bytes.Buffer
	if err := s.Exec(ctx, pod, session.PodCommand{Argv: argv, Out: &out}); err != nil {
		// Not wrapped: the program's exit code is not ours.
		return nil, fmt.Errorf("%s failed in pod %s: %v", argv[0], pod.Name, err)
	}
	return out.Bytes(), nil
}

// inQuorum asks the mon itself, which answers whether there is a quorum or not. One that does not answer is not in it.
func inQuorum(ctx context.Context, s *session.Session, d session.Daemon) (bool, error) {
	pod, err := runningPod(ctx, s, d)
	if pod == nil {
		return false, err
	}
	var status struct{ State string }
	reply, silent := runInPod(ctx, s, pod, "ceph", "--admin-daemon", cephpod.AdminSocket(d.String()), "mon_status")
	return silent == nil && json.Unmarshal(reply, &status) == nil && (status.State == "leader" || status.State == "peon"), nil
}

// nextStorePod builds a pod that runs the agent with a mon's store, once any earlier such pod has let go of it.
func nextStorePod(ctx context.Context, s *session.Session, c *pass.Cluster, d session.Daemon, args ...string) (*corev1.Pod, error) {
	pod, err := mon.StorePod(c, d.Deployment, args...)
	if err != nil {
		return nil, err
	}
	return pod, stopPods(ctx, s, labels.Set{kube.LabelApp: mon.StoreApp})
}

// stopPods deletes pods and waits for them, except on a node that cannot answer.
func stopPods(ctx context.Context, s *session.Session, match labels.Set) error {
	return s.Follow(ctx, recoveryTimeout, func(ctx context.Context) (string, bool, error) {
		pods, err := s.Kube.Pods.ListLive(ctx, s.Namespace, match)
		if err != nil || len(pods) == 0 {
			return "", true, err
		}
		for _, pod := range pods {
			stop := s.Kube.Pods.Delete
			if pod.Spec.NodeName != "" {
				node, found, err := s.Kube.Nodes.Live(ctx, "", pod.Spec.NodeName)
				if err != nil {
					return "", false, err
				}
				if !found || !kube.NodeReady(node) {
					stop = s.Kube.Pods.ForceDelete
				}
			}
			if err := stop(ctx, pod); err != nil {
				return "", false, err
			}
		}
		return fmt.Sprintf("waiting for pod %s on node %s to stop", pods[0].Name, pods[0].Spec.NodeName), false, nil
	})
}
