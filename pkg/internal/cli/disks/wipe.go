package disks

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
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

const (
	wipeApp = "corvid-wipe"
	// wipeLifetime ends a privileged pod whose command was killed before it could delete it.
	wipeLifetime = time.Hour
)

func WipeCommand(a *session.App) *cobra.Command {
	var flags session.Consent
	cmd := &cobra.Command{
		Use: "wipe NODE DEVICE", Short: "Make one disk blank, unless an OSD needs it", Args: cobra.ExactArgs(2),
		Long: "Zeroes the labels, signatures and partition table of a device, named by its kernel name, path or link. " +
			"This is not a secure erase. " +
			"A disk that is mounted, backs a claim, or holds an OSD which Ceph still knows, is refused. " +
			"If the spec selects the disk, it then becomes a new OSD. " +
			"A privileged pod runs on the node meanwhile, in a dry run too.",
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, args []string) error {
			return wipeDisk(ctx, s, args[0], args[1], flags)
		}),
	}
	flags.AddTo(cmd)
	return cmd
}

func wipeDisk(ctx context.Context, s *session.Session, nodeName, device string, flags session.Consent) error {
	node, err := s.RequireNode(ctx, nodeName)
	if err != nil {
		return err
	}
	c, err := s.AsOperator(ctx)
	if err != nil {
		return err
	}
	pod, err := s.StartPod(ctx, wipePod(c, node.Name), session.ToolsStartTimeout)
	if err != nil {
		return err
	}
	defer s.RemovePod(ctx, pod)
	sighting, err := runDiskAgent(ctx, s, pod, nil, disk.LookCommand, "--", device)
	if err != nil {
		return err
	}
	var seen disk.Sighting
	if err := json.Unmarshal(sighting, &seen); err != nil || seen.Version != disk.SightingVersion {
		return errors.New("the agent's answer cannot be read; use the corvid command of the operator's version")
	}
	name := node.Name + ":" + seen.Disk.Name
	if seen.Disk.Blank() {
		s.Say("%s is blank already.", name)
		if flags.DryRun {
			return nil
		}
		return rescanDisks(ctx, s, node.Name) // an earlier run may have ended just short of this
	}
	if err := checkNoOSDNeeds(ctx, s, c, node, seen); err != nil {
		return err
	}
	wiped, err := guard.WipeDisk(ctx, guard.DiskWipe{
		FSID: c.FSID, Kube: c.Kube, Node: node, Disks: seen.All(), Connect: s.ConnectCeph,
		Confirm: func() (bool, error) { return s.Confirm(ctx, flags, name, wipeSteps(node.Name, seen)...) },
		Wipe: func() error {
			_, err := runDiskAgent(ctx, s, pod, sighting, disk.WipeCommand)
			return err
		},
	})
	if err != nil || !wiped {
		return err
	}
	s.Say("%s is blank.", name)
	return rescanDisks(ctx, s, node.Name)
}

func wipeSteps(node string, seen disk.Sighting) []string {
	steps := sliceutil.Map(seen.All(), func(d disk.Disk) string {
		return fmt.Sprintf("destroy what is on %s of node %s (%s), which %s", d.Path(), node, hardwareOf(d), describeDisk(d))
	})
	return append(steps, "make a new OSD on it, if the spec selects it")
}

func hardwareOf(d disk.Disk) string {
	return strings.Join(slices.DeleteFunc([]string{diskSize(d.Size), d.Model, d.Serial},
		func(text string) bool { return text == "" }), ", ")
}

// The pod is bound to its node, so that a cordon does not keep it off. It runs the operator's image,
// which holds the agent, and lacks the label rook_cluster, so that the operator pays it no heed.
func wipePod(c *pass.Cluster, node string) *corev1.Pod {
	inputs := daemon.InputsFor(c, "prepareosd")
	inputs.Image, inputs.PullPolicy = c.Operator.Image, c.Operator.PullPolicy
	task := daemon.Task(c, wipeApp, "wipe", inputs)
	task.Agent("idle")
	task.MountHostDevices()
	task.MountHostPath("lvm-locks", cephpod.LVMLockDir, cephpod.LVMLockDir)
	pod := task.Bare(wipeApp + "-" + rand.String(5))
	delete(pod.Labels, kube.LabelCluster)
	pod.Spec.NodeName, pod.Spec.Affinity, pod.Spec.TopologySpreadConstraints = node, nil, nil
	pod.Spec.Tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
	pod.Spec.ActiveDeadlineSeconds = new(int64(wipeLifetime.Seconds()))
	return pod
}

func runDiskAgent(ctx context.Context, s *session.Session, pod *corev1.Pod, input []byte, args ...string) ([]byte, error) {
	var out, errOut bytes.Buffer
	command := session.PodCommand{Argv: append([]string{daemon.AgentPath, "agent"}, args...), Out: &out, ErrOut: &errOut}
	if input != nil {
		command.In = bytes.NewReader(input)
	}
	err := s.Exec(ctx, pod, command)
	if _, failed := errors.AsType[session.ExitCode](err); failed {
		return nil, fmt.Errorf("on node %s: %s", pod.Spec.NodeName, strings.TrimPrefix(session.OneLine(errOut.String()), "corvid: "))
	}
	return out.Bytes(), err
}
