package doctor

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cli/inspect"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

var plainWord = regexp.MustCompile(`^[A-Za-z0-9_./=:,@-]+$`)

// commandLine quotes each word for a shell, since names come from users and commands get pasted.
func commandLine(words ...string) string {
	return strings.Join(sliceutil.Map(words, func(word string) string {
		if plainWord.MatchString(word) {
			return word
		}
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}), " ")
}

func (f *facts) corvid(args ...string) string {
	return commandLine(append([]string{"corvid", "-n", f.Namespace}, args...)...)
}

func (f *facts) kubectl(args ...string) string {
	return commandLine(append([]string{"kubectl", "-n", f.Namespace}, args...)...)
}

func (f *facts) since(then time.Time) string { return duration.HumanDuration(f.now.Sub(then)) }

// sentence makes one of a clause that does not start with a name.
func sentence(clause string) string {
	if clause == "" {
		return ""
	}
	return strings.ToUpper(clause[:1]) + strings.TrimSuffix(clause[1:], ".") + "."
}

func percent(share float64) string {
	return strconv.FormatFloat(float64(int(1000*share+0.5))/10, 'f', -1, 64) + "%"
}

func osdID(name string) (id int, isOSD bool) {
	number, isOSD := strings.CutPrefix(name, "osd.")
	id, err := strconv.Atoi(number)
	return id, isOSD && err == nil
}

// nodeOf returns the node that a daemon runs on or is pinned to, or "".
func (f *facts) nodeOf(d inspect.DaemonState) string {
	if d.Pod != nil && d.Pod.Spec.NodeName != "" {
		return d.Pod.Spec.NodeName
	}
	host := d.Deployment.Spec.Template.Spec.NodeSelector[f.hostnameLabel]
	if node := f.hosts[host]; node != nil {
		return node.Name
	}
	return host
}

// diskOf describes the disk that an OSD's data was last seen on, as in "/dev/sdb (4.0 TiB, serial Z1X)", or returns "".
func (f *facts) diskOf(id int) string {
	entry, known := f.osdMap().OSD(id)
	holdsIt := func(d disk.Disk) bool {
		l := d.Label
		return l != nil && l.Role == disk.RoleData && (l.UUID == entry.UUID || !known && l.FSID == f.Ceph.FSID && l.ID == id)
	}
	for _, inventory := range f.inventories {
		d, found := sliceutil.Find(inventory.Disks, holdsIt)
		if former, missing := sliceutil.Find(inventory.Missing, func(d osd.FormerDisk) bool {
			return d.UUID == entry.UUID || !known && d.OSD == id
		}); missing && !found {
			d, found = disk.Disk{Name: former.Name, Size: former.Size, Serial: former.Serial}, true
		}
		switch {
		case found && inventory.Claim != "":
			return "claim " + inventory.Claim
		case found && d.Serial != "":
			return fmt.Sprintf("%s (%s, serial %s)", d.Path(), humanize.IBytes(d.Size), d.Serial)
		case found:
			return fmt.Sprintf("%s (%s)", d.Path(), humanize.IBytes(d.Size))
		}
	}
	return ""
}

// place completes "osd.3 is ...", as in "on node n1, /dev/sdb (4.0 TiB, serial Z1X)", or returns "".
func (f *facts) place(daemon string) string {
	var parts []string
	if d, found := sliceutil.Find(f.Daemons, func(d inspect.DaemonState) bool { return d.Name == daemon }); found && f.nodeOf(d) != "" {
		parts = append(parts, "node "+f.nodeOf(d))
	}
	if id, isOSD := osdID(daemon); isOSD && f.diskOf(id) != "" {
		parts = append(parts, f.diskOf(id))
	}
	if len(parts) == 0 {
		return ""
	}
	return "on " + strings.Join(parts, ", ")
}

func (f *facts) located(daemon string) string {
	return strings.TrimSpace(daemon + " " + f.place(daemon))
}

// poolName adds the resource that a pool belongs to, where the pool's name does not tell it.
func (f *facts) poolName(pool string) string {
	if owner, owned := f.owners[pool]; owned {
		return fmt.Sprintf("%s (%s)", pool, owner)
	}
	return pool
}

// changePool says where one of a pool's settings is changed: in its resource, or else in Ceph.
func (f *facts) changePool(pool ceph.Pool, what, field string, cephArgs ...string) Step {
	owner, owned := f.owners[pool.Name]
	if !owned {
		return Step{what + ". No resource asks for this pool, so that is done in Ceph:", f.corvid(append([]string{"ceph"}, cephArgs...)...)}
	}
	return Step{
		fmt.Sprintf("%s, in %s.%s of %s:", what, owner.path, field, owner),
		f.kubectl("edit", strings.ToLower(owner.kind.Kind), owner.GetName()),
	}
}

// mentioned finds the daemons and the pools in Ceph's messages.
var mentioned = regexp.MustCompile(`\b(?:osd|mon|mgr|mds)\.[\w-]+|\b[Pp]ool '?([\w.-]+)`)

// inOwnTerms returns the first of Ceph's lines on a health check, and then where the things that they name are.
func (f *facts) inOwnTerms(code string) []string {
	const mostLines = 4
	all := f.details[code]
	lines := slices.DeleteFunc(slices.Clone(all[:min(len(all), mostLines)]), func(line string) bool {
		return line == f.health.Checks[code].Message
	})
	var places []string
	for _, match := range mentioned.FindAllStringSubmatch(f.health.Checks[code].Message+" "+strings.Join(lines, " "), -1) {
		if owner, owned := f.owners[match[1]]; owned {
			places = append(places, fmt.Sprintf("Pool %s is %s of %s.", match[1], owner.path, owner))
		} else if place := f.place(match[0]); place != "" {
			places = append(places, match[0]+" is "+place+".")
		}
	}
	if len(all) > mostLines {
		lines = append(lines, fmt.Sprintf("(%d more in %s)", len(all)-mostLines, f.corvid("ceph", "health", "detail")))
	}
	places = sliceutil.Union(places)
	return append(lines, places[:min(len(places), mostLines)]...)
}

func worst(a, b Severity) Severity {
	if slices.Index(worstFirst, cmp.Or(b, Note)) < slices.Index(worstFirst, a) {
		return b
	}
	return a
}
