// Package starter is the command init, which writes a first cluster's manifests for the nodes and disks that there are.
package starter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/corvid-operator/corvid/pkg/internal/cli/disks"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	defaultNamespace = "rook-ceph"
	// DefaultImage is that of the examples.
	DefaultImage   = "quay.io/ceph/ceph:v20.2.4"
	defaultDataDir = "/var/lib/rook"
	enforceLabel   = "pod-security.kubernetes.io/enforce"
	surveysAtOnce  = 16
)

type options struct {
	image, dataDir, selector, filter string
	nodes                            []string
}

func Command(a *session.App) *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Print a cluster, a pool, a filesystem and StorageClasses that fit the nodes and their disks",
		Long: "Print a CephCluster, a pool, a filesystem and StorageClasses that fit the nodes and their blank disks.\n" +
			"Each disk is named by a path that survives a reboot, and standard error lists those that would be formatted.\n" +
			"It applies nothing. To read the disks, it runs a privileged pod on each node for a moment, in the operator's namespace.\n" +
			"The cluster's namespace is that of -n, or " + defaultNamespace + ".",
		Example: "  corvid init >ceph.yaml && kubectl apply -f ceph.yaml\n  corvid init -l storage=true --disks nvme",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			namespace := cmp.Or(*a.KubeFlags.Namespace, defaultNamespace)
			if len(validation.IsDNS1123Label(namespace)) > 0 {
				return fmt.Errorf("%q cannot name a namespace; use lower-case letters, digits and dashes", namespace)
			}
			if o.dataDir != "" && !path.IsAbs(o.dataDir) {
				return errors.New("--data-dir needs an absolute path")
			}
			s, err := a.Open(cmd, namespace)
			if err != nil {
				return err
			}
			return o.run(cmd.Context(), s)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.image, "image", DefaultImage, "Ceph's image")
	flags.StringVar(&o.dataDir, "data-dir", "", "The directory on each node for the mons' stores (default "+defaultDataDir+")")
	flags.StringVarP(&o.selector, "selector", "l", "", "Use only the nodes that match this label selector")
	flags.StringSliceVar(&o.nodes, "node", nil, "Use only these nodes, and tolerate their taints; may be repeated")
	flags.StringVar(&o.filter, "disks", "", "Use only the disks that have a path which matches this regular expression")
	return cmd
}

func (o options) run(ctx context.Context, s *session.Session) error {
	filter, err := regexp.Compile(o.filter)
	if err != nil {
		return fmt.Errorf("--disks: %w", err)
	}
	if s.Cluster != nil {
		return fmt.Errorf("namespace %s has CephCluster %s already; edit that, or choose another namespace with -n", s.Namespace,
			s.Cluster.Name)
	}
	operator, err := s.AsOperator(ctx)
	if err != nil {
		return err
	}
	nodes, err := o.chooseNodes(ctx, s)
	if err != nil {
		return err
	}
	if err := survey(ctx, s, operator, nodes); err != nil {
		return err
	}
	chooseDisks(nodes, filter, operator.Settings.AllowLoop)
	printDisks(s.Console, nodes)
	d, err := design(nodes)
	if err != nil {
		return err
	}
	d.Namespace, d.Image, d.DataDir = s.Namespace, o.image, o.dataDir
	d.Confined, d.HostnameLabel = len(o.nodes) > 0 || o.selector != "", operator.Settings.HostnameLabel
	prefix := cmp.Or(operator.Settings.CSI.Prefix, s.Namespace)
	d.BlockDriver, d.FileDriver = kube.CephDriverName(prefix, "rbd"), kube.CephDriverName(prefix, "cephfs")
	if err := d.fitIn(ctx, s); err != nil {
		return err
	}
	for _, note := range d.Notes {
		s.Note("%s", note)
	}
	return manifests.Execute(s.Out, d)
}

