package blocktest

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

const extent = 4 << 20

type group struct {
	name, uuid string
	size       uint64
	tags       []string
	volumes    []*volume
}

type volume struct {
	name, uuid string
	size       uint64
	tags       []string
}

func newID() string { return strings.ReplaceAll(uuid.NewString(), "-", "") }

func usable(size uint64) uint64 { return (size - 1<<20) / extent * extent }

func (g *group) free() uint64 {
	free := g.size
	for _, v := range g.volumes {
		free -= v.size
	}
	return free
}

func (g *group) mapperName(v *volume) string {
	return strings.ReplaceAll(g.name, "-", "--") + "-" + strings.ReplaceAll(v.name, "-", "--")
}

func retag(tags []string, c call) []string {
	dropped := func(tag string) bool { return slices.Contains(c.flags["--deltag"], tag) }
	return slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(slices.Concat(tags, c.flags["--addtag"]), dropped))))
}

func (n *Node) lvm(command blockdev.Command) (string, error) {
	if len(command.Args) == 0 { // the shell, which hides its commands' failures
		for i, part := range strings.Split(command.Stdin, "'") {
			if i%2 == 1 {
				command.Args = append(command.Args, part)
			} else {
				command.Args = append(command.Args, strings.Fields(part)...)
			}
		}
		_, _ = n.lvm(command)
		return "", nil
	}
	c := parse(command.Args)
	if c.command == "fullreport" {
		return n.report(c.flags["--devices"])
	}
	member := n.InspectOne(filepath.Base(c.flag("--devices")))
	g := n.groups[member.PV]
	switch {
	case c.command == "pvcreate" && (member.Signature != "" || len(member.Holders) > 0):
		return "", fmt.Errorf("%s has a signature or is in use", member.Name)
	case c.command == "pvcreate":
		id := append([]byte(c.flag("--uuid")), newID()...)[:32]
		n.groups[string(id)] = &group{}
		n.Write(member.Name, 512, slices.Concat([]byte("LABELONE"), make([]byte, 24), id))
	case g == nil:
		return "", fmt.Errorf("%s is no physical volume", member.Name)
	case c.command == "vgcreate":
		g.name, g.uuid, g.size = c.operands[0], newID(), usable(member.Size)
	case c.command == "pvresize":
		g.size = usable(member.Size)
	case c.command == "vgchange":
		g.tags = retag(g.tags, c)
	default:
		return "", n.changeVolume(member, g, c)
	}
	return "", nil
}

func (n *Node) changeVolume(member disk.Disk, g *group, c call) error {
	extents, _ := strconv.ParseUint(c.flag("--extents"), 10, 64)
	name := c.operands[0]
	if c.command == "lvcreate" {
		if extents*extent > g.free() || extents == 0 {
			return fmt.Errorf("volume group %s has insufficient free space", g.name)
		}
		g.volumes = append(g.volumes, &volume{name: c.flag("--name"), uuid: newID(), size: extents * extent, tags: retag(nil, c)})
		name += "/" + c.flag("--name")
	}
	i := slices.IndexFunc(g.volumes, func(v *volume) bool { return g.name+"/"+v.name == name })
	if i < 0 {
		return fmt.Errorf("failed to find logical volume %s", name)
	}
	v := g.volumes[i]
	active := n.mappings[g.mapperName(v)]
	switch {
	case c.command == "lvcreate", c.flag("--activate") == "y" && active == nil:
		return n.mapOnto(member.Name, g.mapperName(v), "LVM-"+g.uuid+v.uuid, n.contents(v.uuid), int64(v.size))
	case c.command == "lvchange":
		v.tags = retag(v.tags, c)
	case c.command == "lvextend" && extents*extent <= v.size+g.free():
		if v.size = extents * extent; active != nil {
			n.Resize(active.device, int64(v.size))
		}
	case c.command == "lvremove" && (active == nil || !n.busy(g.mapperName(v))):
		if g.volumes = slices.Delete(g.volumes, i, i+1); active != nil {
			n.unmap(g.mapperName(v))
		}
	default:
		return fmt.Errorf("cannot %s %s", c.command, name)
	}
	return nil
}

func (n *Node) report(paths []string) (string, error) {
	type row = map[string]string
	var reports []map[string][]row
	for _, path := range paths {
		id := n.InspectOne(filepath.Base(path)).PV
		g := n.groups[id]
		if g == nil {
			continue
		}
		report := map[string][]row{"pv": {{"pv_uuid": id}}}
		if g.name != "" {
			report["vg"] = []row{{
				"vg_name": g.name, "vg_uuid": g.uuid, "vg_size": fmt.Sprint(g.size), "vg_free": fmt.Sprint(g.free()),
				"vg_extent_size": fmt.Sprint(extent), "vg_tags": strings.Join(g.tags, ","),
			}}
		}
		for _, v := range g.volumes {
			report["lv"] = append(report["lv"], row{
				"lv_name": v.name, "lv_uuid": v.uuid, "lv_size": fmt.Sprint(v.size), "lv_tags": strings.Join(v.tags, ","),
			})
		}
		reports = append(reports, report)
	}
	text, err := json.Marshal(map[string][]map[string][]row{"report": reports})
	return string(text), err
}
