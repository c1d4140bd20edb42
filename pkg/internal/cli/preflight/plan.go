package preflight

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/resource"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/cli/manifest"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage/all"
)

// Plan is what applying some manifests would do to one cluster.
type Plan struct {
	Namespace string `json:"namespace"`
	// Name is the CephCluster's, and empty if the input has none.
	Name string `json:"name"`
	// Refused means that the operator would act on none of the CephCluster.
	Refused  bool          `json:"refused"`
	Findings []fileFinding `json:"findings"`
	Changes  []pass.Change `json:"changes"`
	// Restarts are in the order in which they would happen.
	Restarts []PlannedRestart `json:"restarts"`
	// Resources are the other objects, in the input's order.
	Resources []ResourcePlan `json:"resources"`
	// Notes say what the plan cannot know.
	Notes []string `json:"notes,omitempty"`
}

type PlannedRestart struct {
	Daemon     string      `json:"daemon"`
	Kind       daemon.Kind `json:"kind"`
	Deployment string      `json:"deployment"`
	// Obstacle is why its next pod could not start. The rollout would halt before it.
	Obstacle string `json:"obstacle,omitempty"`
}

func PlanCommand(a *session.App) *cobra.Command {
	var files resource.FilenameOptions
	var format session.OutputFormat
	cmd := &cobra.Command{
		Use:   "plan -f FILE",
		Short: "Show what applying manifests would do",
		Long: "Show what applying manifests would do: which daemons would restart and in what order, which mons would come or go,\n" +
			"which disks would be formatted, which options and fields would change, and for each pool whether it can be placed,\n" +
			"how much data would move and what it could then hold. It runs the operator's own decision code, and changes nothing.\n" +
			"Each file's spec is taken as the whole spec. The exit code is 1 if an object would be refused, if a daemon's next pod\n" +
			"could not start, or if a pool would not fit.",
		Example: "  corvid plan -f cluster.yaml\n  corvid plan -R -f storage/\n" +
			"  kubectl -n rook-ceph get cephclusters -o json | corvid plan -f -",
		Args: filesByFlagOnly,
		RunE: func(cmd *cobra.Command, _ []string) error {
			documents, err := readDocuments(cmd, files)
			if err != nil {
				return err
			}
			namespace, err := chooseNamespace(documents, *a.KubeFlags.Namespace)
			if err != nil {
				return err
			}
			s, err := a.Open(cmd, namespace)
			if err != nil {
				return err
			}
			p, err := makePlan(cmd.Context(), s, documents)
			if err == nil {
				err = session.Show(s.Console, format, p, func() { printPlan(s.Console, p) })
			}
			if err == nil && p.fails() {
				return session.ExitCode(1)
			}
			return err
		},
	}
	addFileFlags(cmd, &files)
	format.AddTo(cmd)
	return cmd
}

// livesWithCluster reports whether a document is of a kind whose namespace is its cluster's.
func livesWithCluster(d *manifest.Document) bool {
	kind := kinds.Named(d.Kind)
	anywhere := []string{kinds.ObjectUsers.Kind, kinds.BucketTopics.Kind, kinds.BucketNotifications.Kind}
	return kind != nil && !slices.Contains(anywhere, d.Kind) && (kind.NeedsCluster() || d.Kind == kinds.Clusters.Kind)
}

// chooseNamespace returns that of the one cluster which a plan is for, or "" if neither the input nor -n names any.
func chooseNamespace(documents []*manifest.Document, given string) (string, error) {
	var named []string
	unnamed := false
	for _, d := range documents {
		if unnamed = unnamed || livesWithCluster(d) && d.Namespace == ""; livesWithCluster(d) && d.Namespace != "" {
			named = sliceutil.Union(named, []string{d.Namespace})
		}
	}
	switch {
	case len(named) == 0 || slices.Contains(named, given) || given != "" && unnamed:
		return given, nil
	case len(named) > 1:
		return "", fmt.Errorf("the input is for the namespaces %s; choose one with -n", pass.Some(named))
	case given != "":
		return "", fmt.Errorf("the file's namespace is %s, but -n says %s; leave -n out", named[0], given)
	}
	return named[0], nil
}

// sortOut returns the documents that concern the session's cluster, with the CephCluster's apart. That one may be nil.
func (p *Plan) sortOut(s *session.Session, documents []*manifest.Document) (own *manifest.Document, others []*manifest.Document,
	err error) {
	places, elsewhere := map[[3]string]string{}, 0
	for _, d := range documents {
		if kind := kinds.Named(d.Kind); d.Object == nil && len(d.Findings) == 0 || kind != nil && kind.Validate == nil {
			continue
		}
		if livesWithCluster(d) && cmp.Or(d.Namespace, s.Namespace) != s.Namespace {
			elsewhere++
			continue
		}
		key := [3]string{d.Kind, cmp.Or(d.Namespace, s.Namespace), d.Name}
		if d.Kind == kinds.Clusters.Kind {
			key[2], own = "", d
		} else {
			others = append(others, d)
		}
		if first, twice := places[key]; twice && (d.Name != "" || d == own) {
			return nil, nil, fmt.Errorf("%s and %s both hold %s; plan takes what is applied together, so leave one out",
				first, d.File, strings.TrimSpace("a "+d.Kind+" "+key[2]))
		}
		places[key] = d.File
	}
	if elsewhere > 0 {
		p.Notes = append(p.Notes, "Left out, as another cluster's: "+english.Plural(elsewhere, "object", "")+".")
	}
	if len(places) == 0 {
		return nil, nil, errors.New("the input holds none of corvid's kinds, and no StorageClass")
	}
	return own, others, nil
}

