package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

func (a *app) exportCommand() *cobra.Command {
	var file string
	cmd := &cobra.Command{
		Use:   "export --file FILE",
		Short: "Save what brings the cluster back on a new Kubernetes",
		Long: "Save the fsid, the first keys, the mons' addresses, the CephCluster with its pools, filesystems, object stores, users and clients,\n" +
			"and the claims and volumes of mons and OSDs. The file gives full access to the cluster, and only its owner can read it.\n" +
			"Export again after the mons have changed or the keys have been rotated.",
		Example: "  corvid identity export --file rook-ceph.identity",
		Args:    cobra.NoArgs,
		RunE: a.onCluster(func(ctx context.Context, s *session, _ []string) error {
			saved, err := s.copyIdentity(ctx)
			if err != nil {
				return err
			}
			encoded, err := json.MarshalIndent(saved, "", "  ")
			if err != nil {
				return err
			}
			if err := writePrivately(file, append(encoded, '\n')); err != nil {
				return fmt.Errorf("write %s: %w", file, err)
			}
			s.say("Saved the identity of cluster %s, in %d objects, to %s. Keep it outside this Kubernetes.", saved.FSID, len(saved.names(s.kube)), file)
			return nil
		}),
	}
	cmd.Flags().StringVarP(&file, "file", "f", "", "The file to write")
	cobra.CheckErr(cmd.MarkFlagRequired("file"))
	return cmd
}

// writePrivately replaces a file whole, so that an earlier export survives a failure and lends the new one no permissions.
func writePrivately(name string, content []byte) error {
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	partial, err := os.CreateTemp(filepath.Dir(name), ".corvid-partial-")
	if err != nil {
		return err
	}
	_, err = partial.Write(content)
	if err = errors.Join(err, partial.Sync(), partial.Close()); err == nil {
		err = os.Rename(partial.Name(), name)
	}
	if err != nil {
		return errors.Join(err, os.Remove(partial.Name()))
	}
	return nil
}

func (s *session) copyIdentity(ctx context.Context) (*copies, error) {
	if s.cluster.Spec.External.Enable {
		return nil, errors.New("the cluster is external, and its identity is its own admin's to keep")
	}
	stored, err := identity.Load(ctx, s.kube, s.namespace)
	if err != nil {
		return nil, fmt.Errorf("%w; see corvid status", err)
	}
	namespace, err := s.kube.Core.CoreV1().Namespaces().Get(ctx, s.namespace, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	saved := &copies{Format: copiesFormat, Namespace: s.namespace, FSID: stored.FSID, NamespaceLabels: namespace.Labels}
	secrets := []string{identity.SecretName, "rook-ceph-dashboard-password"}
	for _, section := range s.cluster.Spec.CephConfigFromSecret {
		for _, source := range section {
			secrets = append(secrets, source.Name)
		}
	}
	errs := []error{
		saved.secretShelf(s.kube).collect(ctx, func(obj metav1.Object) bool { return slices.Contains(secrets, obj.GetName()) }),
		saved.configMapShelf(s.kube).collect(ctx, func(obj metav1.Object) bool {
			return obj.GetName() == identity.EndpointsName || strings.HasPrefix(obj.GetName(), daemon.OverrideName)
		}),
		saved.claimShelf(s.kube).collect(ctx, func(obj metav1.Object) bool {
			return obj.GetLabels()[kube.LabelApp] == daemon.Mon.App() || obj.GetLabels()["ceph.rook.io/DeviceSet"] != ""
		}),
	}
	for _, shelf := range saved.resourceShelves(s.kube) {
		errs = append(errs, shelf.collect(ctx, func(metav1.Object) bool { return true }))
	}
	return saved, errors.Join(append(errs, s.copyVolumes(ctx, saved))...)
}

// copyVolumes keeps each claim and its volume reserved for each other by name, since their UIDs will be new.
func (s *session) copyVolumes(ctx context.Context, saved *copies) error {
	saved.Claims = slices.DeleteFunc(saved.Claims, func(claim *corev1.PersistentVolumeClaim) bool { return claim.Spec.VolumeName == "" })
	for _, claim := range saved.Claims {
		volume, err := s.kube.Core.CoreV1().PersistentVolumes().Get(ctx, claim.Spec.VolumeName, metav1.GetOptions{})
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
