package recovery

import (
	"bytes"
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

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/cli/manifest"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/teardown"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

func ExportCommand(a *session.App) *cobra.Command {
	var file string
	var skipMons bool
	cmd := &cobra.Command{
		Use:   "export --file FILE",
		Short: "Save what brings the cluster back on a new Kubernetes",
		Long: "Save the fsid, the first keys, the mons' addresses, " +
			"the CephCluster with its pools, filesystems, object stores, users and clients,\n" +
			"the claims and volumes of mons and OSDs, bucket claims with their ObjectBuckets, " +
			"the Deployments of OSDs that keep Rook's pod,\n" +
			"and the passphrases of encrypted OSDs, or for those in Vault or KMIP the credentials that fetch them.\n" +
			"The file gives full access to the cluster, and only its owner can read it.\n" +
			"Export again after the mons have changed, an encrypted OSD was added, or keys have been rotated.",
		Example: "  corvid identity export --file rook-ceph.identity",
		Args:    cobra.NoArgs,
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, _ []string) error {
			saved, err := copyIdentity(ctx, s)
			if err == nil {
				err = copyOSDs(ctx, s, saved, skipMons)
			}
			if err != nil {
				return err
			}
			text, err := saved.encode()
			if err != nil {
				return err
			}
			// Indentation is for people, and gives way where it would take the file past what import reads.
			if indented := new(bytes.Buffer); json.Indent(indented, text, "", "  ") == nil && indented.Len() < manifest.MaxSize {
				text = indented.Bytes()
			}
			err = session.WritePrivately(file, func(to io.Writer) error {
				_, err := to.Write(append(text, '\n'))
				return err
			})
			if err != nil {
				return fmt.Errorf("write %s: %w", file, err)
			}
			if err := manifest.CheckLimits(text); err != nil {
				return fmt.Errorf("%s is written, but import will refuse it: %w", file, err)
			}
			s.Say("Saved the identity of cluster %s, in %d objects, to %s. Keep it outside this Kubernetes.",
				saved.FSID, len(saved.names()), file)
			return nil
		}),
	}
	cmd.Flags().StringVarP(&file, "file", "f", "", "The file to write")
	cmd.Flags().BoolVar(&skipMons, "skip-mons", false, "Leave out the passphrases of encrypted OSDs on hosts, which only the mons can give")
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
	saved := newBackup(s.Namespace, stored.FSID)
	saved.NamespaceLabels, saved.ClaimNamespaces = namespace.Labels, map[string]map[string]string{}
	realms, err := kinds.Realms.In(s.Kube).ListLive(ctx, s.Namespace, nil)
	realmKeys := sliceutil.Map(realms, func(realm *cephv1.CephObjectRealm) string { return rgwzone.RealmSecret(realm.Name) })
	errs := []error{
		err,
		saved.collect(ctx, s.Kube, secrets, func(obj metav1.Object) bool {
			return teardown.NeedsSecret(&s.Cluster.Spec, obj.GetName()) || slices.Contains(realmKeys, obj.GetName())
		}),
		saved.collect(ctx, s.Kube, configMaps, func(obj metav1.Object) bool { return teardown.NeedsConfigMap(obj.GetName()) }),
		copyVolumes(ctx, s, saved),
		copyBuckets(ctx, s, saved),
	}
	for _, kind := range resources {
		errs = append(errs, saved.collect(ctx, s.Kube, kind, func(metav1.Object) bool { return true }))
	}
	return saved, errors.Join(errs...)
}

// copyVolumes keeps each claim and its volume reserved for each other by name, since their UIDs will be new.
func copyVolumes(ctx context.Context, s *session.Session, saved *backup) error {
	all, err := s.Kube.Claims.ListLive(ctx, s.Namespace, nil)
	for _, claim := range all {
		if !teardown.IsDaemonsClaim(claim) || claim.Spec.VolumeName == "" {
			continue
		}
		volume, err := s.Kube.Core.CoreV1().PersistentVolumes().Get(ctx, claim.Spec.VolumeName, metav1.GetOptions{})
		if err != nil {
			return fmt.Errorf("read the volume of claim %s: %w", claim.Name, err)
		}
		volume.Status, claim.Status = corev1.PersistentVolumeStatus{}, corev1.PersistentVolumeClaimStatus{}
		volume.Spec.ClaimRef = &corev1.ObjectReference{Namespace: claim.Namespace, Name: claim.Name}
		for _, annotations := range []map[string]string{claim.Annotations, volume.Annotations} {
			delete(annotations, "pv.kubernetes.io/bind-completed")
			delete(annotations, "pv.kubernetes.io/bound-by-controller")
		}
		saved.put(claims, claim)
		saved.put(volumes, volume)
	}
	return err
}

// copyBuckets adds the bucket claims that the cluster serves. Each ObjectBucket stays reserved for its claim by name.
func copyBuckets(ctx context.Context, s *session.Session, saved *backup) error {
	all, err := kinds.Buckets.In(s.Kube).ListLive(ctx, "", nil)
	if apierrors.IsNotFound(err) {
		return nil // the kind is not installed
	} else if err != nil {
		return err
	}
	for _, bucket := range all {
		ref := bucket.Spec.ClaimRef
		state := bucket.Spec.AdditionalState
		if ref == nil && state[holder.StateRetainedFor] == "" || state[holder.StateStoreNamespace] != s.Namespace {
			continue
		}
		if saved.put(buckets, bucket); ref == nil {
			continue
		}
		claim, found, err := kinds.BucketClaims.In(s.Kube).Live(ctx, ref.Namespace, ref.Name)
		if err != nil {
			return err
		}
		// A bucket that has outlived its claim is not for whoever takes that name next.
		if !found || ref.UID != "" && ref.UID != claim.UID {
			continue
		}
		ref.UID, ref.ResourceVersion = "", ""
		saved.put(bucketClaims, claim)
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
