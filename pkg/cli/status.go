package cli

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
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

const (
	watchInterval = 2 * time.Second
	// A list longer than these is cut, so that status fits a screen.
	mostDaemons = 24
	mostLines   = 10
)

func (a *app) statusCommand() *cobra.Command {
	var format outputFormat
	var watch, all bool
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show the cluster's health, its daemons and what it waits for",
		Long: "Show the cluster's phase, Ceph's health and capacity, each daemon and its node, and what corvid waits for, with the next step.\n" +
			"It reads Kubernetes alone, so it also works while Ceph or the operator is down. The exit code is 0 whatever the health.",
		Args: cobra.NoArgs,
		RunE: a.onCluster(func(ctx context.Context, s *session, _ []string) error {
			display := func(o overview) error { return show(s.console, format, o, func() { s.printOverview(o, all) }) }
			if !watch {
				return display(s.overview(ctx))
			}
			return s.watchOverview(ctx, format, display)
		}),
	}
	cmd.Flags().BoolVarP(&watch, "watch", "w", false, "Show it again whenever it changes")
	cmd.Flags().BoolVar(&all, "all", false, "List every daemon, wait and warning, however many")
	format.addTo(cmd)
	return cmd
}

func (s *session) watchOverview(ctx context.Context, format outputFormat, display func(overview) error) error {
	for last := ""; ; {
		if o := s.overview(ctx); kube.Hash(o) != last && ctx.Err() == nil {
			last = kube.Hash(o)
			if format == "" && isTerminal(s.out) {
				s.say("\x1b[H\x1b[2J")
			} else if format != "json" {
				s.say("---")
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
		if err := s.refresh(ctx); err != nil && !mayPass(err) && ctx.Err() == nil {
			return err
		}
	}
}

func (c *console) printOverview(o overview, all bool) {
	field := func(name, text string) { c.say("%-10s%s", name, text) }
	field("Cluster:", o.Namespace+"/"+o.Name)
	field("Phase:", c.phaseLine(o))
	if o.Operator.State == operatorDown {
		field("Operator:", c.paint(red, operatorDown)+": "+oneLine(o.Operator.Message))
		field("", "The phase and Ceph's health are as it last saw them. The daemons are as they are now.")
	}
	field("Ceph:", c.healthLine(o))
	for _, code := range slices.Sorted(maps.Keys(o.Ceph.Details)) {
		field("", oneLine(code+": "+o.Ceph.Details[code].Message))
	}
	if space := o.Ceph.Capacity; space.BytesTotal > 0 {
		field("Capacity:", fmt.Sprintf("%s of %s used (%.0f%%), %s free", humanize.IBytes(space.BytesUsed), humanize.IBytes(space.BytesTotal),
			100*float64(space.BytesUsed)/float64(space.BytesTotal), humanize.IBytes(space.BytesAvailable)))
	}
	if d := o.Disks; d.Total > 0 {
		field("Disks:", fmt.Sprintf("%d in use, %d being prepared, %d skipped", d.OSDs, d.Pending, d.Skipped))
	}
	if r := o.Rollout; r.Pending > 0 {
		field("Restarts:", fmt.Sprintf("%d of %d daemons to go", r.Pending, r.Total))
	}
	if len(o.Daemons) > 0 {
		field("Daemons:", daemonCounts(o.Daemons))
		c.printDaemons(o.Daemons, all)
	}
	c.printSection("Waiting for", all, mapped(o.Waiting, func(w wait) string { return fmt.Sprintf("%s (%s): %s", w.Component, w.Reason, w.Message) }))
	c.printSection("Skipped disks", all, mapped(o.Disks.Problems, func(p cephv1.DiskProblem) string { return p.Node + " " + p.Device + ": " + p.Message }))
	c.printSection("Warnings", all, mapped(o.Warnings, func(w cephv1.Warning) string { return w.Component + ": " + w.Message }))
	c.printSection("Could not read", all, o.Unread)
}

func (c *console) phaseLine(o overview) string {
	shade := yellow
	switch o.Phase {
	case cephv1.PhaseReady, cephv1.PhaseConnected:
		shade = green
	case cephv1.PhaseFailure:
		shade = red
	}
	line := c.paint(shade, oneLine(cmp.Or(string(o.Phase), "Pending")))
	if o.Message != "" && !slices.ContainsFunc(o.Waiting, func(w wait) bool { return strings.Contains(o.Message, w.Message) }) {
		line += ": " + oneLine(o.Message)
	}
	if o.Paused {
		return line + " (paused by the label " + kube.LabelPaused + ")"
	}
	if !o.Current {
		return line + " (the operator has not reported on the latest spec)"
	}
	return line
}

func (c *console) healthLine(o overview) string {
	shade := cmp.Or(map[string]colour{"HEALTH_OK": green, "HEALTH_ERR": red}[o.Ceph.Health], yellow)
	line := c.paint(shade, oneLine(cmp.Or(o.Ceph.Health, "not reached yet")))
	if o.Version.Version != "" {
		line += ", version " + oneLine(o.Version.Version)
	}
	if checked, err := time.Parse(time.RFC3339, o.Ceph.LastChecked); err == nil {
		line += ", checked " + humanize.Time(checked)
	}
	return line
}

func daemonCounts(daemons []daemonState) string {
	var counts []string
	for _, kind := range daemonKinds {
		ready, total := 0, 0
		for _, d := range daemons {
			if d.Kind == kind {
				total++
				if d.Ready {
					ready++
				}
			}
		}
		if total > 0 {
			counts = append(counts, fmt.Sprintf("%s %d/%d", kind, ready, total))
		}
	}
	return strings.Join(counts, ", ")
}

// printDaemons leaves out healthy node daemons, and in a large cluster all that are healthy.
func (c *console) printDaemons(daemons []daemonState, all bool) {
	shown := slices.Clone(daemons)
	if !all {
		shown = slices.DeleteFunc(shown, func(d daemonState) bool { return d.Ready && d.Kind.IsNodeDaemon() })
		if len(shown) > mostDaemons {
			shown = slices.DeleteFunc(shown, func(d daemonState) bool { return d.Ready })
			shown = shown[:min(len(shown), mostDaemons)]
		}
	}
	rows := [][]string{{"DAEMON", "NODE", "RESTARTS", "STATE"}}
	for _, d := range shown {
		rows = append(rows, []string{d.Name, cmp.Or(d.Node, "-"), strconv.Itoa(int(d.Restarts)), strings.TrimSuffix(d.State+": "+d.Message, ": ")})
	}
	if len(shown) > 0 {
		c.say("")
		c.table(rows)
	}
	if hidden := len(daemons) - len(shown); hidden > 0 {
		c.say("(%d more with --all)", hidden)
	}
}

func (c *console) printSection(title string, all bool, lines []string) {
	if len(lines) > 0 {
		c.say("\n%s:", title)
	}
	for i, line := range lines {
		if i == mostLines && !all {
			c.say("  (%d more with --all)", len(lines)-i)
			return
		}
		c.say("  %s", oneLine(line))
	}
}

func mapped[T any](items []T, line func(T) string) []string {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = line(item)
	}
	return lines
}
