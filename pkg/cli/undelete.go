package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/teardown"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

func (a *app) undeleteCommand() *cobra.Command {
	var flags consent
	cmd := &cobra.Command{
		Use:   "undelete",
		Short: "Undo a deletion that a finalizer still holds",
		Long: "Undo the deletion of the CephCluster, its mon Secret, its endpoints, or its pools, filesystems, object stores, users and clients.\n" +
			"Kubernetes cannot call a deletion off, so each object is copied, let go with nothing torn down, and created again. No daemon restarts.\n" +
			"After an interruption, run the command again with -n: the copies are kept in the Secret " + guard.UndeleteSecret + ".",
		Args: cobra.NoArgs,
		RunE: a.inNamespace(func(ctx context.Context, s *session, _ []string) error {
			saved, err := s.findDeleted(ctx)
			if err != nil {
				return err
			}
			var steps []string
			for _, name := range saved.names(s.kube) {
				steps = append(steps, "remove the finalizers of "+name+", and create it again")
			}
			if len(steps) == 0 {
				s.say("No deletion is being held in namespace %s; nothing was changed.", s.namespace)
				return nil
			}
			if ok, err := s.confirm(ctx, flags, s.namespace, steps...); !ok {
				return err
			}
			if err := s.undelete(ctx, saved); err != nil {
				return fmt.Errorf("%w; run corvid -n %s recover undelete again", err, s.namespace)
			}
			s.say("The deletion is undone.")
			return nil
		}),
	}
	flags.addTo(cmd)
	return cmd
}

// findDeleted copies what is being deleted, beside the copies of a run that was interrupted.
func (s *session) findDeleted(ctx context.Context) (*copies, error) {
	saved := &copies{Format: copiesFormat, Namespace: s.namespace}
	stash, found, err := s.kube.Secrets.Live(ctx, s.namespace, guard.UndeleteSecret)
	if found {
		saved, err = parseCopies(stash.Data[guard.UndeleteKey], "Secret "+guard.UndeleteSecret)
	}
	if err != nil {
		return nil, err
	}
	if err := saved.check(s.kube); err != nil {
		return nil, fmt.Errorf("the Secret %s is damaged: %w", guard.UndeleteSecret, err)
	}
	deleted := func(obj metav1.Object) bool { return obj.GetDeletionTimestamp() != nil }
	errs := []error{
		saved.secretShelf(s.kube).collect(ctx, func(obj metav1.Object) bool { return deleted(obj) && obj.GetName() == identity.SecretName }),
		saved.configMapShelf(s.kube).collect(ctx, func(obj metav1.Object) bool { return deleted(obj) && obj.GetName() == identity.EndpointsName }),
	}
	for _, shelf := range saved.resourceShelves(s.kube) {
		errs = append(errs, shelf.collect(ctx, deleted))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return saved, s.checkUndeletable(ctx)
}

func (s *session) checkUndeletable(ctx context.Context) error {
	namespace, err := s.kube.Core.CoreV1().Namespaces().Get(ctx, s.namespace, metav1.GetOptions{})
	if err != nil {
		return err
	}
	if namespace.DeletionTimestamp != nil {
		return errors.New("the namespace itself is being deleted, and nothing can be created in it; " +
			"see corvid status, and run corvid recover namespace once it has gone")
	}
	_, erasing, err := s.kube.ConfigMaps.Live(ctx, s.namespace, teardown.PlanName)
	if erasing {
		return errors.New("the operator has begun to erase the cluster's data, so the deletion cannot be undone")
	}
	return err
}

func (s *session) undelete(ctx context.Context, saved *copies) error {
	encoded, err := json.Marshal(saved)
	if err != nil {
		return err
	}
	if err := guard.SaveCopies(ctx, s.kube, s.namespace, encoded); err != nil {
		return err
	}
	if err := s.holdTeardown(ctx); err != nil {
		return err
	}
	for _, shelf := range saved.shelves(s.kube) {
		err := s.follow(ctx, recoveryTimeout, func(ctx context.Context) (string, bool, error) {
			pending, err := shelf.release(ctx, s.kube)
			return "waiting for " + pending + " to go", pending == "", err
		})
		if err != nil {
			return err
		}
		// The operator rebuilds lost endpoints by itself, and may come first.
		if err := retryStale(func() error { return shelf.restore(ctx) }); err != nil {
			return err
		}
	}
	return guard.DropCopies(ctx, s.kube, s.namespace)
}

// holdTeardown pauses a deleted CephCluster, which nothing would hold while its pools are away.
func (s *session) holdTeardown(ctx context.Context) error {
	clusters, err := s.kube.Clusters.ListLive(ctx, s.namespace, nil)
	for _, cluster := range slices.DeleteFunc(clusters, func(c *cephv1.CephCluster) bool { return c.DeletionTimestamp == nil }) {
		_, patchErr := s.kube.Clusters.PatchAnyVersion(ctx, cluster, func(next *cephv1.CephCluster) {
			metav1.SetMetaDataLabel(&next.ObjectMeta, kube.LabelPaused, "true")
		})
		err = errors.Join(err, patchErr)
	}
	if err != nil {
		return err
	}
	return s.checkUndeletable(ctx)
}
