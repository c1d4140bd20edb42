package config

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// record lists the options that corvid has set, and so may unset. It holds no values.
var record = kube.Record[owned]{Name: "corvid-ceph-config", Version: 1}

type owned struct {
	Options []key `json:"options"`
}

// spellings remembers how Ceph rewrote each value that it took: "4G" reads back as "4294967296".
// Without it such a value is sent once more, which changes nothing.
type spellings struct{ known map[key]spelling }

type spelling struct{ sent, stored string }

// change is what one pass has to do to Ceph's store.
type change struct{ set, unset []key }

func decide(wanted settings, stored map[key]string, mine []key, known map[key]spelling) change {
	var todo change
	for _, k := range wanted.keys() {
		s := wanted[k]
		have, present := stored[k]
		remembered, seen := known[k]
		switch {
		case s.unreadable, present && have == s.value, seen && remembered == spelling{s.value, have}:
		case present && s.origin == fromFirstDefault && !slices.Contains(mine, k):
		default:
			todo.set = append(todo.set, k)
		}
	}
	obsolete := slices.Clone(mine)
	// The log collector looks for each daemon's file under its default name.
	logFile := key{global, "log_file"}
	if _, present := stored[logFile]; present && wanted[key{global, "log_to_file"}] == (setting{value: "true"}) && !slices.Contains(mine, logFile) {
		obsolete = append(obsolete, logFile)
	}
	for _, k := range obsolete {
		if _, still := wanted[k]; !still {
			todo.unset = append(todo.unset, k)
		}
	}
	return todo
}

// options is one pass over Ceph's store.
type options struct {
	c      *pass.Cluster
	wanted settings
	stored map[key]string
	mine   *kube.Stored[owned]

	// failed holds the options that Ceph has not taken.
	failed   []key
	refusals []string
	deferred bool
}

func observe(ctx context.Context, c *pass.Cluster, wanted settings) (o *options, err error) {
	o = &options{c: c, wanted: wanted}
	if o.mine, err = record.Load(ctx, c.Kube, c.Namespace); err != nil {
		return nil, err
	}
	return o, o.read(ctx)
}

func syncOptions(ctx context.Context, c *pass.Cluster, wanted settings) (*options, error) {
	o, err := observe(ctx, c, wanted)
	if err != nil {
		return nil, err
	}
	memory := pass.Memo[spellings](c.Memory)
	todo := decide(wanted, o.stored, o.mine.Value.Options, memory.known)
	if err := o.claim(ctx, todo.set); err != nil {
		return nil, err
	}
	if err := o.apply(ctx, todo); err != nil {
		return nil, err
	}
	if err := o.learn(ctx, memory, todo.set); err != nil {
		return nil, err
	}
	return o, o.settle(ctx)
}

func (o *options) read(ctx context.Context) error {
	dump, err := o.c.Ceph.ConfigDump(ctx)
	o.stored = make(map[key]string, len(dump))
	for _, option := range dump {
		o.stored[key{option.Who(), option.Name}] = option.Value
	}
	return err
}

// claim records new options before they are set. One that somebody else has set becomes ours only
// once Ceph has taken our value, so that withdrawing a typo does not remove theirs.
func (o *options) claim(ctx context.Context, set []key) error {
	mine := slices.Clone(o.mine.Value.Options)
	for _, k := range set {
		if _, present := o.stored[k]; !present && !o.wanted[k].isDefault() {
			mine = append(mine, k)
		}
	}
	return o.save(ctx, mine)
}

func (o *options) apply(ctx context.Context, todo change) error {
	for _, k := range todo.unset {
		// Ceph refuses to unset in a section that it would not have set in either.
		if err := o.c.Ceph.ConfigRemove(ctx, k.Who, k.Name); err != nil && !ceph.IsRefusal(err) {
			return err
		}
		o.c.Log.WithField("option", k.String()).Info("Unset a Ceph option")
	}
	for _, k := range todo.set {
		if err := o.set(ctx, k); err != nil {
			return err
		}
	}
	return nil
}

func (o *options) set(ctx context.Context, k key) error {
	s, send := o.wanted[k], o.c.Ceph.ConfigSet
	// A module's options are unknown to the mons until a mgr has run.
	forModule := strings.HasPrefix(k.Name, ceph.ModuleOptionPrefix)
	switch {
	case s.origin == fromSecret:
		send = o.c.Ceph.ConfigSetSecret
	case s.origin == fromField && forModule:
		send = o.c.Ceph.ConfigSetUnchecked
	}
	err := send(ctx, k.Who, k.Name, s.value)
	if !ceph.IsRefusal(err) {
		return err
	}
	o.failed = append(o.failed, k)
	switch {
	case forModule && o.c.View.Mgr.Active == "":
		o.deferred = true
	case s.origin == fromSecret:
		o.refusals = append(o.refusals, fmt.Sprintf("%s, from Secret %s, is rejected (%v)", k, s.secret, err))
	default:
		o.refusals = append(o.refusals, fmt.Sprintf("%s = %.80q is rejected (%v)", k, s.value, err))
	}
	return nil
}

func (o *options) learn(ctx context.Context, memory *spellings, sent []key) error {
	known := map[key]spelling{}
	for k := range o.wanted {
		if old, seen := memory.known[k]; seen {
			known[k] = old
		}
	}
	if len(sent) > len(o.failed) {
		if err := o.read(ctx); err != nil {
			return err
		}
	}
	for _, k := range sent {
		delete(known, k)
		// An empty value cannot be told from an absent one, so it is never taken for a spelling.
		if have := o.stored[k]; have != "" && !slices.Contains(o.failed, k) {
			known[k] = spelling{o.wanted[k].value, have}
		}
	}
	memory.known = known
	return nil
}

// settle records the options that are ours now.
func (o *options) settle(ctx context.Context) error {
	var mine []key
	for k, s := range o.wanted {
		inPlace := !s.unreadable && !slices.Contains(o.failed, k)
		if !s.isDefault() && (inPlace || slices.Contains(o.mine.Value.Options, k)) {
			mine = append(mine, k)
		}
	}
	return o.save(ctx, mine)
}

func (o *options) save(ctx context.Context, mine []key) error {
	if len(mine) == 0 && !o.mine.Found() {
		return nil
	}
	slices.SortFunc(mine, compareKeys)
	o.mine.Value.Options = slices.Compact(mine)
	return o.mine.Save(ctx)
}
