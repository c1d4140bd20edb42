// Package rgwtest is an in-memory object store: a gateway's admin API, the S3 calls on buckets, topics, roles, and radosgw-admin.
// It believes the access key that a request names, and checks no signature.
package rgwtest

import (
	"crypto/rand"
	"slices"
	"sync"

	"github.com/ceph/go-ceph/rgw/admin"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
)

// Store is one realm with its zonegroup and zone.
type Store struct {
	mu    sync.Mutex
	state State
}

// State is all that a Store knows.
type State struct {
	// Made has "realm", "zonegroup", "zone" and "period" once each is there.
	Made    map[string]bool
	Users   map[string]*admin.User
	Buckets map[string]*Bucket
	// System has the users that may do anything.
	System   map[string]bool     `json:",omitempty"`
	Topics   map[string]*Topic   `json:",omitempty"`
	Accounts map[string]*Account `json:",omitempty"`
	// Cleartext is rgw_allow_notification_secrets_in_cleartext.
	Cleartext bool `json:",omitempty"`
	// Log has the method and URL of each request, as a gateway's log does.
	Log []string
}

// Bucket is one bucket.
type Bucket struct {
	Owner string
	// Marker tells the bucket from an earlier one of its name.
	Marker         string
	Objects, Bytes uint64
	Quota          admin.QuotaSpec
	// Documents are its "policy" and its "lifecycle".
	Documents     map[string]string
	Notifications []rgw.Notification `json:",omitempty"`
}

// With runs f on the state, to read it or to change it.
func (s *Store) With(f func(*State)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.state.Made == nil {
		s.state = State{Made: map[string]bool{}, Users: map[string]*admin.User{}, Buckets: map[string]*Bucket{}}
	}
	if s.state.Topics == nil {
		s.state.Topics, s.state.Accounts = map[string]*Topic{}, map[string]*Account{}
	}
	f(&s.state)
}

// AddUser makes a user with one key.
func (s *State) AddUser(uid string) *admin.User {
	user := &admin.User{
		ID: uid, DisplayName: uid, MaxBuckets: new(1000), OpMask: "read, write, delete", Keys: []admin.UserKeySpec{newKey(uid)},
	}
	s.Users[uid] = user
	return user
}

// AddBucket makes an empty bucket.
func (s *State) AddBucket(name, owner string) {
	s.Buckets[name] = &Bucket{Owner: owner, Marker: rand.Text(), Documents: map[string]string{}}
}

// UserWithKey returns the user that has an access key, or nil.
func (s *State) UserWithKey(access string) *admin.User {
	for _, user := range s.Users {
		if slices.ContainsFunc(user.Keys, func(key admin.UserKeySpec) bool { return key.AccessKey == access }) {
			return user
		}
	}
	return nil
}

// bucketsOf lists a user's buckets, or everybody's for "".
func (s *State) bucketsOf(uid string) []string {
	names := []string{}
	for name, bucket := range s.Buckets {
		if uid == "" || bucket.Owner == uid {
			names = append(names, name)
		}
	}
	return names
}

func newKey(uid string) admin.UserKeySpec {
	return admin.UserKeySpec{User: uid, AccessKey: rand.Text(), SecretKey: rand.Text()}
}