func (o options) chooseNodes(ctx context.Context, s *session.Session) (chosen []*node, err error) {
	list, err := s.Kube.Core.CoreV1().Nodes().List(ctx, metav1.ListOptions{LabelSelector: o.selector})
	if err != nil {
		return nil, fmt.Errorf("list the nodes: %w", err)
	}
	for _, name := range o.nodes {
		if !slices.ContainsFunc(list.Items, func(n corev1.Node) bool { return n.Name == name }) {
			return nil, session.NoSuchNode(name)
		}
	}
	for _, n := range list.Items {
		named, why := slices.Contains(o.nodes, n.Name), ""
		switch taints := repellingTaints(&n); {
		case len(o.nodes) > 0 && !named:
			continue
		case !kube.NodeReady(&n):
			why = "is not ready"
		case n.Spec.Unschedulable:
			why = "is cordoned"
		case cmp.Or(n.Labels[corev1.LabelOSStable], "linux") != "linux":
			why = "does not run Linux"
		case len(taints) > 0 && !named:
			why = "has the taint " + taints[0].Key + "; to use it, name the nodes with --node"
		default:
			chosen = append(chosen, &node{Node: &n})
			continue
		}
		s.Note("Node %s is left out: it %s.", n.Name, why)
	}
	if len(chosen) == 0 {
		return nil, errors.New("no node can be used")
	}
	return chosen, nil
}

func repellingTaints(n *corev1.Node) []corev1.Taint {
	return slices.DeleteFunc(slices.Clone(n.Spec.Taints),
		func(t corev1.Taint) bool { return t.Effect == corev1.TaintEffectPreferNoSchedule })
}

// survey fails if one node does, since a design without that node's disks would look complete.
func survey(ctx context.Context, s *session.Session, operator *pass.Cluster, nodes []*node) error {
	beside := *s
	beside.Namespace = operator.Operator.Namespace
	s.Note("Reading the disks of %s.", english.Plural(len(nodes), "node", ""))
	formats, slots, errs := guard.NewFormats(operator), make(chan struct{}, surveysAtOnce), make([]error, len(nodes))
	var running sync.WaitGroup
	for i, n := range nodes {
		n.Host = operator.Hostname(n.Node)
		volumes, err := formats.VolumesOn(ctx, n.Node)
		if errs[i] = err; err != nil {
			break
		}
		running.Go(func() {
			slots <- struct{}{}
			defer func() { <-slots }()
			var err error
			if n.found, err = disks.Survey(ctx, &beside, *operator, n.Name, volumes); err != nil {
				errs[i] = fmt.Errorf("read the disks of node %s: %w", n.Name, err)
			}
		})
	}
	running.Wait()
	return cmp.Or(errs...)
}

// fitIn keeps the design clear of what Kubernetes has already.
func (d *layout) fitIn(ctx context.Context, s *session.Session) error {
	namespace, err := s.Kube.Core.CoreV1().Namespaces().Get(ctx, d.Namespace, metav1.GetOptions{})
	if d.NewNamespace = apierrors.IsNotFound(err); err != nil && !d.NewNamespace {
		return err
	}
	if err == nil && cmp.Or(namespace.Labels[enforceLabel], "privileged") != "privileged" {
		d.Notes = append(d.Notes, "Ceph's pods need host paths. First run: kubectl label --overwrite namespace "+
			d.Namespace+" "+enforceLabel+"=privileged")
	}
	clusters, err := s.Kube.Clusters.ListLive(ctx, "", nil)
	if err != nil {
		return err
	}
	if d.DataDir == "" {
		d.DataDir = defaultDataDir
		for _, other := range clusters {
			if path.Clean(other.Spec.DataDirHostPath) == defaultDataDir {
				d.DataDir = defaultDataDir + "-" + d.Namespace
			}
		}
	}
	classes, err := s.Kube.StorageClasses.ListLive(ctx, "", nil)
	for _, class := range classes {
		if strings.HasPrefix(class.Name, d.Namespace+"-block") || class.Name == d.Namespace+"-file" {
			d.Notes = append(d.Notes, "StorageClass "+class.Name+" exists. If it is among these, rename this one, or delete that one.")
		}
	}
	return err
}