func makePlan(ctx context.Context, s *session.Session, documents []*manifest.Document) (Plan, error) {
	p := Plan{Namespace: s.Namespace, Changes: []pass.Change{}, Restarts: []PlannedRestart{}, Resources: []ResourcePlan{}}
	own, others, err := p.sortOut(s, documents)
	if err != nil {
		return p, err
	}
	checked := others
	if own != nil {
		checked = append([]*manifest.Document{own}, others...)
	}
	manifest.Check(checked)
	if own != nil {
		if s.Cluster != nil && s.Cluster.Name != own.Name {
			own.Findings = append(own.Findings, validation.Finding{
				Severity: validation.Error, Path: "metadata.name",
				Cause: "the namespace already holds CephCluster " + s.Cluster.Name, Fix: "use that name to change it, or another namespace",
			})
		}
		p.Name, p.Refused = own.Name, len(own.Findings.Errors()) > 0
	}
	p.Findings = summarise(checked).Findings
	for _, d := range others {
		if d.Object == nil && len(d.Findings.Errors()) == 0 {
			continue // its warning says that corvid does not act on it
		}
		r, err := planResource(ctx, s, d)
		if err != nil {
			return p, err
		}
		p.Resources = append(p.Resources, r)
	}
	switch {
	case p.Refused:
		return p, nil
	case own != nil:
		return p, p.planCluster(ctx, s, asApplied(s, own.Object.(*cephv1.CephCluster)))
	case s.Cluster != nil:
		return p, p.planCluster(ctx, s, s.Cluster)
	}
	p.Notes = append(p.Notes, "Namespace "+s.Namespace+" has no CephCluster, so nothing would happen until it has one.")
	return p, nil
}

func (p *Plan) planCluster(ctx context.Context, s *session.Session, applied *cephv1.CephCluster) error {
	operator, err := s.AsOperator(ctx)
	if err != nil {
		return err
	}
	operator.Object = applied
	c, verdict, err := cluster.Preview(ctx, *operator)
	if err != nil {
		return err
	}
	if !verdict.IsDone() && p.Name != "" {
		p.Refused, p.Notes = true, append(p.Notes, verdict.Message)
		return nil
	}
	p.Notes = append(p.Notes, planNotes(s, c.Object)...)
	if c.FSID != "" && s.Cluster != nil {
		if err := s.ObserveCeph(ctx, c); err != nil {
			p.Notes = append(p.Notes,
				"Ceph could not be asked, so pools and changes to mgrs and options are left out, "+
					"and the order of restarts may differ: "+session.Explain(err))
		} else {
			defer c.Ceph.Close()
			if err := p.forecastPools(ctx, c); err != nil {
				p.Notes = append(p.Notes, "Pools are left out: "+session.Explain(err))
			}
		}
	}
	return p.decide(ctx, c)
}

// fails reports whether something would be refused or get stuck. A pool may be meant for the disks that come with it.
func (p *Plan) fails() bool {
	return p.Refused || len(p.obstacles()) > 0 || p.misfits() && !p.addsDisks() ||
		slices.ContainsFunc(p.Resources, func(r ResourcePlan) bool { return r.Action == actionRefuse })
}

func (p *Plan) addsDisks() bool {
	return slices.ContainsFunc(p.Changes, func(c pass.Change) bool { return c.Action == "format" || c.Action == "inspect" })
}

// asApplied gives the file's spec the identity and status of the object that it would replace.
func asApplied(s *session.Session, proposed *cephv1.CephCluster) *cephv1.CephCluster {
	proposed.Namespace = s.Namespace
	if s.Cluster == nil {
		return proposed
	}
	applied := s.Cluster.DeepCopy()
	applied.Spec = proposed.Spec
	return applied
}

func planNotes(s *session.Session, applied *cephv1.CephCluster) []string {
	if s.Cluster == nil {
		return []string{"The namespace has no CephCluster yet, so only its mons and disks are listed."}
	}
	var notes []string
	if kube.Paused(s.Cluster) {
		notes = append(notes, "Nothing happens while the CephCluster has the label "+kube.LabelPaused+".")
	}
	if image := applied.Spec.CephVersion.Image; image != s.Cluster.Status.Version.Image && image != "" {
		notes = append(notes, "The operator first runs "+image+", and restarts nothing if it refuses that Ceph.")
	}
	if pending := s.Cluster.Status.Rollout.Pending; pending > 0 {
		notes = append(notes, "A rollout is under way, with "+english.Plural(pending, "daemon", "")+" to go.")
	}
	return notes
}

func (p *Plan) decide(ctx context.Context, c *pass.Cluster) error {
	changes, restarts, err := cluster.Plan(ctx, c, all.Daemons)
	if err != nil {
		return err
	}
	if p.Name != "" {
		p.Changes = append(p.Changes, changes...)
	}
	if p.misfits() && p.addsDisks() {
		p.Notes = append(p.Notes, "Pools are judged on today's OSDs, without the disks that this would add.")
	}
	obstacles, err := rollout.Obstacles(ctx, c, restarts)
	if err != nil {
		p.Notes = append(p.Notes, "Whether all new pods could start is not known: "+session.Explain(err))
	}
	for _, d := range restarts {
		name := string(d.Kind) + "." + cmp.Or(d.Selector["node_name"], d.ID)
		p.Restarts = append(p.Restarts, PlannedRestart{Daemon: name, Kind: d.Kind, Deployment: d.Name, Obstacle: obstacles[d.Name]})
	}
	return nil
}

func (p *Plan) obstacles() (lines []string) {
	for _, restart := range p.Restarts {
		if restart.Obstacle != "" {
			lines = append(lines, restart.Daemon+": "+restart.Obstacle)
		}
	}
	return lines
}
