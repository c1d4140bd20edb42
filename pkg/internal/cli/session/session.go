// Package session is what all commands share: the connection, the console, and the ways to Ceph and into pods.
package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/client-go/tools/clientcmd"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// firstCallTimeout bounds the call that shows whether there is an API server at all.
const firstCallTimeout = 15 * time.Second

var ErrNoCluster = errors.New("no CephCluster")

// Connection reaches one Kubernetes.
type Connection struct {
	Kube *kube.Client
	Exec execFunc
	// DialCeph, if set, replaces the way to Ceph through a tools pod.
	DialCeph func(context.Context) (ceph.Conn, error)
	// ContextNamespace is the kubeconfig's, or default.
	ContextNamespace string
}

// Session is one command's work on one cluster.
type Session struct {
	*Connection
	*Console
	Namespace string
	// Cluster is never nil after OnCluster.
	Cluster      *cephv1.CephCluster
	whyNoCluster error
}

// body is the body of a command.
type body func(ctx context.Context, s *Session, args []string) error

// OnCluster returns a RunE that finds the CephCluster and then calls run.
func (a *App) OnCluster(run body) func(*cobra.Command, []string) error {
	return a.InNamespace(func(ctx context.Context, s *Session, args []string) error {
		if s.Cluster == nil {
			return s.whyNoCluster
		}
		return run(ctx, s, args)
	})
}

// InNamespace is OnCluster for a command that also works where there is no CephCluster.
func (a *App) InNamespace(run body) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		s, err := a.Open(cmd, *a.KubeFlags.Namespace)
		if err != nil {
			return err
		}
		return run(cmd.Context(), s, args)
	}
}

// Open looks for the cluster of a namespace, or of any if that is empty. It is no error that there is none.
func (a *App) Open(cmd *cobra.Command, namespace string) (*Session, error) {
	conn, err := a.Connect()
	if err != nil {
		return nil, err
	}
	s := &Session{Connection: conn, Console: NewConsole(cmd), Namespace: cmp.Or(namespace, conn.ContextNamespace)}
	ctx, cancel := context.WithTimeout(cmd.Context(), firstCallTimeout)
	defer cancel()
	if s.Cluster, err = conn.findCluster(ctx, namespace); err == nil {
		s.Namespace = s.Cluster.Namespace
	} else if errors.Is(err, ErrNoCluster) {
		s.whyNoCluster, err = err, nil
	}
	return s, err
}

func (c *Connection) findCluster(ctx context.Context, namespace string) (*cephv1.CephCluster, error) {
	clusters, err := c.Kube.Clusters.ListLive(ctx, namespace, nil)
	switch {
	case namespace == "" && apierrors.IsForbidden(err):
		return c.findCluster(ctx, c.ContextNamespace)
	case apierrors.IsNotFound(err):
		return nil, fmt.Errorf("%w: this Kubernetes does not know the kind; install corvid, or check --context", ErrNoCluster)
	case err != nil:
		return nil, err
	case len(clusters) == 0 && namespace == "":
		return nil, fmt.Errorf("%w in any namespace; apply one, or check --context", ErrNoCluster)
	case len(clusters) == 0:
		return nil, fmt.Errorf("%w in namespace %s; name the cluster's namespace with -n", ErrNoCluster, namespace)
	}
	namespaces := sliceutil.Union(sliceutil.Map(clusters, (*cephv1.CephCluster).GetNamespace))
	switch {
	case len(namespaces) == 1:
		return cluster.First(clusters), nil
	case slices.Contains(namespaces, c.ContextNamespace):
		return c.findCluster(ctx, c.ContextNamespace)
	}
	return nil, fmt.Errorf("there are clusters in the namespaces %s; choose one with -n", strings.Join(namespaces, ", "))
}

func (a *App) connectByFlags() (*Connection, error) {
	loader := a.KubeFlags.ToRawKubeConfigLoader()
	config, err := loader.ClientConfig()
	if clientcmd.IsEmptyConfig(err) || err == nil && config.Host == clientcmd.ClusterDefaults.Server && !a.namesServer(loader) {
		return nil, errors.New("no Kubernetes is configured; set KUBECONFIG, or pass --kubeconfig")
	}
	namespace, _, namespaceErr := loader.Namespace()
	if err := cmp.Or(err, namespaceErr); err != nil {
		return nil, fmt.Errorf("read the kubeconfig: %w", err)
	}
	config.QPS, config.Burst = 100, 200
	sets, err := kube.Connect(config)
	if err != nil {
		return nil, err
	}
	return &Connection{Kube: kube.NewClient(sets), Exec: remoteExec(config, sets.Core), ContextNamespace: namespace}, nil
}

// namesServer tells a server that the user chose from client-go's fallback to localhost.
func (a *App) namesServer(loader clientcmd.ClientConfig) bool {
	raw, err := loader.RawConfig()
	return *a.KubeFlags.APIServer != "" || err == nil && cmp.Or(*a.KubeFlags.Context, raw.CurrentContext) != ""
}

// App is what all commands share. Tests replace connect.
type App struct {
	KubeFlags *genericclioptions.ConfigFlags
	Connect   func() (*Connection, error)
	// Other returns the App of another kube context. An empty kubeconfig is this one's.
	Other func(kubeconfig, context string) *App
}

func NewApp() *App {
	a := &App{KubeFlags: genericclioptions.NewConfigFlags(true)}
	a.Connect, a.Other = a.connectByFlags, a.otherByFlags
	return a
}

// otherByFlags carries over no flag that names a server or credentials.
func (a *App) otherByFlags(kubeconfig, context string) *App {
	other := NewApp()
	*other.KubeFlags.KubeConfig, *other.KubeFlags.Context = cmp.Or(kubeconfig, *a.KubeFlags.KubeConfig), context
	return other
}
