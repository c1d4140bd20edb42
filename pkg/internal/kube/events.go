package kube

import (
	"context"
	"strings"

	"github.com/sirupsen/logrus"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const maxEventMessage = 1024

// Event records something that happened to a resource. A failure is only
// logged, since status holds the same facts.
func (c *Client) Event(ctx context.Context, about corev1.ObjectReference, eventType, reason, message string) {
	now := metav1.Now()
	_, err := c.Core.CoreV1().Events(about.Namespace).Create(ctx, &corev1.Event{
		ObjectMeta:     metav1.ObjectMeta{Namespace: about.Namespace, GenerateName: about.Name + "-"},
		InvolvedObject: about,
		Type:           eventType,
		Reason:         reason,
		Message:        Shorten(message, maxEventMessage),
		Source:         corev1.EventSource{Component: fieldManager},
		FirstTimestamp: now,
		LastTimestamp:  now,
		Count:          1,
	}, metav1.CreateOptions{})
	if err != nil {
		logrus.WithError(err).WithField("reason", reason).Debug("Could not record an Event")
	}
}

// Reference names a resource of the group ceph.rook.io in an Event.
func Reference(kind string, obj metav1.Object) corev1.ObjectReference {
	return corev1.ObjectReference{
		APIVersion: "ceph.rook.io/v1", Kind: kind, Namespace: obj.GetNamespace(), Name: obj.GetName(), UID: obj.GetUID(),
	}
}

// Shorten cuts text to about limit bytes.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-3], "") + "..."
}
