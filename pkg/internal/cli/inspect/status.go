// Package inspect has the commands that only look: status, wait and report.
package inspect

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

const (
	watchInterval = 2 * time.Second
	// mostDaemons cuts the table, so that status fits a screen.
	mostDaemons = 24
)

func StatusCommand(a *session.App) *cobra.Command {
	var format session.OutputFormat
	var watch, all bool
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show the cluster's health, its daemons and what it waits for",
		Long: "Show the cluster's phase, Ceph's health and capacity, each pool's use, client I/O, recovery, each daemon and its node,\n" +
			"and what corvid waits for, with the next step. Use, I/O and recovery are asked of Ceph, from a mon's pod.\n" +
			"The rest comes from Kubernetes, and is shown while Ceph or the operator is down too. The exit code is 0 whatever the health.",
		Args: cobra.NoArgs,
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, _ []string) error {
			display := func(o Overview) error {
				return session.Show(s.Console, format, o, func() { printOverview(s.Console, o, all) })
			}
			gauge := &usageReader{Session: s}
			defer gauge.close()
			if !watch {
				return display(gauge.overview(ctx))
			}
			return watchOverview(ctx, gauge, format, display)
		}),
	}
	cmd.Flags().BoolVarP(&watch, "watch", "w", false, "Show it again whenever it changes")
	cmd.Flags().BoolVar(&all, "all", false, "List every daemon, pool, wait and warning, however many")
	format.AddTo(cmd)
	return cmd
}

