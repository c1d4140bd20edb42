package recovery

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/teardown"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

func UndeleteCommand(a *session.App) *cobra.Command {
	var flags session.Consent
	cmd := &cobra.Command{
		Use:   "undelete",
		Short: "Undo a deletion that a finalizer still holds",
		Long: "Undo the deletion of the CephCluster, its mon Secret, its endpoints, " +
			"or its pools, filesystems, object stores, users and clients.\n" +
			"Kubernetes cannot call a deletion off, " +
			"so each object is copied, let go with nothing torn down, and created again. No daemon restarts.\n" +
			"After an interruption, run the command again with -n: the copies are kept in the Secret " + guard.UndeleteSecret + ".",
		Args: cobra.NoArgs,
		RunE: a.InNamespace(func(ctx context.Context, s *session.Session, _ []string) error {
			saved, err := findDeleted(ctx, s)
			if err != nil {
				return err
			}
			steps := sliceutil.Map(saved.names(), func(name string) string {
				return "remove the finalizers of " + name + ", and create it again"
			})
			if len(steps) == 0 {
				s.Say("No deletion is being held in namespace %s; nothing was changed.", s.Namespace)
				return nil
			}
			if ok, err := s.Confirm(ctx, flags, s.Namespace, steps...); !ok {
				return err
			}
			if err := undelete(ctx, s, saved); err != nil {
				return fmt.Errorf("%w; run corvid -n %s recover undelete again", err, s.Namespace)
			}
			s.Say("The deletion is undone.")
			return nil
		}),
	}
	flags.AddTo(cmd)
	return cmd
}

// findDeleted copies what is being deleted, beside the copies of a run that was interrupted.
func findDeleted(ctx context.Context, s *session.Session) (*backup, error) {
	saved := newBackup(s.Namespace, "")
	stash, found, err := s.Kube.Secrets.Live(ctx, s.Namespace, guard.UndeleteSecret)
	if found {
		saved, err = parseBackup(stash.Data[guard.UndeleteKey], "Secret "+guard.UndeleteSecret)
	}
	if err != nil {
		return nil, err
	}
	if err := saved.check(); err != nil {
		return nil, fmt.Errorf("the Secret %s is damaged: %w", guard.UndeleteSecret, err)
	}
	deleted := func(obj metav1.Object) bool { return obj.GetDeletionTimestamp() != nil }
	deletedAs := func(name string) func(metav1.Object) bool {
		return func(obj metav1.Object) bool { return deleted(obj) && obj.GetName() == name }
	}
	errs := []error{
		saved.collect(ctx, s.Kube, secrets, deletedAs(identity.SecretName)),
		saved.collect(ctx, s.Kube, configMaps, deletedAs(identity.EndpointsName)),
	}
	for _, kind := range resources {
		errs = append(errs, saved.collect(ctx, s.Kube, kind, deleted))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return saved, checkUndeletable(ctx, s)
}

func checkUndeletable(ctx context.Context, s *session.Session) error {
	namespace, err := s.Kube.Core.CoreV1().Namespaces().Get(ctx, s.Namespace, metav1.GetOptions{})
	if err != nil {
		return err
	}
	if namespace.DeletionTimestamp != nil {
		return errors.New("the namespace itself is being deleted, and nothing can be created in it; " +
			"see corvid status, and run corvid recover namespace once it has gone")
	}
	_, erasing, err := s.Kube.ConfigMaps.Live(ctx, s.Namespace, teardown.PlanName)
	if erasing {
		return errors.New("the operator has begun to erase the cluster's data, so the deletion cannot be undone")
	}
	return err
}

func undelete(ctx context.Context, s *session.Session, saved *backup) error {
	encoded, err := saved.encode()
	if err != nil {
		return err
	}
	if err := guard.SaveCopies(ctx, s.Kube, s.Namespace, encoded); err != nil {
		return err
	}
	if err := holdTeardown(ctx, s); err != nil {
		return err
	}
	for _, kind := range savedKinds {
		err := s.Follow(ctx, recoveryTimeout, func(ctx context.Context) (string, bool, error) {
			pending, err := saved.release(ctx, s.Kube, kind)
			return "waiting for " + pending + " to go", pending == "", err
		})
		if err != nil {
			return err
		}
		if err := saved.restore(ctx, s.Kube, kind); err != nil {
			return err
		}
	}
	return guard.DropCopies(ctx, s.Kube, s.Namespace)
}

// holdTeardown pauses a deleted CephCluster, which nothing would hold while its pools are away.
func holdTeardown(ctx context.Context, s *session.Session) error {
	all, err := s.Kube.Clusters.ListLive(ctx, s.Namespace, nil)
	for _, cluster := range slices.DeleteFunc(all, func(c *cephv1.CephCluster) bool { return c.DeletionTimestamp == nil }) {
		_, patchErr := s.Kube.Clusters.PatchAnyVersion(ctx, cluster, func(next *cephv1.CephCluster) {
			metav1.SetMetaDataLabel(&next.ObjectMeta, kube.LabelPaused, "true")
		})
		err = errors.Join(err, patchErr)
	}
	if err != nil {
		return err
	}
	return checkUndeletable(ctx, s)
}
