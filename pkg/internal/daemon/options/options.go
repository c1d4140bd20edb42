// Package options sets and unsets options in the mons' configuration store. It unsets only what it has set, and what
// Ceph rejects holds up nothing else.
package options

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Key names an option in Ceph's store. It is part of ClusterRecord's format.
type Key struct {
	Who  string `json:"who"`
	Name string `json:"name"`
}

// NewKey spells a user's option as Ceph stores it.
func NewKey(section, name string) Key {
	return Key{Who: strings.TrimSpace(section), Name: ceph.OptionName(name)}
}

func (k Key) String() string { return k.Who + "/" + k.Name }

func compareKeys(a, b Key) int { return cmp.Or(cmp.Compare(a.Who, b.Who), cmp.Compare(a.Name, b.Name)) }

// Value is what is wanted for an option.
type Value struct {
	Text string
	// Secret names the Secret that Text is from, and keeps Text out of messages.
	Secret string
	// Unreadable means that the value is not known, as when the Secret lacks it, so the option stays as it is.
	Unreadable bool
	// Default marks a value that is wanted for ever, so that there is nothing to remember about it.
	Default bool
	// Yields marks a value that gives way to one that somebody else has stored.
	Yields bool
	// Essential marks a value without which the daemon would serve the wrong thing, and Explicit one that the user has written
	// for this daemon. Any other of a storage resource gives way to what cephConfig says in a wider section.
	Essential, Explicit bool
	// Unchecked stores an option that the mons may not know yet.
	Unchecked bool
}

// Wanted is a caller's whole set of options.
type Wanted map[Key]Value

// Record is where a caller lists the options that it has set, and so may unset. It holds no values.
type Record interface {
	Owned() []Key
	// SetOwned stores the list, which is sorted, and writes nothing if it is so already.
	SetOwned(ctx context.Context, keys []Key) error
}

// InSpec reports whether the user names the option in cephConfig or cephConfigFromSecret.
func InSpec(spec *cephv1.ClusterSpec, k Key) bool {
	return lists(spec.CephConfig, k) || lists(spec.CephConfigFromSecret, k)
}

func lists[V any](sections map[string]map[string]V, k Key) bool {
	for section, values := range sections {
		for name := range values {
			if NewKey(section, name) == k {
				return true
			}
		}
	}
	return false
}

// Read returns every option that Ceph has stored.
func Read(ctx context.Context, c *pass.Cluster) (map[Key]string, error) {
	dump, err := c.Ceph.ConfigDump(ctx)
	stored := make(map[Key]string, len(dump))
	for _, option := range dump {
		stored[Key{option.Who(), option.Name}] = option.Value
	}
	return stored, err
}

// Change is what one pass has to do to Ceph's store.
type Change struct{ Set, Unset []Key }

func decide(wanted Wanted, stored map[Key]string, mine []Key, known *pass.Table[string, pass.Spelling]) Change {
	var todo Change
	for _, k := range slices.SortedFunc(maps.Keys(wanted), compareKeys) {
		v := wanted[k]
		have, present := stored[k]
		remembered := known.Get(k.String())
		switch {
		case v.Unreadable, present && have == v.Text, have != "" && remembered == pass.Spelling{Sent: v.Text, Stored: have}:
		case present && v.Yields && !slices.Contains(mine, k):
		default:
			todo.Set = append(todo.Set, k)
		}
	}
	for _, k := range mine {
		if _, still := wanted[k]; !still {
			todo.Unset = append(todo.Unset, k)
		}
	}
	return todo
}

// ClusterRecord lists the options that corvid has set for a CephCluster's spec.
type ClusterRecord struct{ stored *kube.Stored[ownedList] }

type ownedList struct {
	Options []Key `json:"options"`
}

// LoadClusterRecord reads the cluster's record.
func LoadClusterRecord(ctx context.Context, c *pass.Cluster) (ClusterRecord, error) {
	stored, err := kube.Record[ownedList]{Name: "corvid-ceph-config", Version: 1}.Load(ctx, c.Kube, c.Namespace)
	return ClusterRecord{stored}, err
}

// Owned implements Record.
func (r ClusterRecord) Owned() []Key { return r.stored.Value.Options }

// SetOwned implements Record.
func (r ClusterRecord) SetOwned(ctx context.Context, keys []Key) error {
	if len(keys) == 0 && !r.stored.Found() {
		return nil
	}
	r.stored.Value.Options = keys
	return r.stored.Save(ctx)
}
