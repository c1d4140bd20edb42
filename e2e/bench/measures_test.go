package bench

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// measure is a row of the report, with a value from each run of each subject.
type measure struct {
	name    string
	layout  string // for one value
	unit    string // follows a value or a range
	targets []target
	values  map[subject][]float64
}

// target is a limit on the checkout's median: a figure, or a share of another subject's median.
type target struct {
	limit   float64
	of      subject
	atLeast bool
}

func atMost(limit float64) []target { return []target{{limit: limit}} }

func share(limit float64, of subject) []target { return []target{{limit: limit, of: of}} }

var (
	nearBareCeph = []target{{0.9, floor, true}, {1, rook, true}}

	bootstrapTime = &measure{
		name: "CephCluster applied → mgr active and all OSDs up", layout: "%.1f", unit: " s", targets: share(0.75, base),
	}
	bootstrapCPU    = &measure{name: "Operator CPU until Ready", layout: "%.2f", unit: " s", targets: share(1, base)}
	bootstrapCalls  = &measure{name: "API calls until Ready", layout: "%.0f", targets: atMost(140)}
	bootstrapWrites = &measure{name: "Of those, writes", layout: "%.0f", targets: atMost(100)}
	restCPU         = &measure{name: "At rest: CPU per 120 s", layout: "%.2f", unit: " s", targets: share(0.05, rook)}
	restWrites      = &measure{name: "At rest: writes per 120 s", layout: "%.0f", targets: atMost(2)}
	restMemory      = &measure{name: "At rest: the process's own memory", layout: "%.1f", unit: " MiB", targets: share(0.8, rook)}
	peakMemory      = &measure{name: "Resident memory at its peak until then", layout: "%.0f", unit: " MiB"}
	crowdMemory     = &measure{
		name: "More memory beside 1,000 Nodes and 15,000 other objects", layout: "%.1f", unit: " MiB", targets: atMost(4),
	}
	mgrFailoverTime = &measure{
		name: "`ceph mgr fail` → the mgr Service points at the new active mgr alone", layout: "%.1f", unit: " s", targets: atMost(1),
	}
	monFailoverTime = &measure{
		name: "A mon's node cut off → three mons in quorum, the old one gone", layout: "%.1f", unit: " s", targets: atMost(43),
	}
	restartTime = &measure{
		name: "An annotation on all daemons → all restarted, Ready", layout: "%.1f", unit: " s", targets: share(1.0/6, rook),
	}
	restartStall = &measure{name: "A client's longest stall during that", layout: "%.2f", unit: " s", targets: share(0.5, rook)}
	clientsTime  = &measure{
		name: "The operator starts beside 1,000 new CephClients → all Ready", layout: "%.1f", unit: " s", targets: share(0.5, base),
	}
	randomWrites    = &measure{name: "4 KiB random writes through librbd", layout: "%.0f", unit: "/s", targets: nearBareCeph}
	sequentialReads = &measure{name: "4 MiB sequential reads", layout: "%.2f", unit: " GiB/s", targets: nearBareCeph}
	claimsTime      = &measure{name: "100 volume claims applied at once → all Bound", layout: "%.0f", unit: " s", targets: atMost(60)}
	driverWrites    = &measure{name: "With those: the CSI driver's writes per 120 s at rest", layout: "%.0f", targets: atMost(0)}
	driverMemory    = &measure{name: "With those: the operator's own memory", layout: "%.0f", unit: " MiB"}

	measures = []*measure{
		bootstrapTime, bootstrapCPU, bootstrapCalls, bootstrapWrites, restCPU, restWrites, restMemory, peakMemory, crowdMemory,
		mgrFailoverTime, monFailoverTime, restartTime, restartStall, clientsTime, randomWrites, sequentialReads,
		claimsTime, driverWrites, driverMemory,
	}
)

func (m *measure) add(s subject, value float64) {
	if m.values == nil {
		m.values = map[subject][]float64{}
	}
	m.values[s] = append(m.values[s], value)
}

func (m *measure) format(value float64) string { return fmt.Sprintf(m.layout, value) + m.unit }

func median(values []float64) float64 {
	sorted, n := slices.Sorted(slices.Values(values)), len(values)
	return (sorted[n/2] + sorted[(n-1)/2]) / 2
}

func (m *measure) cell(s subject) string {
	switch values := m.values[s]; len(values) {
	case 0:
		return ""
	case 1:
		return m.format(values[0])
	default:
		return fmt.Sprintf("%s ("+m.layout+"–"+m.layout+")", m.format(median(values)), slices.Min(values), slices.Max(values))
	}
}

func (m *measure) judge(t target) string {
	sign, limit, text := "≤", t.limit, fmt.Sprintf("%g%s", t.limit, m.unit)
	if t.atLeast {
		sign = "≥"
	}
	if t.of != "" {
		text = fmt.Sprintf("%.2g× %s", t.limit, t.of)
	}
	if len(m.values[checkout]) == 0 || t.of != "" && len(m.values[t.of]) == 0 {
		return fmt.Sprintf("%s %s: not measured", sign, text)
	}
	if t.of != "" {
		limit *= median(m.values[t.of])
	}
	if ours := median(m.values[checkout]); ours != limit && ours < limit == t.atLeast {
		return fmt.Sprintf("%s %s: MISSED", sign, text)
	}
	return fmt.Sprintf("%s %s: met", sign, text)
}

// table gives each subject's median and range.
func table(measures []*measure, subjects []subject) string {
	head := []string{"Measure"}
	for _, s := range subjects {
		head = append(head, s.title())
	}
	lines := [][]string{append(head, "Target"), slices.Repeat([]string{"---"}, len(head)+1)}
	for _, m := range measures {
		if len(m.values) == 0 {
			continue
		}
		line, verdicts := []string{m.name}, []string{}
		for _, s := range subjects {
			line = append(line, m.cell(s))
		}
		for _, t := range m.targets {
			verdicts = append(verdicts, m.judge(t))
		}
		lines = append(lines, append(line, strings.Join(verdicts, "; ")))
	}
	var out strings.Builder
	for _, line := range lines {
		fmt.Fprintf(&out, "| %s |\n", strings.Join(line, " | "))
	}
	return out.String()
}

func TestTable(t *testing.T) {
	type values = map[subject][]float64
	got := table([]*measure{
		{name: "odd", layout: "%.0f", unit: " s", targets: atMost(2), values: values{checkout: {9, 1, 2}}},
		{name: "not run", targets: atMost(1)},
		{name: "even", layout: "%.1f", targets: share(0.5, rook), values: values{checkout: {4, 1}, rook: {4.9}}},
		{name: "rate", layout: "%.0f", targets: nearBareCeph, values: values{checkout: {95}, rook: {96}}},
	}, []subject{checkout, rook})
	const want = `| Measure | corvid | Rook | Target |
| --- | --- | --- | --- |
| odd | 2 s (1–9) |  | ≤ 2 s: met |
| even | 2.5 (1.0–4.0) | 4.9 | ≤ 0.5× rook: MISSED |
| rate | 95 | 96 | ≥ 0.9× floor: not measured; ≥ 1× rook: MISSED |
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
