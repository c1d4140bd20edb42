package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/remotecommand"
	utilexec "k8s.io/client-go/util/exec"
	"k8s.io/streaming/pkg/httpstream"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// CleanupTimeout bounds the removal of what an interrupted command made.
const CleanupTimeout = 10 * time.Second

// PodCommand is a program to run in a pod's main container. No shell reads its arguments.
type PodCommand struct {
	Argv        []string
	In          io.Reader // nil for none
	Out, ErrOut io.Writer
}

// execFunc runs a command in a pod. A program that fails gives its ExitCode.
type execFunc func(ctx context.Context, pod *corev1.Pod, command PodCommand) error

func remoteExec(config *rest.Config, core kubernetes.Interface) execFunc {
	return func(ctx context.Context, pod *corev1.Pod, command PodCommand) error {
		address := core.CoreV1().RESTClient().Post().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("exec").
			VersionedParams(&corev1.PodExecOptions{
				Container: kinds.MainContainer(pod).Name, Command: command.Argv,
				Stdin: command.In != nil, Stdout: command.Out != nil, Stderr: command.ErrOut != nil,
			}, scheme.ParameterCodec).URL()
		websocket, websocketErr := remotecommand.NewWebSocketExecutor(config, http.MethodGet, address.String())
		spdy, spdyErr := remotecommand.NewSPDYExecutor(config, http.MethodPost, address)
		if err := cmp.Or(websocketErr, spdyErr); err != nil {
			return err
		}
		executor, err := remotecommand.NewFallbackExecutor(websocket, spdy, func(err error) bool {
			return httpstream.IsUpgradeFailure(err) || httpstream.IsHTTPSProxyError(err)
		})
		if err != nil {
			return err
		}
		err = executor.StreamWithContext(ctx, remotecommand.StreamOptions{Stdin: command.In, Stdout: command.Out, Stderr: command.ErrOut})
		if exit, ok := errors.AsType[utilexec.ExitError](err); ok {
			return ExitCode(exit.ExitStatus())
		}
		if err != nil {
			return fmt.Errorf("run %s in pod %s: %w", command.Argv[0], pod.Name, err)
		}
		return nil
	}
}

// StartPod creates a pod and waits until it runs. The caller removes it.
func (s *Session) StartPod(ctx context.Context, want *corev1.Pod, timeout time.Duration) (*corev1.Pod, error) {
	if own := want.Spec.ImagePullSecrets; len(own) > 0 {
		// A user who may not read the account can still run an image that is public, or on the node.
		if account, found, _ := s.Kube.ServiceAccounts.Live(ctx, s.Namespace, cmp.Or(want.Spec.ServiceAccountName, "default")); found {
			want.Spec.ImagePullSecrets = kube.PullSecrets(own, account.ImagePullSecrets)
		}
	}
	pod, err := s.Kube.Core.CoreV1().Pods(s.Namespace).Create(ctx, want, metav1.CreateOptions{})
	if daemon.IsPodRefusal(err) {
		return nil, fmt.Errorf("make pod %s: %s", want.Name, daemon.ExplainRefusal(s.Namespace, err.Error()))
	} else if err != nil {
		return nil, fmt.Errorf("make pod %s: %w", want.Name, err)
	}
	if err := s.AwaitPod(ctx, pod.Name, timeout); err != nil {
		s.RemovePod(ctx, pod)
		return nil, err
	}
	return pod, nil
}

// AwaitPod waits until a pod's containers have started, and says why if they do not.
func (s *Session) AwaitPod(ctx context.Context, name string, timeout time.Duration) error {
	err := s.Follow(ctx, timeout, func(ctx context.Context) (string, bool, error) {
		pod, found, err := s.Kube.Pods.Live(ctx, s.Namespace, name)
		switch {
		case err != nil:
			return "", false, err
		case !found:
			return "", false, fmt.Errorf("pod %s was deleted before it ran; try again", name)
		case pod.Status.Phase == corev1.PodFailed:
			return "", false, errors.New(daemon.ExplainPod(pod))
		}
		return daemon.ExplainPod(pod), pod.Status.Phase == corev1.PodRunning || pod.Status.Phase == corev1.PodSucceeded, nil
	})
	if err != nil {
		return fmt.Errorf("start pod %s: %w", name, err)
	}
	return nil
}

// RemovePod deletes a pod that the command made, even after an interruption.
func (s *Session) RemovePod(ctx context.Context, pod *corev1.Pod) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), CleanupTimeout)
	defer cancel()
	if err := s.Kube.Pods.Delete(ctx, pod); err != nil {
		s.Note("Pod %s/%s is left behind: %s", pod.Namespace, pod.Name, OneLine(Explain(err)))
	}
}
