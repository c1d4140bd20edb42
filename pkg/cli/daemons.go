package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

var daemonKinds = []daemon.Kind{daemon.Mon, daemon.Mgr, daemon.OSD, daemon.MDS, daemon.RGW, daemon.CrashCollector, daemon.Exporter}

// deployed is a daemon that has a Deployment.
type deployed struct {
	*appsv1.Deployment
	kind daemon.Kind
	id   string
}

// String is Ceph's name for the daemon, such as osd.3. A node daemon goes by its node.
func (d deployed) String() string { return string(d.kind) + "." + d.id }

func asDeployed(deployment *appsv1.Deployment) (deployed, bool) {
	of := deployment.Labels
	kind := daemon.Kind(strings.TrimPrefix(of[kube.LabelApp], "rook-ceph-"))
	id := cmp.Or(of["node_name"], of[daemon.LabelID], strings.TrimPrefix(deployment.Name, kind.App()+"-"))
	return deployed{Deployment: deployment, kind: kind, id: id}, slices.Contains(daemonKinds, kind) && of["mon_canary"] == ""
}

// listDaemons returns the cluster's daemons by kind, with osd.2 before osd.10.
func (s *session) listDaemons(ctx context.Context) ([]deployed, error) {
	deployments, err := s.kube.Deployments.ListLive(ctx, s.namespace, labels.Set{kube.LabelCluster: s.namespace})
	var daemons []deployed
	for _, deployment := range deployments {
		if d, ok := asDeployed(deployment); ok {
			daemons = append(daemons, d)
		}
	}
	slices.SortFunc(daemons, func(a, b deployed) int {
		return cmp.Or(slices.Index(daemonKinds, a.kind)-slices.Index(daemonKinds, b.kind), len(a.id)-len(b.id), cmp.Compare(a.id, b.id))
	})
	return daemons, err
}

// named reports whether a user's word means this daemon: osd.3, osd-3, or its Deployment's name.
func (d deployed) named(word string) bool {
	return word == d.String() || word == string(d.kind)+"-"+d.id || word == d.Name
}

func noSuchDaemon(word string) error {
	return fmt.Errorf("there is no daemon %q; corvid status --all lists them, as mon.a or osd.3", word)
}

// podIndex finds a Deployment's pods without comparing every pod to every Deployment.
type podIndex map[[2]string][]*corev1.Pod

func indexPods(pods []*corev1.Pod) podIndex {
	index := podIndex{}
	for _, pod := range pods {
		index[podKey(pod.Labels)] = append(index[podKey(pod.Labels)], pod)
	}
	return index
}

func podKey(of map[string]string) [2]string { return [2]string{of[kube.LabelApp], of[daemon.LabelID]} }

func (index podIndex) of(deployment *appsv1.Deployment) []*corev1.Pod {
	selector := labels.SelectorFromSet(deployment.Spec.Selector.MatchLabels)
	return slices.DeleteFunc(slices.Clone(index[podKey(deployment.Spec.Template.Labels)]), func(pod *corev1.Pod) bool {
		return !selector.Matches(labels.Set(pod.Labels))
	})
}

func wantedReplicas(deployment *appsv1.Deployment) int32 {
	return *cmp.Or(deployment.Spec.Replicas, new(int32(1)))
}

func (a *app) completeDaemons(kinds ...daemon.Kind) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
		s, err := a.open(cmd, *a.kubeFlags.Namespace)
		var daemons []deployed
		if err == nil {
			daemons, err = s.listDaemons(cmd.Context())
		}
		if err != nil {
			return nil, cobra.ShellCompDirectiveError
		}
		daemons = slices.DeleteFunc(daemons, func(d deployed) bool { return !slices.Contains(kinds, d.kind) })
		return mapped(daemons, deployed.String), cobra.ShellCompDirectiveNoFileComp
	}
}