func watchOverview(ctx context.Context, s *usageReader, format session.OutputFormat, display func(Overview) error) error {
	for last := ""; ; {
		if o := s.overview(ctx); kube.Hash(o) != last && ctx.Err() == nil {
			last = kube.Hash(o)
			if format == "" && session.IsTerminal(s.Out) {
				s.Say("\x1b[H\x1b[2J")
			} else if format != "json" {
				s.Say("---")
			}
			if err := display(o); err != nil {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(watchInterval):
		}
		if err := s.Refresh(ctx); err != nil && !session.MayPass(err) && ctx.Err() == nil {
			return err
		}
	}
}

func printOverview(c *session.Console, o Overview, all bool) {
	field := func(name, text string) { c.Say("%-10s%s", name, text) }
	field("Cluster:", o.Namespace+"/"+o.Name)
	field("Phase:", phaseLine(c, o))
	if o.Operator.State == session.OperatorDown {
		field("Operator:", c.Paint(session.Red, session.OperatorDown)+": "+session.OneLine(o.Operator.Message))
		field("", "The phase and Ceph's health are as it last saw them. The daemons are as they are now.")
	}
	field("Ceph:", healthLine(c, o))
	for _, code := range slices.Sorted(maps.Keys(o.Ceph.Details)) {
		field("", session.OneLine(code+": "+o.Ceph.Details[code].Message))
	}
	if space := o.Ceph.Capacity; space.BytesTotal > 0 {
		field("Capacity:", fmt.Sprintf("%s of %s used (%.0f%%), %s free",
			humanize.IBytes(space.BytesUsed), humanize.IBytes(space.BytesTotal),
			100*float64(space.BytesUsed)/float64(space.BytesTotal), humanize.IBytes(space.BytesAvailable)))
	}
	if o.Usage != nil {
		o.Usage.printFields(field)
	}
	if d := o.Disks; d.Total > 0 {
		field("Disks:", fmt.Sprintf("%d in use, %d being prepared, %d skipped", d.OSDs, d.Pending, d.Skipped))
	}
	if r := o.Rollout; r.Pending > 0 {
		field("Restarts:", fmt.Sprintf("%d of %d daemons to go", r.Pending, r.Total))
	}
	if len(o.Daemons) > 0 {
		field("Daemons:", daemonCounts(o.Daemons))
		printDaemons(c, o.Daemons, all)
	}
	if o.Usage != nil {
		o.Usage.printPools(c, all)
	}
	c.PrintSection("Waiting for", all, sliceutil.Map(o.Waiting, func(w wait) string {
		return fmt.Sprintf("%s (%s): %s", w.Component, w.Reason, w.Message)
	}))
	c.PrintSection("Skipped disks", all, sliceutil.Map(o.Disks.Problems, func(p cephv1.DiskProblem) string {
		return p.Node + " " + p.Device + ": " + p.Message
	}))
	c.PrintSection("Warnings", all, sliceutil.Map(o.Warnings, func(w cephv1.Warning) string { return w.Component + ": " + w.Message }))
	c.PrintSection("Could not read", all, o.Unread)
	if o.Ceph.Health != "" && o.Ceph.Health != ceph.HealthOK {
		c.Say("\ncorvid doctor gives the causes, and what to do.")
	}
}

func phaseLine(c *session.Console, o Overview) string {
	shade := session.Yellow
	switch o.Phase {
	case cephv1.PhaseReady, cephv1.PhaseConnected:
		shade = session.Green
	case cephv1.PhaseFailure:
		shade = session.Red
	}
	line := c.Paint(shade, session.OneLine(cmp.Or(string(o.Phase), "Pending")))
	if o.Message != "" && !slices.ContainsFunc(o.Waiting, func(w wait) bool { return strings.Contains(o.Message, w.Message) }) {
		line += ": " + session.OneLine(o.Message)
	}
	if o.Paused {
		return line + " (paused by the label " + kube.LabelPaused + ")"
	}
	if !o.Current {
		return line + " (the operator has not reported on the latest spec)"
	}
	return line
}

func healthLine(c *session.Console, o Overview) string {
	shade := cmp.Or(map[string]session.Colour{"HEALTH_OK": session.Green, "HEALTH_ERR": session.Red}[o.Ceph.Health], session.Yellow)
	line := c.Paint(shade, session.OneLine(cmp.Or(o.Ceph.Health, "not reached yet")))
	if o.Version.Version != "" {
		line += ", version " + session.OneLine(o.Version.Version)
	}
	if checked, err := time.Parse(time.RFC3339, o.Ceph.LastChecked); err == nil {
		line += ", checked " + humanize.Time(checked)
	}
	return line
}

func daemonCounts(daemons []DaemonState) string {
	ready, total := map[kinds.DaemonType]int{}, map[kinds.DaemonType]int{}
	for _, d := range daemons {
		if total[d.Kind]++; d.Ready {
			ready[d.Kind]++
		}
	}
	var counts []string
	for _, entry := range kinds.Daemons {
		if total[entry.Type] > 0 {
			counts = append(counts, fmt.Sprintf("%s %d/%d", entry.Type, ready[entry.Type], total[entry.Type]))
		}
	}
	return strings.Join(counts, ", ")
}

// printDaemons leaves out healthy node daemons, and in a large cluster all that are healthy.
func printDaemons(c *session.Console, daemons []DaemonState, all bool) {
	shown := slices.Clone(daemons)
	if !all {
		shown = slices.DeleteFunc(shown, func(d DaemonState) bool { return d.Ready && d.Kind.IsNodeDaemon() })
		if len(shown) > mostDaemons {
			shown = slices.DeleteFunc(shown, func(d DaemonState) bool { return d.Ready })
			shown = shown[:min(len(shown), mostDaemons)]
		}
	}
	rows := [][]string{{"DAEMON", "NODE", "RESTARTS", "STATE"}}
	for _, d := range shown {
		rows = append(rows, []string{
			d.Name, cmp.Or(d.Node, "-"), strconv.Itoa(int(d.Restarts)), strings.TrimSuffix(d.State+": "+d.Message, ": "),
		})
	}
	if len(shown) > 0 {
		c.Say("")
		c.Table(rows)
	}
	if hidden := len(daemons) - len(shown); hidden > 0 {
		c.Say("(%d more with --all)", hidden)
	}
}
