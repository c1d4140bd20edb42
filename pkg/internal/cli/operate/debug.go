package operate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/drain"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

const (
	pausedByDebug = "v1:paused"
	pausedBefore  = "v1:was-paused"

	DebugApp     = "corvid-debug"
	debugTimeout = 10 * time.Minute
)

func DebugCommand(a *session.App) *cobra.Command {
	cmd := &cobra.Command{Use: "debug", Short: "Swap a mon or an OSD for an idle pod with the same mounts, and back"}
	cmd.AddCommand(debugStartCommand(a), &cobra.Command{
		Use:               "stop DAEMON",
		Short:             "Delete the idle pod and start the daemon again",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.CompleteDaemons(daemon.Mon, daemon.OSD),
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, args []string) error {
			d, err := debuggable(ctx, s, args[0])
			if err != nil {
				return err
			}
			return stopDebugging(ctx, s, d)
		}),
	})
	return cmd
}

func debugStartCommand(a *session.App) *cobra.Command {
	var flags session.Consent
	var force bool
	var image string
	cmd := &cobra.Command{
		Use:   "start DAEMON",
		Short: "Stop a mon or an OSD, and run an idle pod with its mounts",
		Long: "Stop a mon or an OSD, and run an idle pod with its mounts, for tools such as ceph-bluestore-tool and ceph-monstore-tool.\n" +
			"A daemon that is running is stopped only if Ceph can spare it, and no rollout or drain is under way.\n" +
			"The operator leaves it alone until debug stop.\n" +
			"Ceph marks an OSD out after ten minutes and moves its data, unless you run corvid ceph osd add-noout first.",
		Example:           "  corvid debug start osd.3",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.CompleteDaemons(daemon.Mon, daemon.OSD),
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, args []string) error {
			d, err := debuggable(ctx, s, args[0])
			if err != nil {
				return err
			}
			if ok, err := s.Confirm(ctx, flags, d.String(),
				"stop "+d.String()+" if Ceph can spare it, until you run corvid debug stop",
				"start the idle pod "+debugPodName(d)+", with write access to the daemon's data"); !ok {
				return err
			}
			// The question may have waited long for its answer.
			if d, err = debuggable(ctx, s, d.Name); err != nil {
				return err
			}
			if !force {
				if err := canSpare(ctx, s, d); err != nil {
					return fmt.Errorf("%s was not stopped: %w; pass --force to stop it anyway", d, err)
				}
			}
			return startDebugging(ctx, s, d, image)
		}),
	}
	flags.AddTo(cmd)
	cmd.Flags().BoolVar(&force, "force", false, "Stop the daemon without asking Ceph, even during a rollout or a drain")
	cmd.Flags().StringVar(&image, "image", "", "Run the idle pod from this image instead of the daemon's")
	return cmd
}

func debuggable(ctx context.Context, s *session.Session, word string) (session.Daemon, error) {
	daemons, err := s.ListDaemons(ctx)
	if err != nil {
		return session.Daemon{}, err
	}
	d, found := sliceutil.Find(daemons, func(d session.Daemon) bool { return d.Named(word) })
	if !found {
		return d, session.NoSuchDaemon(word)
	}
	if d.Type != daemon.Mon && d.Type != daemon.OSD {
		return session.Daemon{}, fmt.Errorf("%s keeps no data of its own; debug is for mons and OSDs", d)
	}
	return d, nil
}

