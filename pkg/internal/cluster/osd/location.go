package osd

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
)

// location is an OSD's place in the CRUSH map: a bucket's name for each type.
type location map[string]string

// locate builds a location from a node's labels. CRUSH names are unique across types,
// so a repeated value is kept only at its lowest level.
func locate(root, host string, nodeLabels map[string]string) location {
	l := location{"root": cmp.Or(root, "default"), "host": crushName(host)}
	for _, label := range daemon.TopologyLabels {
		if name := crushName(nodeLabels[label]); name != "" && !slices.Contains(slices.Collect(maps.Values(l)), name) {
			l[path.Base(label)] = name
		}
	}
	return l
}

func crushName(name string) string { return strings.ReplaceAll(name, ".", "-") }

// lowestTopology returns the narrowest domain that a node is in, as label=value. A portable OSD stays inside it.
func lowestTopology(nodeLabels map[string]string) string {
	for _, label := range daemon.TopologyLabels {
		if value := nodeLabels[label]; value != "" {
			return label + "=" + value
		}
	}
	return ""
}

func parseLocation(text string) location {
	l := location{}
	for field := range strings.FieldsSeq(text) {
		if level, name, ok := strings.Cut(field, "="); ok {
			l[level] = name
		}
	}
	return l
}

// String gives the value of --crush-location: root, host, then the other levels by name.
func (l location) String() string {
	var fields []string
	for i, level := range slices.Concat([]string{"root", "host"}, slices.Sorted(maps.Keys(l))) {
		if l[level] != "" && (i < 2 || level != "root" && level != "host") {
			fields = append(fields, level+"="+l[level])
		}
	}
	return strings.Join(fields, " ")
}
