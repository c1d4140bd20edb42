// Package doctor is the command that lists what is wrong or risky in a cluster, with the causes first.
package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Severity says how soon somebody has to act.
type Severity string

const (
	// Critical means that clients are stopped, or that data is damaged.
	Critical Severity = "critical"
	// Warning means that something is broken, or that one more fault would stop clients or lose data.
	Warning Severity = "warning"
	// Note is worth knowing, and needs nobody.
	Note Severity = "note"
)

var worstFirst = []Severity{Critical, Warning, Note}

// Finding is one thing that is wrong or risky. Its JSON is a promise.
type Finding struct {
	Severity Severity `json:"severity"`
	// Reason is one word for programs: the doctor's own, a reason from status, or the code of a health check.
	Reason string `json:"reason"`
	Cause  string `json:"cause"`
	// Effect is what it means for data and clients.
	Effect  string   `json:"effect,omitempty"`
	Details []string `json:"details,omitempty"`
	// Next is empty where the cause is a message from status, which ends with its own next step.
	Next []Step `json:"next,omitempty"`
	// HealthChecks are the codes that Ceph has raised because of it.
	HealthChecks []string `json:"healthChecks,omitempty"`

	// repeats are the reasons in status that only say the same again.
	repeats []pass.Reason
}

// Step is something to do, with the command that does it if there is one.
type Step struct {
	Do      string `json:"do"`
	Command string `json:"command,omitempty"`
}

// Diagnosis is what doctor prints.
type Diagnosis struct {
	Namespace string    `json:"namespace"`
	Name      string    `json:"name"`
	Health    string    `json:"health,omitempty"`
	Findings  []Finding `json:"findings"`
}

// checks are in order of precedence. Causes come before symptoms, which are left out once a cause has claimed them.
var checks = []func(*facts) []Finding{
	clientsPaused, osdsKeptDown,
	nodesLost, nodesHeld, disksMissing, daemonsStopped, daemonsFailing, daemonsSilent, noQuorum,
	osdsFull, poolsUnplaceable, poolsAtQuota, osdsOut, flagsSet, dataDamaged,
	operatorAway, daemonsStarting, dataUnavailable, dataMoving,
	resourcesUnsettled, clusterUnsettled, claimsPending, insecureKeys, otherHealthChecks,
	faultyVersions, poolsWithOneCopy, noRoomToRecover, monsShareAFate, benchPools,
	statusWarnings, mutedChecks, notRead,
}

func diagnose(f *facts) Diagnosis {
	d := Diagnosis{Namespace: f.Namespace, Name: f.Name, Health: f.health.Status, Findings: []Finding{}}
	for _, check := range checks {
		for _, finding := range check(f) {
			finding.HealthChecks = slices.DeleteFunc(slices.Clone(finding.HealthChecks), func(code string) bool { return !f.raised(code) })
			for _, code := range finding.HealthChecks {
				f.explained[code] = true
			}
			for _, reason := range finding.repeats {
				f.explained[string(reason)] = true
			}
			d.Findings = append(d.Findings, finding)
		}
	}
	slices.SortStableFunc(d.Findings, func(a, b Finding) int {
		return slices.Index(worstFirst, a.Severity) - slices.Index(worstFirst, b.Severity)
	})
	return d
}

func Command(a *session.App) *cobra.Command {
	var format session.OutputFormat
	var all bool
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "List what is wrong or risky, worst first, with the cause and the next step",
		Long: "List what is wrong or risky, worst first. Each finding gives the cause, its effect on clients, and what to do.\n" +
			"It reads Kubernetes, asks Ceph from a mon's pod, and changes nothing.\n" +
			"The exit code is 3 if something is critical, 2 for a warning, 0 for notes or nothing, and 1 if the command itself fails.",
		Example: "  corvid doctor\n  corvid doctor -o json | jq -r '.findings[].cause'",
		Args:    cobra.NoArgs,
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, _ []string) error {
			f := observe(ctx, s)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			d := diagnose(f)
			if err := session.Show(s.Console, format, d, func() { d.print(s.Console, all) }); err != nil {
				return err
			}
			switch {
			case d.count(Critical) > 0:
				return session.ExitCode(3)
			case d.count(Warning) > 0:
				return session.ExitCode(2)
			}
			return nil
		}),
	}
	cmd.Flags().BoolVar(&all, "all", false, "Print every finding, however many")
	format.AddTo(cmd)
	return cmd
}

func (d Diagnosis) count(severity Severity) (n int) {
	for _, finding := range d.Findings {
		if finding.Severity == severity {
			n++
		}
	}
	return n
}

func (d Diagnosis) print(c *session.Console, all bool) {
	const mostFindings = 20
	health := ""
	if d.Health != "" {
		health = " Ceph reports " + session.OneLine(d.Health) + "."
	}
	for i, finding := range d.Findings {
		if i == mostFindings && !all {
			c.Say("(%d more with --all)\n", len(d.Findings)-i)
			break
		}
		finding.print(c)
	}
	if notes := d.count(Note); notes == len(d.Findings) {
		c.Say("Nothing is wrong with %s/%s.%s", d.Namespace, d.Name, health)
	} else {
		c.Say("%s/%s: %d critical, %s, %s.%s", d.Namespace, d.Name, d.count(Critical),
			english.Plural(d.count(Warning), "warning", ""), english.Plural(notes, "note", ""), health)
	}
}

func (f Finding) print(c *session.Console) {
	shade := map[Severity]session.Colour{Critical: session.Red, Warning: session.Yellow, Note: session.Green}[f.Severity]
	c.Say("%s %s", c.Paint(shade, fmt.Sprintf("%-9s", strings.ToUpper(string(f.Severity)))), session.OneLine(f.Cause))
	line := func(label, text string) {
		if text != "" {
			c.Say("  %-7s %s", label, session.OneLine(text))
		}
	}
	line("Effect:", f.Effect)
	for _, detail := range f.Details {
		line("", detail)
	}
	line("Ceph:", strings.Join(f.HealthChecks, ", "))
	label := "Next:"
	for _, step := range f.Next {
		if line(label, step.Do); step.Command != "" {
			c.Say("            %s", session.OneLine(step.Command))
		}
		label = ""
	}
	c.Say("")
}
