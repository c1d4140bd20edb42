// Package mgragent is the sidecar that keeps a mgr pod's role label true, with or without the operator.
package mgragent

import (
	"context"
	"time"

	"github.com/sirupsen/logrus"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/kubernetes"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/mgrrole"
)

const (
	// pollInterval bounds how long the Services lag a failover. A poll is local and costs no API call.
	pollInterval = 200 * time.Millisecond
	checkTimeout = 5 * time.Second
	// failurePause keeps an outage from filling the log.
	failurePause = time.Second
)

// Watcher keeps one pod's label true.
type Watcher struct {
	Namespace, Pod string
	// Read asks the pod's own mgr for its role.
	Read func(context.Context) (mgrrole.Reading, error)
}

// Run checks the label until ctx ends.
func (w Watcher) Run(ctx context.Context, client kubernetes.Interface) {
	pods := w.ownPod(client)
	select {
	case <-ctx.Done():
	case <-pods.Watch(ctx, w.Namespace).Done():
	}
	for pause := time.Duration(0); ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		pause = pollInterval
		if err := w.Check(ctx, pods); err != nil && ctx.Err() == nil {
			logrus.WithError(err).Warn("The mgr's role label may be out of date")
			pause = failurePause
		}
	}
}

func (w Watcher) ownPod(client kubernetes.Interface) *kube.Resource[*corev1.Pod] {
	return kube.NewResource(client, kube.Kind[*corev1.Pod]{Fields: "metadata.name=" + w.Pod},
		func(ns string) kube.API[*corev1.Pod, *corev1.PodList] { return client.CoreV1().Pods(ns) })
}

// Check corrects the pod's label if its mgr says otherwise.
func (w Watcher) Check(ctx context.Context, pods *kube.Resource[*corev1.Pod]) error {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	// The pod is read before the mgr, so that the write fails if the operator has acted on later news.
	pod, found, err := pods.Get(ctx, w.Namespace, w.Pod)
	if !found {
		return err
	}
	reading, err := w.Read(ctx)
	if err != nil || reading.Matches(pod) || reading.Outdated(pod) {
		return err
	}
	logrus.Infof("Labelling this mgr as %s", reading.Role())
	if _, err := pods.Patch(ctx, pod, reading.Apply); !apierrors.IsConflict(err) {
		return err
	}
	return nil
}
