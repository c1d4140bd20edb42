package guard

import (
	"context"
	"fmt"
	"slices"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// accountIsOwn objects unless the resource, as it was read, has the best right to the account.
func (s Store) accountIsOwn(ctx context.Context, obj *cephv1.CephObjectStoreAccount, id string) check {
	return func() (string, error) {
		accounts, err := kinds.ObjectAccounts.In(s.Kube).ListLive(ctx, obj.Namespace, nil)
		if err != nil {
			return "", err
		}
		switch best, err := holder.OfAccount(ctx, s.Kube, accounts, kube.Record[holder.AccountNotes].LoadLive, s.Name.Name, id); {
		case best == nil || best.UID != obj.UID:
			return "account " + id + " is not this resource's", err
		case best.Generation != obj.Generation:
			return "the spec has changed, and is being read again", nil
		}
		return "", nil
	}
}

// RemoveRootUser removes the root user of a resource that wants none. The account keeps its buckets.
//
// Proof: the account is the resource's, whose spec still has skipCreate, and the user is a root user of it.
func RemoveRootUser(ctx context.Context, s Store, obj *cephv1.CephObjectStoreAccount, notes holder.AccountNotes) error {
	root, _, err := s.Gateway.User(ctx, notes.RootUser)
	if !root.IsRoot || root.Account != notes.ID || !obj.Spec.RootUser.SkipCreate {
		return err
	}
	if err := prove("remove the root user "+root.DisplayName, s.accountIsOwn(ctx, obj, notes.ID)); err != nil {
		return err
	}
	return s.Gateway.RemoveUser(ctx, root.ID)
}

// accountContents is what an account holds besides the resource's root user.
type accountContents struct {
	buckets    []string
	users      []rgw.User
	identities []rgw.Identity
}

func (c accountContents) names() (names []string) {
	for _, bucket := range c.buckets {
		names = append(names, "bucket "+bucket)
	}
	for _, user := range c.users {
		names = append(names, "user "+user.DisplayName)
	}
	for _, identity := range c.identities {
		names = append(names, identity.String())
	}
	return names
}

func (s Store) contentsOf(ctx context.Context, root rgw.User, key rgw.Key) (c accountContents, err error) {
	if c.buckets, err = s.Gateway.BucketsOf(ctx, root.ID); err != nil {
		return c, err
	}
	if c.users, err = s.Gateway.AccountUsers(ctx); err != nil {
		return c, err
	}
	c.users = slices.DeleteFunc(c.users, func(user rgw.User) bool { return user.Account != root.Account || user.ID == root.ID })
	c.identities, err = s.Gateway.Identities(ctx, key)
	return c, err
}

// RemoveAccount removes the account of a deleted CephObjectStoreAccount. root is the resource's root user, and zero if there is none.
//
// Proof: the resource is being deleted, the account is its own, and no CephObjectStoreUser is in it. Unless the deletion is forced,
// it holds nothing but its root user, who stays for as long as there is something to clear away.
func RemoveAccount(ctx context.Context, s Store, obj *cephv1.CephObjectStoreAccount, id string, root rgw.User) error {
	unnamed := func() (string, error) {
		users, err := kinds.ObjectUsers.In(s.Kube).ListLive(ctx, obj.Namespace, nil)
		var names []string
		for _, user := range users {
			if holder.StoreOfUser(user) == s.Name && (user.Spec.AccountRef.Name == obj.Name || user.Status.Info[holder.InfoAccount] == id) {
				names = append(names, user.Name)
			}
		}
		if len(names) > 0 {
			return "it has the CephObjectStoreUsers " + pass.Some(names) + "; delete them first", nil
		}
		return "", err
	}
	act := "remove account " + id
	forced, err := proveDeleted(ctx, act, s.Kube, kinds.ObjectAccounts, obj, nil)
	if err == nil {
		err = prove(act, s.accountIsOwn(ctx, obj, id))
	}
	if err == nil {
		err = proveUnheld(HeldByUser, act, unnamed)
	}
	if err == nil && root.IsRoot && root.Account == id {
		err = s.emptyAccount(ctx, act, root, forced)
	}
	if err != nil {
		return err
	}
	if err = s.Gateway.RemoveAccount(ctx, id); rgw.IsNotEmpty(err) {
		return &Held{&Refusal{Act: act, Objection: fmt.Sprintf("%v Empty it, %s", err, OrForce)}, HeldByData}
	}
	return err
}

func (s Store) emptyAccount(ctx context.Context, act string, root rgw.User, forced bool) error {
	key, err := s.Gateway.AnyKey(ctx, root, "")
	if err != nil {
		return err
	}
	// Lists come in pages, and the account's users may be at work.
	for {
		c, err := s.contentsOf(ctx, root, key)
		switch names := c.names(); {
		case err != nil:
			return err
		case len(names) == 0:
			return s.Gateway.RemoveUser(ctx, root.ID)
		case !forced:
			objection := fmt.Sprintf("account %s holds %s; remove them, %s", root.Account, pass.Some(names), OrForce)
			return &Held{&Refusal{Act: act, Objection: objection}, HeldByData}
		}
		if err := s.destroy(ctx, c, key); err != nil {
			return err
		}
	}
}

func (s Store) destroy(ctx context.Context, c accountContents, root rgw.Key) error {
	for _, user := range c.users {
		if err := s.Gateway.RemoveUser(ctx, user.ID); err != nil {
			return err
		}
	}
	for _, bucket := range c.buckets {
		if err := s.Gateway.DestroyBucket(ctx, bucket); err != nil {
			return err
		}
	}
	for _, identity := range c.identities {
		if err := s.Gateway.RemoveIdentity(ctx, root, identity); err != nil {
			return err
		}
	}
	return nil
}
