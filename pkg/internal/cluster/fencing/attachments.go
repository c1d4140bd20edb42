package fencing

import (
	"context"
	"errors"
	"slices"

	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Finalizer keeps a VolumeAttachment, and so keeps Kubernetes from attaching the volume to another node.
const Finalizer = "corvid/fencing"

// IsHeld reports whether an attachment has the Finalizer.
func IsHeld(attachment *storagev1.VolumeAttachment) bool {
	return slices.Contains(attachment.Finalizers, Finalizer)
}

func (r *round) eachAttachment(visit func(*storagev1.VolumeAttachment) error) error {
	var failures []error
	for _, v := range r.volumes {
		for _, attachment := range v.Attachments {
			if err := visit(attachment); !apierrors.IsNotFound(err) {
				failures = append(failures, err)
			}
		}
	}
	return errors.Join(failures...)
}

func (r *round) hold(ctx context.Context) error {
	return r.eachAttachment(func(attachment *storagev1.VolumeAttachment) (err error) {
		name := attachment.Spec.NodeName
		if attachment.DeletionTimestamp == nil && r.Settings.WatchNodeFailure && holds(r.nodes[name], r.boots[name], false) {
			_, err = r.Kube.Attachments.AddFinalizer(ctx, attachment, Finalizer)
		}
		return err
	})
}

func (r *round) release(ctx context.Context) error {
	return r.eachAttachment(func(attachment *storagev1.VolumeAttachment) error {
		name, detaching := attachment.Spec.NodeName, attachment.DeletionTimestamp != nil
		if !IsHeld(attachment) {
			return nil
		}
		if r.Settings.WatchNodeFailure {
			if holds(r.nodes[name], r.boots[name], detaching) {
				return nil
			}
			// The taint causes the deletion, and yet our caches may hear of them in the other order.
			if node, _, err := r.Kube.Nodes.Live(ctx, "", name); err != nil || holds(node, r.boots[name], detaching) {
				return err
			}
		}
		return r.Kube.Attachments.RemoveFinalizer(ctx, attachment, Finalizer)
	})
}

// Withdraw lets go of the attachments of a cluster that has gone.
func Withdraw(ctx context.Context, c *pass.Cluster) error {
	volumes, err := csivolume.ListLive(ctx, c.Kube, c.Namespace)
	r := round{Cluster: c, volumes: volumes}
	return errors.Join(err, r.eachAttachment(func(attachment *storagev1.VolumeAttachment) error {
		return c.Kube.Attachments.RemoveFinalizer(ctx, attachment, Finalizer)
	}))
}
