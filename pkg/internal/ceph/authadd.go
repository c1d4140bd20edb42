package ceph

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"
)

// The mons commit each `auth add` by itself, about fifty a second. So users that are asked for at once share one `auth import`.
const (
	// fewestImported makes up for the listing and the commit that an import costs.
	fewestImported = 3
	// gatherUsers is the pause between two rounds while users keep coming.
	gatherUsers = time.Second
)

type newUser struct {
	User
	added chan error
}

// userQueue holds the users whose callers wait. Whoever has the turn adds them all.
type userQueue struct {
	turn chan struct{}
	// nextRound belongs to the holder of the turn.
	nextRound time.Time

	mu      sync.Mutex
	waiting []*newUser
}

func (q *userQueue) edit(change func(waiting []*newUser) []*newUser) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = change(q.waiting)
}

// AuthAdd makes a user with this key. Unlike AuthImport, it fails if the user exists with another key or caps.
// Ceph has no conditional import, so in a crowd that holds only of users that a listing just before the commit shows.
func (c *Client) AuthAdd(ctx context.Context, user User) error {
	q, own := &c.newUsers, &newUser{user, make(chan error, 1)}
	q.edit(func(waiting []*newUser) []*newUser { return append(waiting, own) })
	for len(own.added) == 0 {
		select {
		case err := <-own.added:
			return err
		case q.turn <- struct{}{}:
			if len(own.added) == 0 {
				c.addRound(ctx)
			}
			<-q.turn
		case <-ctx.Done():
			q.edit(func(waiting []*newUser) []*newUser {
				return slices.DeleteFunc(waiting, func(u *newUser) bool { return u == own })
			})
			return ctx.Err()
		}
	}
	return <-own.added
}

func (c *Client) addRound(ctx context.Context) {
	q := &c.newUsers
	select {
	case <-time.After(time.Until(q.nextRound)):
	case <-ctx.Done():
		return
	}
	var round []*newUser
	q.edit(func(waiting []*newUser) []*newUser { round = waiting; return nil })
	crowded, tried := len(round) > 1, false
	for len(round) > 0 {
		first, err := round[0], c.addOne(ctx, round[0].User)
		if round = round[1:]; IsTimeout(err) {
			tell(round, err)
			round = nil
		} else if err == nil && !tried && len(round) >= fewestImported {
			round, tried = c.importNew(ctx, first.User, round), true
		}
		first.added <- err
	}
	if crowded {
		q.nextRound = time.Now().Add(gatherUsers)
	}
}

func tell(users []*newUser, err error) {
	for _, user := range users {
		user.added <- err
	}
}

func (c *Client) addOne(ctx context.Context, user User) error {
	// Ceph checks the caps of the arguments, not those of the keyring.
	keyring, err := Keyring{{Entity: user.Entity, Key: user.Key}}.Format()
	if err == nil {
		_, err = c.send(ctx, "auth add", args{"entity": user.Entity, "caps": user.Caps.list()}, []byte(keyring))
	}
	return err
}

// importNew returns the users that it leaves to `auth add`. An import takes any caps and replaces any user, so it gets only those
// whose caps Ceph has parsed, and whose names a listing has just shown to be free.
func (c *Client) importNew(ctx context.Context, added User, users []*newUser) (left []*newUser) {
	parses := map[string]bool{added.Caps.id(): true}
	parses[Caps{}.id()] = false // an import needs some
	for _, user := range users {
		if _, asked := parses[user.Caps.id()]; !asked {
			parses[user.Caps.id()] = c.parsesCaps(ctx, added.Entity, user.Caps)
		}
	}
	existing, err := c.AuthList(ctx)
	if err != nil {
		return users
	}
	taken := map[string]bool{}
	for _, user := range existing {
		taken[user.Entity] = true
	}
	var imported []*newUser
	var keyring Keyring
	for _, user := range users {
		if taken[user.Entity] || !parses[user.Caps.id()] || !sameType(user.Key, added.Key) || user.validate() != nil {
			left = append(left, user)
			continue
		}
		taken[user.Entity], imported, keyring = true, append(imported, user), append(keyring, user.User)
	}
	if len(imported) == 0 || c.AuthImport(ctx, keyring...) != nil {
		return users
	}
	tell(imported, nil)
	return left
}

// parsesCaps asks for a user that exists with other caps, which Ceph parses before it compares them. Nothing is changed.
func (c *Client) parsesCaps(ctx context.Context, existing string, caps Caps) bool {
	err := c.do(ctx, "auth get-or-create", args{"entity": existing, "caps": caps.list()})
	return err == nil || IsInvalid(err) && strings.Contains(err.Error(), ": key for "+existing+" exists but cap ")
}

func sameType(key, other string) bool {
	keyType, err := KeyTypeOf(key)
	otherType, _ := KeyTypeOf(other)
	return err == nil && keyType == otherType
}

func (c Caps) id() string { return strings.Join(c.list(), "\x00") }
