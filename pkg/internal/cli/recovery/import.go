package recovery

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cli/manifest"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func ImportCommand(a *session.App) *cobra.Command {
	var flags session.Consent
	var file string
	cmd := &cobra.Command{
		Use:   "import --file FILE",
		Short: "Bring a cluster back from an export",
		Long: "Create the objects of an export that do not exist, in the namespace that they came from. " +
			"Nothing is overwritten, so it can be run again.\n" +
			"Install corvid first. The nodes need their old hostnames, and Services their old range of addresses.",
		Example: "  corvid identity import --file rook-ceph.identity",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			saved, err := session.Interruptibly(cmd.Context(), func() (*backup, error) { return readExport(file) })
			if err != nil {
				return err
			}
			if asked := *a.KubeFlags.Namespace; asked != "" && asked != saved.Namespace {
				return fmt.Errorf("%s is of namespace %s, which its volumes and host directories are named after; leave -n out",
					file, saved.Namespace)
			}
			s, err := a.Open(cmd, saved.Namespace)
			if err != nil {
				return err
			}
			return importIdentity(cmd.Context(), s, flags, file, saved)
		},
	}
	flags.AddTo(cmd)
	cmd.Flags().StringVarP(&file, "file", "f", "", "The file that export wrote")
	cobra.CheckErr(cmd.MarkFlagRequired("file"))
	return cmd
}

func readExport(name string) (*backup, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	text, err := manifest.ReadText(file)
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return parseBackup(text, name)
}

func importIdentity(ctx context.Context, s *session.Session, flags session.Consent, file string, saved *backup) error {
	if err := checkImport(ctx, s, saved); err != nil {
		return fmt.Errorf("%s was not imported: %w", file, err)
	}
	if err := addKeptClaims(ctx, s, saved); err != nil {
		return err
	}
	if s.Cluster != nil {
		// A namespace has one, whatever its name. That of an interrupted run is still paused.
		saved.objects[clusters] = slices.DeleteFunc(saved.objects[clusters], func(c kube.AnyObject) bool {
			return c.GetName() != s.Cluster.Name
		})
	}
	if ok, err := s.Confirm(ctx, flags, saved.Namespace,
		fmt.Sprintf("bring cluster %s back in namespace %s", saved.FSID, saved.Namespace),
		"create, unless they exist: "+pass.Some(saved.names())); !ok {
		return err
	}
	namespaces := map[string]map[string]string{saved.Namespace: saved.NamespaceLabels}
	maps.Copy(namespaces, saved.ClaimNamespaces)
	for _, name := range slices.Sorted(maps.Keys(namespaces)) {
		if err := ensureNamespace(ctx, s, name, namespaces[name]); err != nil {
			return err
		}
	}
	if err := rebindVolumes(ctx, s, saved); err != nil {
		return err
	}
	for _, kind := range savedKinds {
		if err := saved.restore(ctx, s.Kube, kind); err != nil {
			return fmt.Errorf("%w; once that is put right, run the command again", err)
		}
	}
	s.Say("Imported cluster %s. Follow its start with corvid -n %s wait.", saved.FSID, saved.Namespace)
	return nil
}

func ensureNamespace(ctx context.Context, s *session.Session, name string, labels map[string]string) error {
	api := s.Kube.Core.CoreV1().Namespaces()
	namespace, err := api.Get(ctx, name, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err):
		_, err = api.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels}}, metav1.CreateOptions{})
	case err == nil && namespace.DeletionTimestamp != nil:
		err = fmt.Errorf("namespace %s is still being deleted; run the command again once it has gone", name)
	}
	return err
}

// checkExport refuses damage before it is stored, since a second import would not overwrite it.
func checkExport(ctx context.Context, s *session.Session, saved *backup) error {
	if err := saved.check(); err != nil {
		return err
	}
	secret, _ := saved.find(secrets, identity.SecretName).(*corev1.Secret)
	endpoints, _ := saved.find(configMaps, identity.EndpointsName).(*corev1.ConfigMap)
	if saved.FSID == "" || secret == nil || endpoints == nil {
		return errors.New("it holds no identity")
	}
	credentials, err := identity.ReadCredentials(ctx, s.Kube, secret)
	if err != nil {
		return fmt.Errorf("in the file, %w", err)
	}
	if credentials.FSID != saved.FSID {
		return fmt.Errorf("it names cluster %.40q, and its keys are of cluster %s", saved.FSID, credentials.FSID)
	}
	if _, err := identity.ParseEndpoints(endpoints.Data); err != nil {
		return fmt.Errorf("in the file, %w", err)
	}
	return nil
}

func checkImport(ctx context.Context, s *session.Session, saved *backup) error {
	if err := checkExport(ctx, s, saved); err != nil {
		return err
	}
	if s.Cluster != nil && s.Cluster.Status.Ceph.FSID != "" && s.Cluster.Status.Ceph.FSID != saved.FSID {
		return fmt.Errorf("it is of cluster %s, and CephCluster %s is cluster %s", saved.FSID, s.Cluster.Name, s.Cluster.Status.Ceph.FSID)
	}
	present, err := identity.LoadCredentials(ctx, s.Kube, saved.Namespace)
	switch {
	case identity.IsAbsent(err):
		return nil
	case identity.IsDamaged(err):
		return fmt.Errorf("%w; an import overwrites nothing, so run corvid recover identity, or remove that Secret", err)
	case err == nil && present.FSID != saved.FSID:
		return fmt.Errorf("it is of cluster %s, and namespace %s holds cluster %s", saved.FSID, saved.Namespace, present.FSID)
	}
	return err
}
