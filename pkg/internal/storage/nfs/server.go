package nfs

import (
	"context"
	"errors"
	"slices"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// labelGroup names the CephNFS on the objects of its servers.
const labelGroup = "ceph_nfs"

// server is one NFS-Ganesha of a group.
type server struct {
	group string
	index int
}

func (s server) letters() string { return storage.Letters(s.index) }

// name is that of its Deployment, its Service and its ConfigMap.
func (s server) name() string { return kinds.NFS.App() + "-" + s.group + "-" + s.letters() }

// member is its node id in the grace database.
func (s server) member() string { return s.group + "." + s.letters() }

func (s server) user() string { return "nfs-ganesha." + s.member() }

func (s server) keyring() daemon.Keyring {
	return daemon.Keyring{
		Secret: storage.KeyringSecret(s.name()), Entity: "client." + s.user(),
		Caps: ceph.Caps{"mon": "allow r", "osd": "allow rw pool=" + ceph.NFSPool + " namespace=" + s.group},
	}
}

// serverOf reads the index from a name that is the prefix and a server's letters.
func serverOf(prefix, name string) (index int, ok bool) {
	letters, ok := strings.CutPrefix(name, prefix)
	if !ok || len(letters) == 0 || len(letters) > 2 || strings.Trim(letters, "abcdefghijklmnopqrstuvwxyz") != "" {
		return 0, false
	}
	for _, letter := range letters {
		index = 26*index + int(letter-'a') + 1
	}
	return index - 1, true
}

// serversInKubernetes lists those that have a Deployment or a Service, unless the Deployment is paused.
func serversInKubernetes(ctx context.Context, client *kube.Client, obj *cephv1.CephNFS) (servers []server, err error) {
	match := map[string]string{kube.LabelApp: kinds.NFS.App(), labelGroup: obj.Name}
	deployments, deploymentsErr := client.Deployments.List(ctx, obj.Namespace, match)
	services, servicesErr := client.Services.List(ctx, obj.Namespace, match)
	if err := errors.Join(deploymentsErr, servicesErr); err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	add := func(name string, paused bool) {
		if index, ours := serverOf(kinds.NFS.App()+"-"+obj.Name+"-", name); ours && !paused && !seen[name] {
			servers = append(servers, server{obj.Name, index})
		}
		seen[name] = true
	}
	for _, deployment := range deployments {
		add(deployment.Name, kube.Paused(deployment))
	}
	for _, service := range services {
		add(service.Name, false)
	}
	return servers, nil
}

// retireSurplus takes a server out of the grace database before it stops it. One that is still a member would start a
// grace period for all the others, and leave its hold on open files with the MDSs until they time out.
func (g group) retireSurplus(ctx context.Context) error {
	servers, err := serversInKubernetes(ctx, g.Kube, g.obj)
	if err != nil {
		return err
	}
	grace, err := g.Ceph.NFSGrace(ctx, g.obj.Name)
	if err != nil {
		return err
	}
	for _, member := range grace.Members {
		index, ours := serverOf(g.obj.Name+".", member)
		if s := (server{g.obj.Name, index}); ours && !slices.Contains(servers, s) {
			if _, paused, err := g.Kube.Deployments.Get(ctx, g.Namespace, s.name()); err != nil {
				return err
			} else if !paused {
				servers = append(servers, s)
			}
		}
	}
	for _, s := range servers {
		if s.index < g.obj.Spec.Server.Active {
			continue
		}
		g.Log.WithField("server", s.member()).Info("Removing an NFS server")
		if err := guard.DismissNFSServer(ctx, g.Cluster, g.obj, s.index, s.member()); err != nil {
			return err
		}
		if err := g.remove(ctx, s); err != nil {
			return err
		}
	}
	return nil
}

// remove deletes the Deployment last, since a later pass finds the rest by it.
func (g group) remove(ctx context.Context, s server) error {
	if err := deleteConfigAndService(ctx, g.Kube, g.Namespace, s); err != nil {
		return err
	}
	return guard.RemoveDaemon(ctx, g.Cluster, s.name(), s.keyring().Entity)
}

func deleteConfigAndService(ctx context.Context, client *kube.Client, namespace string, s server) error {
	if err := client.ConfigMaps.DeleteNamed(ctx, namespace, s.name()); err != nil {
		return err
	}
	return client.Services.DeleteNamed(ctx, namespace, s.name())
}

func release(ctx context.Context, client *kube.Client, obj *cephv1.CephNFS) error {
	servers, err := serversInKubernetes(ctx, client, obj)
	for _, s := range servers {
		if err := deleteConfigAndService(ctx, client, obj.Namespace, s); err != nil {
			return err
		}
		if err := guard.DeleteDaemon(ctx, client, obj.Namespace, s.name()); err != nil {
			return err
		}
	}
	return err
}
