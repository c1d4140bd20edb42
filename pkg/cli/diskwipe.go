package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

const (
	wipeApp = "corvid-wipe"
	// wipeLifetime ends a privileged pod whose command was killed before it could delete it.
	wipeLifetime = time.Hour
)

func (a *app) wipeCommand() *cobra.Command {
	var flags consent
	cmd := &cobra.Command{
		Use: "wipe NODE DEVICE", Short: "Make one disk blank, unless an OSD needs it", Args: cobra.ExactArgs(2),
		Long: "Zeroes the labels, signatures and partition table of a device, named by its kernel name, path or link. This is not a secure erase. " +
			"A disk that is mounted, or that holds an OSD which Ceph still knows, is refused. If the spec selects the disk, it then becomes a new OSD. " +
			"A privileged pod runs on the node meanwhile, in a dry run too.",
		RunE: a.onCluster(func(ctx context.Context, s *session, args []string) error {
			return s.wipeDisk(ctx, args[0], args[1], flags)
		}),
	}
	flags.addTo(cmd)
	return cmd
}

func (s *session) wipeDisk(ctx context.Context, nodeName, device string, flags consent) error {
	node, err := s.requireNode(ctx, nodeName)
	if err != nil {
		return err
	}
	c, err := s.asOperator(ctx)
	if err != nil {
		return err
	}
	pod, err := s.kube.Core.CoreV1().Pods(s.namespace).Create(ctx, wipePod(c, node.Name), metav1.CreateOptions{})
	if err != nil {
		return fmt.Errorf("make a pod on node %s: %w", node.Name, err)
	}
	defer s.removePod(ctx, pod)
	if _, err := s.awaitPod(ctx, pod.Name, toolsStartTimeout); err != nil {
		return err
	}
	sighting, err := s.runDiskAgent(ctx, pod, nil, disk.LookCommand, "--", device)
	if err != nil {
		return err
	}
	var seen disk.Sighting
	if err := json.Unmarshal(sighting, &seen); err != nil || seen.Version != disk.SightingVersion {
		return errors.New("the agent's answer cannot be read; use the corvid command of the operator's version")
	}
	name := node.Name + ":" + seen.Disk.Name
	if seen.Disk.Blank() {
		s.say("%s is blank already.", name)
		if flags.dryRun {
			return nil
		}
		return s.rescanDisks(ctx, node.Name) // an earlier run may have ended just short of this
	}
	if err := s.checkNoOSDNeeds(ctx, c, node, seen); err != nil {
		return err
	}
	wiped, err := guard.WipeDisk(ctx, guard.DiskWipe{
		FSID: c.FSID, Disks: seen.All(), Connect: s.connectCeph,
		Confirm: func() (bool, error) { return s.confirm(ctx, flags, name, wipeSteps(node.Name, seen)...) },
		Wipe: func() error {
			_, err := s.runDiskAgent(ctx, pod, sighting, disk.WipeCommand)
			return err
		},
	})
	if err != nil || !wiped {
		return err
	}
	s.say("%s is blank.", name)
	return s.rescanDisks(ctx, node.Name)
}

func wipeSteps(node string, seen disk.Sighting) []string {
	var steps []string
	for _, d := range seen.All() {
		steps = append(steps, fmt.Sprintf("destroy what is on %s of node %s (%s), which %s", d.Path(), node, hardwareOf(d), describeDisk(d)))
	}
	return append(steps, "make a new OSD on it, if the spec selects it")
}

func hardwareOf(d disk.Disk) string {
	return strings.Join(slices.DeleteFunc([]string{diskSize(d.Size), d.Model, d.Serial}, func(text string) bool { return text == "" }), ", ")
}

// The pod is bound to its node, so that a cordon does not keep it off. It runs the operator's image,
// which holds the agent, and lacks the label rook_cluster, so that the operator pays it no heed.
func wipePod(c *pass.Cluster, node string) *corev1.Pod {
	inputs := daemon.InputsFor(c, "prepareosd")
	inputs.Image, inputs.PullPolicy = c.Operator.Image, c.Operator.PullPolicy
	task := daemon.Task(c, wipeApp, "wipe", inputs)
	task.Agent("idle")
	task.Privileged()
	task.MountHostPath("devices", "/dev", "/dev")
	task.MountHostPath("udev", "/run/udev", "/run/udev")
	pod := task.Bare(wipeApp + "-" + rand.String(5))
	delete(pod.Labels, kube.LabelCluster)
	pod.Spec.NodeName, pod.Spec.Affinity, pod.Spec.TopologySpreadConstraints = node, nil, nil
	pod.Spec.Tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
	pod.Spec.ActiveDeadlineSeconds = new(int64(wipeLifetime.Seconds()))
	return pod
}

func (s *session) runDiskAgent(ctx context.Context, pod *corev1.Pod, input []byte, args ...string) ([]byte, error) {
	var out, errOut bytes.Buffer
	command := podCommand{argv: append([]string{daemon.AgentPath, "agent"}, args...), out: &out, errOut: &errOut}
	if input != nil {
		command.in = bytes.NewReader(input)
	}
	err := s.exec(ctx, pod, command)
	if _, failed := errors.AsType[exitCode](err); failed {
		return nil, fmt.Errorf("on node %s: %s", pod.Spec.NodeName, strings.TrimPrefix(oneLine(errOut.String()), "corvid: "))
	}
	return out.Bytes(), err
}
