package options

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Store is one pass over Ceph's store, for one caller.
type Store struct {
	// Stored is what Ceph has.
	Stored map[Key]string
	// Todo is what Apply will do.
	Todo Change

	// Failed are the options that Ceph did not take in Apply, and Refusals explain those that a user has to correct.
	Failed   []Key
	Refusals []string
	// Deferred is set if options of mgr modules wait for the first mgr, from which the mons learn them.
	Deferred bool

	c      *pass.Cluster
	wanted Wanted
	record Record
}

// Compare works out what is to be done to what Read has returned. With a nil record, nothing is remembered or unset.
func Compare(c *pass.Cluster, stored map[Key]string, wanted Wanted, record Record) *Store {
	s := &Store{Stored: stored, c: c, wanted: wanted, record: record}
	s.Todo = decide(wanted, stored, s.owned(), &c.Memory.Spellings)
	return s
}

// AlsoUnset has Apply unset options that are on no record.
func (s *Store) AlsoUnset(keys iter.Seq[Key]) {
	s.Todo.Unset = slices.AppendSeq(s.Todo.Unset, keys)
	slices.SortFunc(s.Todo.Unset, compareKeys)
	s.Todo.Unset = slices.Compact(s.Todo.Unset)
}

// Sync is Read, Compare and Apply.
func Sync(ctx context.Context, c *pass.Cluster, wanted Wanted, record Record) (*Store, error) {
	stored, err := Read(ctx, c)
	if err != nil {
		return nil, err
	}
	s := Compare(c, stored, wanted, record)
	return s, s.Apply(ctx)
}

// Apply makes the change, and records which options are the caller's.
func (s *Store) Apply(ctx context.Context) error {
	if err := s.claim(ctx); err != nil {
		return err
	}
	for _, k := range s.Todo.Unset {
		if err := s.unset(ctx, k); err != nil {
			return err
		}
	}
	for _, k := range s.Todo.Set {
		if err := s.set(ctx, k); err != nil {
			return err
		}
	}
	if err := s.learn(ctx); err != nil {
		return err
	}
	return s.settle(ctx)
}

// claim records new options before they are set. One that somebody else has set becomes ours only
// once Ceph has taken our value, so that withdrawing a typo does not remove theirs.
func (s *Store) claim(ctx context.Context) error {
	mine := slices.Clone(s.owned())
	for _, k := range s.Todo.Set {
		if _, present := s.Stored[k]; !present && !s.wanted[k].Default {
			mine = append(mine, k)
		}
	}
	return s.save(ctx, mine)
}

func (s *Store) unset(ctx context.Context, k Key) error {
	// Ceph refuses to unset in a section that it would not have set in either.
	if err := s.c.Ceph.ConfigRemove(ctx, k.Who, k.Name); err != nil && !ceph.IsRefusal(err) {
		return err
	}
	s.c.Log.WithField("option", k.String()).Info("Unset a Ceph option")
	return nil
}

func (s *Store) set(ctx context.Context, k Key) error {
	v, send := s.wanted[k], s.c.Ceph.ConfigSet
	switch {
	case v.Secret != "":
		send = s.c.Ceph.ConfigSetSecret
	case v.Unchecked:
		send = s.c.Ceph.ConfigSetUnchecked
	}
	err := send(ctx, k.Who, k.Name, v.Text)
	if !ceph.IsRefusal(err) {
		return err
	}
	s.Failed = append(s.Failed, k)
	switch {
	case strings.HasPrefix(k.Name, ceph.ModuleOptionPrefix) && s.c.View.Mgr.Active == "":
		s.Deferred = true
	case v.Secret != "":
		s.Refusals = append(s.Refusals, fmt.Sprintf("%s, from Secret %s, is rejected (%v)", k, v.Secret, err))
	default:
		s.Refusals = append(s.Refusals, fmt.Sprintf("%s = %.80q is rejected (%v)", k, v.Text, err))
	}
	return nil
}

func (s *Store) learn(ctx context.Context) (err error) {
	if len(s.Todo.Set) > len(s.Failed) {
		if s.Stored, err = Read(ctx, s.c); err != nil {
			return err
		}
	}
	known := &s.c.Memory.Spellings
	for _, k := range slices.Concat(s.Todo.Set, s.Todo.Unset) {
		known.Delete(k.String())
	}
	for _, k := range s.Todo.Set {
		// An empty value cannot be told from an absent one, so it is never taken for a spelling.
		if have := s.Stored[k]; have != "" && !slices.Contains(s.Failed, k) {
			known.Set(k.String(), pass.Spelling{Sent: s.wanted[k].Text, Stored: have})
		}
	}
	return nil
}

// settle records the options that are ours now. One that Ceph has refused and lacks is not, or withdrawing it would
// remove what the admin sets meanwhile.
func (s *Store) settle(ctx context.Context) error {
	var mine []Key
	for k, v := range s.wanted {
		_, present := s.Stored[k]
		inPlace := !v.Unreadable && !v.Yields && !slices.Contains(s.Failed, k)
		if !v.Default && (inPlace || present && slices.Contains(s.owned(), k)) {
			mine = append(mine, k)
		}
	}
	return s.save(ctx, mine)
}

func (s *Store) owned() []Key {
	if s.record == nil {
		return nil
	}
	return s.record.Owned()
}

func (s *Store) save(ctx context.Context, mine []Key) error {
	if s.record == nil {
		return nil
	}
	slices.SortFunc(mine, compareKeys)
	return s.record.SetOwned(ctx, slices.Compact(mine))
}
