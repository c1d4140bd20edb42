package preflight

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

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
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage/all"
)

// Plan is what applying a CephCluster would do.
type Plan struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Refused means that the operator would act on none of it.
	Refused  bool          `json:"refused"`
	Findings []fileFinding `json:"findings"`
	Changes  []pass.Change `json:"changes"`
	// Restarts are in the order in which they would happen.
	Restarts []PlannedRestart `json:"restarts"`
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
		Short: "Show what applying a CephCluster would do",
		Long: "Show what applying a CephCluster would do: which daemons would restart and in what order, which mons would come or go,\n" +
			"which disks would be formatted and which options would change. " +
			"It runs the operator's own decision code, and changes nothing.\n" +
			"The file's spec is taken as the whole spec.\n" +
			"The exit code is 1 if the operator would refuse it, or if a daemon's next pod could not start.",
		Example: "  corvid plan -f cluster.yaml\n  kubectl -n rook-ceph get cephclusters -o json | corvid plan -f -",
		Args:    filesByFlagOnly,
		RunE: func(cmd *cobra.Command, _ []string) error {
			document, err := readCluster(files, cmd.InOrStdin())
			if err != nil {
				return err
			}
			if given := *a.KubeFlags.Namespace; given != "" && document.Namespace != "" && given != document.Namespace {
				return fmt.Errorf("the file's namespace is %s, but -n says %s; leave -n out", document.Namespace, given)
			}
			s, err := a.Open(cmd, cmp.Or(document.Namespace, *a.KubeFlags.Namespace))
			if err != nil {
				return err
			}
			p, err := makePlan(cmd.Context(), s, document)
			if err == nil {
				err = session.Show(s.Console, format, p, func() { printPlan(s.Console, p) })
			}
			if err == nil && (p.Refused || len(p.obstacles()) > 0) {
				return session.ExitCode(1)
			}
			return err
		},
	}
	addFileFlags(cmd, &files)
	format.AddTo(cmd)
	return cmd
}

func readCluster(files resource.FilenameOptions, stdin io.Reader) (*manifest.Document, error) {
	documents, err := manifest.ReadAll(files, stdin)
	if err != nil {
		return nil, err
	}
	documents = slices.DeleteFunc(documents, func(d *manifest.Document) bool { return d.Kind != "CephCluster" })
	if len(documents) != 1 {
		return nil, fmt.Errorf("the input holds %s, and plan takes one", english.Plural(len(documents), "CephCluster", ""))
	}
	manifest.Check(documents)
	return documents[0], nil
}

func makePlan(ctx context.Context, s *session.Session, document *manifest.Document) (Plan, error) {
	p := Plan{Namespace: s.Namespace, Name: document.Name, Changes: []pass.Change{}, Restarts: []PlannedRestart{}}
	if s.Cluster != nil && s.Cluster.Name != document.Name {
		document.Findings = append(document.Findings, validation.Finding{
			Severity: validation.Error, Path: "metadata.name",
			Cause: "the namespace already holds CephCluster " + s.Cluster.Name, Fix: "use that name to change it, or another namespace",
		})
	}
	checked := summarise([]*manifest.Document{document})
	if p.Findings, p.Refused = checked.Findings, checked.Errors > 0; p.Refused {
		return p, nil
	}
	operator, err := s.AsOperator(ctx)
	if err != nil {
		return p, err
	}
	operator.Object = asApplied(s, document.Object.(*cephv1.CephCluster))
	c, verdict, err := cluster.Preview(ctx, *operator)
	if err != nil {
		return p, err
	}
	if !verdict.IsDone() {
		p.Refused, p.Notes = true, []string{verdict.Message}
		return p, nil
	}
	p.Notes = planNotes(s, c.Object)
	if c.FSID != "" && s.Cluster != nil {
		if err := observeCeph(ctx, s, c); err != nil {
			p.Notes = append(p.Notes,
				"Ceph could not be asked, so changes to mgrs and options are left out, "+
					"and the order of restarts may differ: "+session.Explain(err))
		} else {
			defer c.Ceph.Close()
		}
	}
	return p, p.decide(ctx, c)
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

func observeCeph(ctx context.Context, s *session.Session, c *pass.Cluster) error {
	client, err := s.ConnectThroughMon(ctx)
	if err != nil {
		return err
	}
	view, err := client.Observe(ctx, nil)
	if err != nil {
		client.Close()
		return err
	}
	c.Ceph, c.View = client, view
	return nil
}

func (p *Plan) decide(ctx context.Context, c *pass.Cluster) error {
	changes, restarts, err := cluster.Plan(ctx, c, all.Daemons)
	if err != nil {
		return err
	}
	p.Changes = append(p.Changes, changes...)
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

func printPlan(c *session.Console, p Plan) {
	printFindings(c, p.Findings)
	switch name := session.OneLine(p.Namespace + "/" + p.Name); {
	case p.Refused:
		c.Say("CephCluster %s would be %s.", name, c.Paint(session.Red, "refused"))
	case len(p.Changes)+len(p.Restarts) == 0:
		c.Say("CephCluster %s: no daemon would restart, and no mon, disk or option would change.", name)
	default:
		c.Say("CephCluster %s: %s and %s.", name,
			english.Plural(len(p.Changes), "change", ""), english.Plural(len(p.Restarts), "restart", ""))
	}
	if len(p.Changes) > 0 {
		rows := [][]string{{"ACTION", "OBJECT", "DETAIL"}}
		for _, change := range p.Changes {
			rows = append(rows, []string{change.Action, change.Object, change.Detail})
		}
		c.Say("")
		c.Table(rows)
	}
	var steps []string
	for i, restart := range p.Restarts {
		if i > 0 && restart.Kind == p.Restarts[i-1].Kind {
			steps[len(steps)-1] += ", " + restart.Daemon
		} else {
			steps = append(steps, strconv.Itoa(len(steps)+1)+". "+restart.Daemon)
		}
	}
	c.PrintSection("Restarts, in order", true, steps)
	c.PrintSection("The rollout would halt, since these next pods could not start", true, p.obstacles())
	c.PrintSection("Notes", true, p.Notes)
}
