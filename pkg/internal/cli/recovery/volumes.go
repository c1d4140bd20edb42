package recovery

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/teardown"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

func NamespaceCommand(a *session.App) *cobra.Command {
	var flags session.Consent
	cmd := &cobra.Command{
		Use:   "namespace [FSID]",
		Short: "Bring back a cluster whose namespace was deleted",
		Long: "Create the namespace, the identity and the CephCluster from the copy that the operator kept at the deletion,\n" +
			"and bind the volumes of mons and OSDs again. Nothing is overwritten.\n" +
			"Then apply the pools, filesystems and object stores again. " +
			"Give the fsid if the namespace has had several clusters.",
		Example: "  corvid -n rook-ceph recover namespace",
		Args:    cobra.MaximumNArgs(1),
		RunE: a.InNamespace(func(ctx context.Context, s *session.Session, args []string) error {
			kept, err := findKeptIdentity(ctx, s, strings.Join(args, ""))
			if err != nil {
				return err
			}
			source := "Secret " + kept.Namespace + "/" + kept.Name
			saved, err := parseBackup(kept.Data[teardown.KeptKey], source)
			if err != nil {
				return err
			}
			if saved.Namespace != s.Namespace {
				return fmt.Errorf("%s is of namespace %s, and not of %s", source, saved.Namespace, s.Namespace)
			}
			return importIdentity(ctx, s, flags, source, saved)
		}),
	}
	flags.AddTo(cmd)
	return cmd
}

// findKeptIdentity takes any fsid for "".
func findKeptIdentity(ctx context.Context, s *session.Session, fsid string) (*corev1.Secret, error) {
	operator, err := s.FindOperator(ctx)
	if err != nil {
		return nil, err
	}
	kept, err := s.Kube.Secrets.ListLive(ctx, operator.Namespace, labels.Set{guard.LabelKeptFor: s.Namespace})
	if err != nil {
		return nil, err
	}
	kept = slices.DeleteFunc(kept, func(secret *corev1.Secret) bool { return fsid != "" && secret.Name != guard.KeptIdentityName(fsid) })
	switch len(kept) {
	case 0:
		return nil, fmt.Errorf("namespace %s keeps no such identity for namespace %s; check -n, or run corvid identity import",
			operator.Namespace, s.Namespace)
	case 1:
		return kept[0], nil
	}
	var choices []string
	for _, secret := range kept {
		deleted := secret.CreationTimestamp.UTC().Format(time.RFC3339)
		choices = append(choices, fmt.Sprintf("%s (deleted %s)", strings.TrimPrefix(secret.Name, guard.KeptIdentityName("")), deleted))
	}
	return nil, fmt.Errorf("namespace %s has had several clusters; name one of %s", s.Namespace, strings.Join(choices, ", "))
}

func VolumesCommand(a *session.App) *cobra.Command {
	var flags session.Consent
	cmd := &cobra.Command{
		Use:   "volumes",
		Short: "Bind the volumes of mons and OSDs again, whose claims were deleted",
		Args:  cobra.NoArgs,
		RunE: a.InNamespace(func(ctx context.Context, s *session.Session, _ []string) error {
			credentials, err := identity.LoadCredentials(ctx, s.Kube, s.Namespace)
			if err != nil {
				return fmt.Errorf("%w; run corvid recover namespace, or corvid identity import, which bind the volumes too", err)
			}
			saved := newBackup(s.Namespace, credentials.FSID)
			if err := addKeptClaims(ctx, s, saved); err != nil {
				return err
			}
			steps := sliceutil.Map(saved.objects[claims], func(claim kube.AnyObject) string {
				return "bind PersistentVolume " + volumeOf(claim) + " to a claim " + claim.GetName()
			})
			if len(steps) == 0 {
				s.Say("No volume of cluster %s has lost its claim; nothing was changed.", saved.FSID)
				return nil
			}
			if ok, err := s.Confirm(ctx, flags, s.Namespace, steps...); !ok {
				return err
			}
			if err := rebindVolumes(ctx, s, saved); err != nil {
				return err
			}
			if err := saved.restore(ctx, s.Kube, claims); err != nil {
				return err
			}
			s.Say("The claims are back, and Kubernetes now binds them.")
			return nil
		}),
	}
	flags.AddTo(cmd)
	return cmd
}

// addKeptClaims adds a claim for each of the cluster's volumes that has lost its own. A volume knows better than an
// export, which may be older than it.
func addKeptClaims(ctx context.Context, s *session.Session, saved *backup) error {
	retained, err := s.Kube.Volumes.ListLive(ctx, "", labels.Set{guard.LabelKeptFor: saved.Namespace})
	if err != nil {
		return err
	}
	for _, volume := range retained {
		kept, err := guard.ReadKeptVolume(volume)
		if err != nil {
			return err
		}
		ref := volume.Spec.ClaimRef
		if kept.FSID != saved.FSID || ref == nil || ref.Namespace != saved.Namespace {
			continue
		}
		claim, found, err := s.Kube.Claims.Live(ctx, ref.Namespace, ref.Name)
		switch {
		case err != nil:
			return err
		case found && claim.DeletionTimestamp != nil:
			return fmt.Errorf("claim %s is still being deleted; delete the pod that uses it, and run the command again", claim.Name)
		case found && guard.IsBoundTo(volume, claim):
			continue
		}
		saved.put(claims, claimFor(volume, kept))
	}
	return nil
}

func volumeOf(claim kube.AnyObject) string {
	return claim.(*corev1.PersistentVolumeClaim).Spec.VolumeName
}

func claimFor(volume *corev1.PersistentVolume, kept guard.KeptVolume) *corev1.PersistentVolumeClaim {
	spec := volume.Spec
	return &corev1.PersistentVolumeClaim{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: spec.ClaimRef.Namespace, Name: spec.ClaimRef.Name, Labels: kept.ClaimLabels, Annotations: kept.ClaimAnnotations,
		},
		Spec: corev1.PersistentVolumeClaimSpec{
			VolumeName: volume.Name, StorageClassName: &spec.StorageClassName, VolumeAttributesClassName: spec.VolumeAttributesClassName,
			VolumeMode: spec.VolumeMode, AccessModes: spec.AccessModes,
			Resources: corev1.VolumeResourceRequirements{Requests: spec.Capacity},
		},
	}
}

// rebindVolumes frees the volumes that still name the UIDs of claims that are gone.
func rebindVolumes(ctx context.Context, s *session.Session, saved *backup) error {
	for _, claim := range saved.objects[claims] {
		if volumeOf(claim) == "" {
			continue
		}
		if err := retryStale(func() error { return guard.RebindVolume(ctx, s.Kube, saved.Namespace, volumeOf(claim)) }); err != nil {
			return err
		}
	}
	return nil
}
