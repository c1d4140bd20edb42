package operator

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/sirupsen/logrus"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"

	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/version"
)

// describeSelf finds the image from which Ceph's pods copy the agent. The
// operator's own pod is believed before CORVID_IMAGE, which `kubectl set image` leaves behind.
func describeSelf(ctx context.Context, client kubernetes.Interface, namespace string) (pass.Operator, error) {
	self := pass.Operator{
		Namespace: namespace, Image: os.Getenv("CORVID_IMAGE"), PullPolicy: corev1.PullIfNotPresent, Version: version.String(),
	}
	if name := os.Getenv("POD_NAME"); name != "" {
		err := wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
			pod, err := client.CoreV1().Pods(namespace).Get(ctx, name, metav1.GetOptions{})
			if err != nil {
				logrus.WithError(err).Warn("Cannot read the operator's own pod")
				return apierrors.IsNotFound(err), nil
			}
			self.PullSecrets = pod.Spec.ImagePullSecrets
			for _, container := range pod.Spec.Containers {
				if container.Name == "operator" {
					self.Image = container.Image
				}
			}
			return true, nil
		})
		if err != nil {
			return self, err
		}
	}
	if self.Image == "" {
		return self, errors.New("set CORVID_IMAGE to corvid's image, from which Ceph's pods copy the agent")
	}
	return self, nil
}
