// Package blocktest plays LVM, cryptsetup and dmsetup on a disktest.Node. A logical volume, and the inside of a LUKS device,
// are files of their own, so nothing is really encrypted.
package blocktest

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk/disktest"
)

// Node is a node's disks with what LVM and device-mapper know of them.
type Node struct {
	*disktest.Node

	mutex sync.Mutex
	// groups is keyed by the id of the one member that each has.
	groups   map[string]*group
	mappings map[string]*mapping
	devices  int
	commands []blockdev.Command
}

type mapping struct {
	device, below string
	// tethered is set while an OSD has it open.
	tethered bool
}

// On adds the programs to a node.
func On(node *disktest.Node) *Node {
	return &Node{Node: node, groups: map[string]*group{}, mappings: map[string]*mapping{}}
}

// Stack is the node as the agent takes it.
func (n *Node) Stack() blockdev.Stack { return blockdev.Stack{Host: n.Host, Exec: n.Exec} }

// Exec is a blockdev.Exec.
func (n *Node) Exec(ctx context.Context, c blockdev.Command) (string, error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.commands = append(n.commands, c)
	switch c.Program {
	case "lvm":
		return n.lvm(c)
	case "cryptsetup":
		return "", n.cryptsetup(parse(c.Args), c.Stdin)
	case "dmsetup":
		return "", n.dmsetup(parse(c.Args))
	}
	return "", fmt.Errorf("the fake has no program %s", c.Program)
}

// Commands returns all that were run.
func (n *Node) Commands() []blockdev.Command {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	return slices.Clone(n.commands)
}

// Mapped names device-mapper's devices.
func (n *Node) Mapped() []string {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	return slices.Sorted(maps.Keys(n.mappings))
}

// Release does what the kernel does when the process that ran on these paths has ended.
func (n *Node) Release(paths []string) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	for name, m := range n.mappings {
		if m.tethered && slices.Contains(paths, n.Path(m.device)) {
			n.unmap(name)
		}
	}
}

// Reboot drops every mapping.
func (n *Node) Reboot() {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	for name := range n.mappings {
		n.unmap(name)
	}
}

// call is a command line: the subcommand, the values of its flags, and the rest.
type call struct {
	command  string
	flags    map[string][]string
	operands []string
}

var switches = strings.Fields("--yes --readonly --nosuffix --norestorefile --batch-mode --disable-keyring --allow-discards --retry " +
	"--deferred --dump-master-key --test-passphrase --perf-no_read_workqueue --perf-no_write_workqueue")

func parse(args []string) call {
	c := call{command: args[0], flags: map[string][]string{}}
	for i := 1; i < len(args); i++ {
		switch name, value, joined := strings.Cut(args[i], "="); {
		case name == "-" || !strings.HasPrefix(name, "-"):
			c.operands = append(c.operands, args[i])
		case joined || slices.Contains(switches, name):
			c.flags[name] = append(c.flags[name], value)
		default:
			i++
			c.flags[name] = append(c.flags[name], args[i])
		}
	}
	return c
}

func (c call) flag(name string) string { return strings.Join(c.flags[name], ",") }

func (c call) has(name string) bool { return len(c.flags[name]) > 0 }

// contents is the file with what a volume or a LUKS device holds.
func (n *Node) contents(id string) string { return filepath.Join(filepath.Dir(n.Dev), "contents-"+id) }

func (n *Node) mapOnto(below, name, uuid, contents string, size int64) error {
	if n.mappings[name] != nil {
		return fmt.Errorf("device %s already exists", name)
	}
	file, err := os.OpenFile(contents, os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	device := fmt.Sprint("dm-", n.devices)
	n.devices++
	n.mappings[name] = &mapping{device: device, below: below}
	return n.AddMapping(device, below, name, uuid, file, size)
}

func (n *Node) unmap(name string) {
	n.RemoveMapping(n.mappings[name].device, n.mappings[name].below)
	delete(n.mappings, name)
}

func (n *Node) busy(name string) bool {
	m := n.mappings[name]
	return m.tethered || len(n.Holders(m.device)) > 0
}

func (n *Node) dmsetup(c call) error {
	switch name := c.operands[0]; {
	case c.command != "remove":
		return fmt.Errorf("the fake has no dmsetup %s", c.command)
	case n.mappings[name] == nil:
		return fmt.Errorf("no such device: %s", name)
	case c.has("--deferred"):
		n.mappings[name].tethered = true
	case n.busy(name):
		return fmt.Errorf("remove ioctl on %s failed: Device or resource busy", name)
	default:
		n.unmap(name)
	}
	return nil
}
