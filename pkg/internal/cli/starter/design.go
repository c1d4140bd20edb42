package starter

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"text/template"

	"github.com/dustin/go-humanize/english"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

//go:embed manifests.yaml.tmpl
var manifestsText string

// manifests is a template and not an encoding, so that its output has comments and reads from the top down.
var manifests = template.Must(template.New("").Funcs(template.FuncMap{"q": func(value any) (string, error) {
	quoted, err := json.Marshal(value)
	return string(quoted), err
}}).Parse(manifestsText))

// layout is what the manifests are made from.
type layout struct {
	Namespace, Image, DataDir string
	NewNamespace              bool
	BlockDriver, FileDriver   string

	// Nodes are all that daemons may use. Confined is set if the admin has left others out.
	Nodes         []*node
	Confined      bool
	HostnameLabel string
	Tolerations   []corev1.Toleration

	Mons, Mgrs int
	// Zones are set if copies and mons are spread over zones.
	Zones  []string
	Domain string
	Copies int
	// Fast and Bulk are device classes, and empty unless each of the two kinds of media can hold every copy.
	Fast, Bulk string
	// Notes say what the design cannot bear.
	Notes []string
}

// Hosts returns the labels of the nodes.
func (d *layout) Hosts() []string {
	return sliceutil.Map(d.Nodes, func(n *node) string { return n.Host })
}

// BlockPool is a pool with its StorageClass.
type BlockPool struct{ Name, StorageClass, DeviceClass string }

// BlockPools has a second pool where there are two kinds of media.
func (d *layout) BlockPools() []BlockPool {
	pools := []BlockPool{{"replicapool", d.Namespace + "-block", d.Fast}}
	if d.Bulk != "" {
		pools = append(pools, BlockPool{"replicapool-" + d.Bulk, d.Namespace + "-block-" + d.Bulk, d.Bulk})
	}
	return pools
}

// domains lists those of a level that have a disk of a class, or of any for "". A node with no zone has the zone "".
func domains(nodes []*node, level, class string) []string {
	found := map[string]bool{}
	for _, n := range nodes {
		for _, d := range n.Disks {
			if class == "" || d.Class() == class {
				found[map[string]string{"zone": n.Labels[corev1.LabelTopologyZone], "host": n.Name, "osd": n.Name + d.Name}[level]] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// design keeps three copies, as far apart as the nodes allow.
func design(nodes []*node) (*layout, error) {
	d := &layout{Nodes: nodes, Mons: 1, Mgrs: min(len(nodes), 2), Domain: "host"}
	hosts, zones := len(domains(nodes, "host", "")), domains(nodes, "zone", "")
	switch {
	case hosts == 0:
		return nil, errors.New("no node has a blank disk that can be used; attach one of at least 5 GiB, or wipe one")
	case hosts == 1:
		d.Domain = "osd"
	case len(zones) >= 3 && !slices.Contains(zones, ""):
		d.Domain, d.Zones = "zone", zones
	}
	d.Copies = min(len(domains(nodes, d.Domain, "")), 3)
	if len(nodes) >= 3 {
		d.Mons = 3
	} else {
		d.Notes = append(d.Notes,
			"With "+english.Plural(len(nodes), "node", "")+" there is one mon, and all I/O stops while its node is away.")
	}
	switch {
	case d.Copies == 1:
		d.Notes = append(d.Notes, "With one disk there is one copy of everything, and all is lost if that disk fails.")
	case d.Domain == "osd":
		d.Notes = append(d.Notes, fmt.Sprintf("The %d copies are all on one node. They outlast a disk, but not the node.", d.Copies))
	case d.Copies == 2:
		d.Notes = append(d.Notes, "With disks on two nodes there are two copies, and writes go on with one. Add a third node.")
	}
	flash, spinning := len(domains(nodes, d.Domain, "ssd")), len(domains(nodes, d.Domain, "hdd"))
	if flash >= d.Copies && spinning >= d.Copies {
		d.Fast, d.Bulk = "ssd", "hdd"
	} else if flash > 0 && spinning > 0 {
		d.Notes = append(d.Notes, "SSDs and HDDs share the pools, which are then as slow as the HDDs. To leave some out, use --disks.")
	}
	for _, n := range nodes {
		for _, taint := range repellingTaints(n.Node) {
			toleration := corev1.Toleration{Key: taint.Key, Operator: corev1.TolerationOpExists, Effect: taint.Effect}
			if !slices.Contains(d.Tolerations, toleration) {
				d.Tolerations = append(d.Tolerations, toleration)
			}
		}
	}
	return d, nil
}
