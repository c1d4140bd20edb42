package session

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// Daemon is a daemon that has a Deployment.
type Daemon struct {
	*appsv1.Deployment
	Type daemon.Kind
	ID   string
}

// String is Ceph's name for the daemon, such as osd.3. A node daemon goes by its node.
func (d Daemon) String() string { return string(d.Type) + "." + d.ID }

func asDaemon(deployment *appsv1.Deployment) (Daemon, bool) {
	of := deployment.Labels
	entry, known := kinds.DaemonOfApp(of[kube.LabelApp])
	id := cmp.Or(of["node_name"], of[daemon.LabelID], strings.TrimPrefix(deployment.Name, entry.Type.App()+"-"))
	return Daemon{Deployment: deployment, Type: entry.Type, ID: id}, known && of["mon_canary"] == ""
}

// ListDaemons returns the cluster's daemons by kind, with osd.2 before osd.10.
func (s *Session) ListDaemons(ctx context.Context) ([]Daemon, error) {
	deployments, err := s.Kube.Deployments.ListLive(ctx, s.Namespace, labels.Set{kube.LabelCluster: s.Namespace})
	var daemons []Daemon
	for _, deployment := range deployments {
		if d, ok := asDaemon(deployment); ok {
			daemons = append(daemons, d)
		}
	}
	slices.SortFunc(daemons, func(a, b Daemon) int {
		return cmp.Or(a.Type.RestartOrder()-b.Type.RestartOrder(), len(a.ID)-len(b.ID), cmp.Compare(a.ID, b.ID))
	})
	return daemons, err
}

// Named reports whether a user's word means this daemon: osd.3, osd-3, or its Deployment's name.
func (d Daemon) Named(word string) bool {
	return word == d.String() || word == string(d.Type)+"-"+d.ID || word == d.Name
}

func NoSuchDaemon(word string) error {
	return fmt.Errorf("there is no daemon %q; corvid status --all lists them, as mon.a or osd.3", word)
}

// WantedReplicas counts an unset number as 1, as Kubernetes does.
func WantedReplicas(deployment *appsv1.Deployment) int32 {
	return *cmp.Or(deployment.Spec.Replicas, new(int32(1)))
}

// CompleteDaemons offers the daemons of these types, or of all if none is given.
func (a *App) CompleteDaemons(types ...daemon.Kind) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
		s, err := a.Open(cmd, *a.KubeFlags.Namespace)
		var daemons []Daemon
		if err == nil {
			daemons, err = s.ListDaemons(cmd.Context())
		}
		if err != nil {
			return nil, cobra.ShellCompDirectiveError
		}
		daemons = slices.DeleteFunc(daemons, func(d Daemon) bool { return len(types) > 0 && !slices.Contains(types, d.Type) })
		return sliceutil.Map(daemons, Daemon.String), cobra.ShellCompDirectiveNoFileComp
	}
}

// AnnotationDebug marks a Deployment that debug has stopped. Its value says whether the pause is debug's to lift.
const AnnotationDebug = "corvid/debug"

func (s *Session) ListMons(ctx context.Context) ([]Daemon, error) {
	daemons, err := s.ListDaemons(ctx)
	return slices.DeleteFunc(daemons, func(d Daemon) bool { return d.Type != daemon.Mon || d.Name != mon.ObjectName(d.ID) }), err
}

func (s *Session) FindMon(ctx context.Context, word string) (found Daemon, others []Daemon, err error) {
	mons, err := s.ListMons(ctx)
	if err != nil {
		return found, nil, err
	}
	i := slices.IndexFunc(mons, func(d Daemon) bool { return d.ID == word || d.Named(word) })
	if i < 0 {
		return found, nil, NoSuchDaemon(word)
	}
	return mons[i], slices.Concat(mons[:i], mons[i+1:]), nil
}
