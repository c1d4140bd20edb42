package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// firstCallTimeout bounds the call that shows whether there is an API server at all.
const firstCallTimeout = 15 * time.Second

var errNoCluster = errors.New("no CephCluster")

// connection reaches one Kubernetes.
type connection struct {
	kube *kube.Client
	exec execFunc
	// dialCeph, if set, replaces the way to Ceph through a tools pod.
	dialCeph func(context.Context) (ceph.Conn, error)
	// contextNamespace is the kubeconfig's, or default.
	contextNamespace string
}

// session is one command's work on one cluster.
type session struct {
	*connection
	*console
	namespace string
	// cluster is nil only after inNamespace.
	cluster *cephv1.CephCluster
}

// sessionFunc is the body of a command.
type sessionFunc func(ctx context.Context, s *session, args []string) error

// onCluster returns a RunE that finds the CephCluster and then calls body.
func (a *app) onCluster(body sessionFunc) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		s, err := a.open(cmd, *a.kubeFlags.Namespace)
		if err != nil {
			return err
		}
		return body(cmd.Context(), s, args)
	}
}

// inNamespace is onCluster for a command that also works where there is no CephCluster.
func (a *app) inNamespace(body sessionFunc) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		s, err := a.open(cmd, *a.kubeFlags.Namespace)
		if err != nil && !errors.Is(err, errNoCluster) {
			return err
		}
		return body(cmd.Context(), s, args)
	}
}

// open finds the cluster of a namespace, or of any if that is empty. The session is usable after errNoCluster.
func (a *app) open(cmd *cobra.Command, namespace string) (*session, error) {
	conn, err := a.connect()
	if err != nil {
		return nil, err
	}
	s := &session{connection: conn, console: newConsole(cmd), namespace: cmp.Or(namespace, conn.contextNamespace)}
	ctx, cancel := context.WithTimeout(cmd.Context(), firstCallTimeout)
	defer cancel()
	if s.cluster, err = conn.findCluster(ctx, namespace); err != nil {
		return s, err
	}
	s.namespace = s.cluster.Namespace
	return s, nil
}

func (c *connection) findCluster(ctx context.Context, namespace string) (*cephv1.CephCluster, error) {
	clusters, err := c.kube.Clusters.ListLive(ctx, namespace, nil)
	switch {
	case namespace == "" && apierrors.IsForbidden(err):
		return c.findCluster(ctx, c.contextNamespace)
	case apierrors.IsNotFound(err):
		return nil, fmt.Errorf("%w: this Kubernetes does not know the kind; install corvid, or check --context", errNoCluster)
	case err != nil:
		return nil, err
	case len(clusters) == 0 && namespace == "":
		return nil, fmt.Errorf("%w in any namespace; apply one, or check --context", errNoCluster)
	case len(clusters) == 0:
		return nil, fmt.Errorf("%w in namespace %s; name the cluster's namespace with -n", errNoCluster, namespace)
	}
	var namespaces []string
	for _, object := range clusters {
		namespaces = append(namespaces, object.Namespace)
	}
	slices.Sort(namespaces)
	switch namespaces = slices.Compact(namespaces); {
	case len(namespaces) == 1:
		return cluster.First(clusters), nil
	case slices.Contains(namespaces, c.contextNamespace):
		return c.findCluster(ctx, c.contextNamespace)
	}
	return nil, fmt.Errorf("there are clusters in the namespaces %s; choose one with -n", strings.Join(namespaces, ", "))
}

func (a *app) connectByFlags() (*connection, error) {
	// client-go logs what it also returns as an error.
	klog.SetLogger(logr.Discard())
	loader := a.kubeFlags.ToRawKubeConfigLoader()
	config, err := loader.ClientConfig()
	if clientcmd.IsEmptyConfig(err) || err == nil && config.Host == clientcmd.ClusterDefaults.Server && !a.namesServer(loader) {
		return nil, errors.New("no Kubernetes is configured; set KUBECONFIG, or pass --kubeconfig")
	}
	if err != nil {
		return nil, fmt.Errorf("read the kubeconfig: %w", err)
	}
	namespace, _, err := loader.Namespace()
	if err != nil {
		return nil, fmt.Errorf("read the kubeconfig: %w", err)
	}
	config.QPS, config.Burst = 100, 200
	sets, err := kube.Connect(config)
	if err != nil {
		return nil, err
	}
	return &connection{kube: kube.NewClient(sets), exec: remoteExec(config, sets.Core), contextNamespace: namespace}, nil
}

// namesServer tells a server that the user chose from client-go's fallback to localhost.
func (a *app) namesServer(loader clientcmd.ClientConfig) bool {
	raw, err := loader.RawConfig()
	return *a.kubeFlags.APIServer != "" || err == nil && cmp.Or(*a.kubeFlags.Context, raw.CurrentContext) != ""
}
