package preflight

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
)

func printPlan(c *session.Console, p Plan) {
	printFindings(c, p.Findings)
	switch name := session.OneLine(p.Namespace + "/" + p.Name); {
	case p.Name == "":
	case p.Refused:
		c.Say("CephCluster %s would be %s.", name, c.Paint(session.Red, "refused"))
	case len(p.Changes)+len(p.Restarts) == 0:
		c.Say("CephCluster %s: no daemon would restart, and no mon, disk or option would change.", name)
	default:
		c.Say("CephCluster %s: %s and %s.", name,
			english.Plural(len(p.Changes), "change", ""), english.Plural(len(p.Restarts), "restart", ""))
	}
	printResources(c, p.Resources)
	if len(p.Changes) > 0 {
		rows := [][]string{{"ACTION", "OBJECT", "DETAIL"}}
		for _, change := range p.Changes {
			rows = append(rows, []string{change.Action, change.Object, change.Detail})
		}
		c.Say("")
		c.Table(rows)
	}
	printPools(c, p.Resources)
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

func printResources(c *session.Console, resources []ResourcePlan) {
	unchanged := 0
	for _, r := range resources {
		name := session.OneLine(r.Kind + " " + path.Join(r.Namespace, r.Name))
		switch r.Action {
		case actionNone:
			unchanged++
		case actionRefuse:
			c.Say("%s would be %s%s.", name, c.Paint(session.Red, "refused"), strings.TrimSuffix(": "+session.OneLine(r.Refusal), ": "))
		default:
			c.Say("%s would be %sd.", name, r.Action)
		}
		for _, field := range r.Fields {
			c.Say("  %s", session.OneLine(field.Action+" "+field.Object+": "+field.Detail))
		}
	}
	if unchanged > 0 {
		c.Say("%s would stay as %s.", english.Plural(unchanged, "object", ""), english.PluralWord(unchanged, "it is", "they are"))
	}
}

// printPools leaves out the pools of which there is nothing to say.
func printPools(c *session.Console, resources []ResourcePlan) {
	rows := [][]string{{"POOL", "STORED", "MOVES", "USABLE AFTER", "PLACEMENT"}}
	for _, r := range resources {
		for _, f := range r.Pools {
			if r.Action != actionRefuse && (f.New || len(f.Changes) > 0 || f.Shortfall+f.Kept != "") {
				rows = append(rows,
					[]string{f.Name, humanize.IBytes(f.Stored), humanize.IBytes(f.Moves), humanize.IBytes(f.Usable), verdict(f)})
			}
		}
	}
	if len(rows) > 1 {
		c.Say("")
		c.Table(rows)
	}
}

func verdict(f pool.Forecast) string {
	switch {
	case !f.Serves:
		return "would take no reads or writes: it " + f.Shortfall
	case f.Shortfall != "":
		return "would lack copies: it " + f.Shortfall
	case f.Overfills:
		return "would fill its OSDs"
	case f.Kept != "":
		return f.Kept
	}
	return "fits"
}

// misfits reports whether a pool that the input makes or changes could not be placed, or would fill its OSDs.
func (p *Plan) misfits() bool {
	return slices.ContainsFunc(p.Resources, func(r ResourcePlan) bool {
		return slices.ContainsFunc(r.Pools, func(f pool.Forecast) bool {
			return (f.New || len(f.Changes) > 0) && (f.Shortfall != "" || f.Overfills)
		})
	})
}
