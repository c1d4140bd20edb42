package recovery

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/teardown"
)

func ExportCommand(a *session.App) *cobra.Command {
	var file string
	cmd := &cobra.Command{
		Use:   "export --file FILE",
		Short: "Save what brings the cluster back on a new Kubernetes",
		Long: "Save the fsid, the first keys, the mons' addresses, the CephCluster with its pools, filesystems, object stores, users and clients,\n" +
			"the claims and volumes of mons and OSDs, the keys of encrypted OSDs, and bucket claims with their ObjectBuckets.\n" +
			"The file gives full access to the cluster, and only its owner can read it.\n" +
			"Export again after the mons have changed or the keys have been rotated.",
		Example: "  corvid identity export --file rook-ceph.identity",
		Args:    cobra.NoArgs,
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, _ []string) error {
			saved, err := copyIdentity(ctx, s)
			if err != nil {
				return err
			}
			err = session.WritePrivately(file, func(to io.Writer) error {
				encoder := json.NewEncoder(to)
				encoder.SetIndent("", "  ")
				return encoder.Encode(saved)
			})
			if err != nil {
				return fmt.Errorf("write %s: %w", file, err)
			}
			s.Say("Saved the identity of cluster %s, in %d objects, to %s. Keep it outside this Kubernetes.", saved.FSID, len(saved.names(s.Kube)), file)
			return nil
		}),
	}
	cmd.Flags().StringVarP(&file, "file", "f", "", "The file to write")
	cobra.CheckErr(cmd.MarkFlagRequired("file"))
	return cmd
}

func copyIdentity(ctx context.Context, s *session.Session) (*backup, error) {
	if s.Cluster.Spec.External.Enable {
		return nil, errors.New("the cluster is external, and its identity is its own admin's to keep")
	}
	stored, err := identity.Load(ctx, s.Kube, s.Namespace)
	if err != nil {
		return nil, fmt.Errorf("%w; see corvid status", err)
	}
	namespace, err := s.Kube.Core.CoreV1().Namespaces().Get(ctx, s.Namespace, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	saved := &backup{
		Format: backupFormat, Namespace: s.Namespace, FSID: stored.FSID,
		NamespaceLabels: namespace.Labels, ClaimNamespaces: map[string]map[string]string{},
	}
	errs := []error{
		saved.secretShelf(s.Kube).collect(ctx, func(obj metav1.Object) bool {
			return teardown.NeedsSecret(&s.Cluster.Spec, obj.GetName())
		}),
		saved.configMapShelf(s.Kube).collect(ctx, func(obj metav1.Object) bool { return teardown.NeedsConfigMap(obj.GetName()) }),
		saved.claimShelf(s.Kube).collect(ctx, teardown.IsDaemonsClaim),
		copyBuckets(ctx, s, saved),
	}
	for _, shelf := range saved.resourceShelves(s.Kube) {
		errs = append(errs, shelf.collect(ctx, func(metav1.Object) bool { return true }))
	}
	return saved, errors.Join(append(errs, copyVolumes(ctx, s, saved))...)
}

// copyVolumes keeps each claim and its volume reserved for each other by name, since their UIDs will be new.
func copyVolumes(ctx context.Context, s *session.Session, saved *backup) error {
	saved.Claims = slices.DeleteFunc(saved.Claims, func(claim *corev1.PersistentVolumeClaim) bool { return claim.Spec.VolumeName == "" })
	for _, claim := range saved.Claims {
		volume, err := s.Kube.Core.CoreV1().PersistentVolumes().Get(ctx, claim.Spec.VolumeName, metav1.GetOptions{})
		if err != nil {
			return fmt.Errorf("read the volume of claim %s: %w", claim.Name, err)
		}
		volume.ManagedFields, volume.Status = nil, corev1.PersistentVolumeStatus{}
		volume.Spec.ClaimRef = &corev1.ObjectReference{Namespace: claim.Namespace, Name: claim.Name}
		claim.Status = corev1.PersistentVolumeClaimStatus{}
		for _, annotations := range []map[string]string{claim.Annotations, volume.Annotations} {
			delete(annotations, "pv.kubernetes.io/bind-completed")
			delete(annotations, "pv.kubernetes.io/bound-by-controller")
		}
		saved.Volumes = append(saved.Volumes, volume)
	}
	return nil
}

// copyBuckets adds the bucket claims that the cluster serves. Each ObjectBucket stays reserved for its claim by name.
func copyBuckets(ctx context.Context, s *session.Session, saved *backup) error {
	buckets, err := s.Kube.Buckets.ListLive(ctx, "", nil)
	if apierrors.IsNotFound(err) {
		return nil // the kind is not installed
	} else if err != nil {
		return err
	}
	for _, bucket := range buckets {
		ref := bucket.Spec.ClaimRef
		if ref == nil || bucket.Spec.AdditionalState[holder.StateStoreNamespace] != s.Namespace {
			continue
		}
		bucket.ManagedFields, saved.Buckets = nil, append(saved.Buckets, bucket)
		claim, found, err := s.Kube.BucketClaims.Live(ctx, ref.Namespace, ref.Name)
		if err != nil {
			return err
		}
		// A bucket that has outlived its claim is not for whoever takes that name next.
		if !found || ref.UID != "" && ref.UID != claim.UID {
			continue
		}
		ref.UID, ref.ResourceVersion = "", ""
		claim.ManagedFields, saved.BucketClaims = nil, append(saved.BucketClaims, claim)
		if _, known := saved.ClaimNamespaces[claim.Namespace]; !known {
			namespace, err := s.Kube.Core.CoreV1().Namespaces().Get(ctx, claim.Namespace, metav1.GetOptions{})
			if err != nil {
				return err
			}
			saved.ClaimNamespaces[claim.Namespace] = namespace.Labels
		}
	}
	return nil
}