// canSpare asks nothing about a daemon that does not run, as Ceph may be down with it.
func canSpare(ctx context.Context, s *session.Session, d session.Daemon) error {
	pods, err := s.Kube.Pods.ListLive(ctx, s.Namespace, d.Spec.Selector.MatchLabels)
	if err != nil || d.Status.ReadyReplicas == 0 && !slices.ContainsFunc(pods, daemon.MainRuns) {
		return err
	}
	client, err := s.ConnectCeph(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	// A rollout may have begun during the question, or while the connection was made.
	cluster, found, err := s.Kube.Clusters.Live(ctx, s.Namespace, s.Cluster.Name)
	if !found {
		return cmp.Or(err, session.ErrNoCluster)
	}
	c := &pass.Cluster{
		Namespace: s.Namespace, Object: cluster, Spec: &cluster.Spec, Kube: s.Kube, Ceph: client,
		Settings: settings.Default(), Memory: &pass.Memory{},
	}
	askGate := func(ctx context.Context, c *pass.Cluster) (string, error) {
		return rollout.ObjectionToStop(ctx, c, d.Type, d.ID)
	}
	checks := []func(context.Context, *pass.Cluster) (string, error){drain.UnderWay, askGate}
	if d.Type == daemon.OSD {
		// As in the gate, evictions are shut out and Ceph is then asked again.
		checks = append(checks, new(drain.Orchestrator).Reserve, askGate)
	}
	for _, check := range checks {
		if objection, err := check(ctx, c); err != nil {
			return err
		} else if objection != "" {
			return errors.New(objection)
		}
	}
	return nil
}

func startDebugging(ctx context.Context, s *session.Session, d session.Daemon, image string) error {
	// One write both pauses and stops, so the operator never sees a stopped daemon that it should start.
	_, err := s.Kube.Deployments.PatchAnyVersion(ctx, d.Deployment, func(next *appsv1.Deployment) {
		next.Spec.Replicas = new(int32(0))
		if !kube.Paused(next) {
			metav1.SetMetaDataLabel(&next.ObjectMeta, kube.LabelPaused, "true")
			metav1.SetMetaDataAnnotation(&next.ObjectMeta, session.AnnotationDebug, pausedByDebug)
		} else if next.Annotations[session.AnnotationDebug] == "" {
			metav1.SetMetaDataAnnotation(&next.ObjectMeta, session.AnnotationDebug, pausedBefore)
		}
	})
	if err != nil {
		return err
	}
	if err := awaitNoPods(ctx, s, d.Spec.Selector.MatchLabels); err != nil {
		return err
	}
	pod := debugPod(d, image)
	if _, err := s.Kube.Pods.Ensure(ctx, pod); err != nil {
		return err
	}
	if err := s.AwaitPod(ctx, pod.Name, debugTimeout); err != nil {
		return fmt.Errorf("%w; corvid debug stop %s starts the daemon again", err, d)
	}
	s.Say("%s is stopped. Work in its place with:\n  kubectl -n %s exec -it %s -- bash\nThen run: corvid -n %[2]s debug stop %[1]s",
		d, s.Namespace, pod.Name)
	return nil
}

func stopDebugging(ctx context.Context, s *session.Session, d session.Daemon) error {
	mark, debugging := d.Annotations[session.AnnotationDebug]
	if !debugging {
		s.Say("%s is not being debugged.", d)
		return nil
	}
	if err := s.Kube.Core.CoreV1().Pods(s.Namespace).Delete(ctx, debugPodName(d), metav1.DeleteOptions{}); err != nil &&
		!apierrors.IsNotFound(err) {
		return err
	}
	// The daemon must not open its store while a tool still has it.
	if err := awaitNoPods(ctx, s, debugLabels(d)); err != nil {
		return err
	}
	_, err := s.Kube.Deployments.PatchAnyVersion(ctx, d.Deployment, func(next *appsv1.Deployment) {
		next.Spec.Replicas = new(int32(1))
		delete(next.Annotations, session.AnnotationDebug)
		if mark == pausedByDebug {
			delete(next.Labels, kube.LabelPaused)
		}
	})
	if err == nil {
		s.Say("%s is starting again.", d)
	}
	return err
}

func awaitNoPods(ctx context.Context, s *session.Session, match map[string]string) error {
	return s.Follow(ctx, debugTimeout, func(ctx context.Context) (string, bool, error) {
		pods, err := s.Kube.Pods.ListLive(ctx, s.Namespace, match)
		pods = slices.DeleteFunc(pods, func(pod *corev1.Pod) bool { return pod.Status.Phase == corev1.PodFailed })
		if len(pods) == 0 {
			return "", true, err
		}
		return fmt.Sprintf("waiting for pod %s on node %s to stop", pods[0].Name, pods[0].Spec.NodeName), false, err
	})
}

func debugPodName(d session.Daemon) string { return d.Name + "-debug" }

// The pod has none of the daemon's selector, so that no Service or disruption budget takes it for the daemon.
func debugLabels(d session.Daemon) map[string]string {
	return map[string]string{kube.LabelApp: DebugApp, session.AnnotationDebug: d.String()}
}

func debugPod(d session.Daemon, image string) *corev1.Pod {
	template := d.Spec.Template.DeepCopy()
	main := template.Spec.Containers[0]
	main.Image = cmp.Or(image, main.Image)
	main.Command, main.Args, main.Ports = []string{"sleep", "infinity"}, nil, nil
	main.StartupProbe, main.LivenessProbe, main.ReadinessProbe = nil, nil, nil
	template.Spec.Containers = []corev1.Container{main}
	template.Spec.TerminationGracePeriodSeconds = new(int64(1))
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: d.Namespace, Name: debugPodName(d), Labels: debugLabels(d), Annotations: template.Annotations,
		},
		Spec: template.Spec,
	}
}
