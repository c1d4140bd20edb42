package guard

import (
	"context"
	"encoding/json"
	"fmt"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// InfoEntity, in a CephClient's status.info, names the Ceph user that is known to be the resource's own.
const InfoEntity = "entity"

// keyNote says which generation a CephClient's key is. It is kept in Ceph, beside the key: backups drop a status or bring
// back an old one, and either would have the key replaced again.
type keyNote struct {
	Generation uint32 `json:"generation"`
	// KeyHash ties the note to one key.
	KeyHash string `json:"keyHash"`
}

func keyNoteName(entity string) string { return "corvid/v1/key-generation/" + entity }

// ClientKeyGeneration returns the generation that Ceph has on record for the user's present key, or 0.
func ClientKeyGeneration(ctx context.Context, c *pass.Cluster, user ceph.User) (uint32, error) {
	text, err := c.Ceph.ConfigKeyGet(ctx, keyNoteName(user.Entity))
	if ceph.IsNotFound(err) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	var note keyNote
	if err := json.Unmarshal(text, &note); err != nil {
		return 0, fmt.Errorf("config-key %s is damaged, remove it: %w", keyNoteName(user.Entity), err)
	}
	if note.KeyHash != naming.HashText(user.Key) {
		return 0, nil
	}
	return note.Generation, nil
}

// NoteClientKey records the generation of a key that the user has, or is about to get.
func NoteClientKey(ctx context.Context, c *pass.Cluster, user ceph.User, generation uint32) error {
	text, err := json.Marshal(keyNote{generation, naming.HashText(user.Key)})
	if err != nil {
		return err
	}
	return c.Ceph.ConfigKeySet(ctx, keyNoteName(user.Entity), text)
}

// ProveAdoptable proves that a CephClient may take over a user: it is not the one as which the operator connects.
func ProveAdoptable(ctx context.Context, c *pass.Cluster, entity string) error {
	return prove("take over the Ceph user "+entity, notOperatorsUser(ctx, c, entity))
}

// ReplaceClientKey gives a CephClient's user the key and caps of next, and the old key stops working.
//
// Proof: the live resource has this user on record, and asks for a later generation than either its status or Ceph
// gives the present key; and the user is not the operator's.
func ReplaceClientKey(ctx context.Context, c *pass.Cluster, client *cephv1.CephClient, next ceph.User) error {
	wanted := client.Spec.Security.Cephx.KeyGeneration
	due := func() (string, error) {
		live, found, err := kinds.CephClients.In(c.Kube).Live(ctx, client.Namespace, client.Name)
		if !found || live.UID != client.UID || live.Status.Info[InfoEntity] != next.Entity {
			return "it is not on record as the user of CephClient " + client.Name, err
		}
		user, err := c.Ceph.AuthGet(ctx, next.Entity)
		if err != nil {
			return "", err
		}
		noted, err := ClientKeyGeneration(ctx, c, user)
		if have := max(noted, live.Status.Cephx.KeyGeneration, 1); live.Spec.Security.Cephx.KeyGeneration != wanted || have >= wanted {
			return fmt.Sprintf("its key is of generation %d, and the spec does not ask for generation %d after it", have, wanted), err
		}
		return "", err
	}
	if err := prove("replace the key of "+next.Entity, due, notOperatorsUser(ctx, c, next.Entity)); err != nil {
		return err
	}
	if err := NoteClientKey(ctx, c, next, wanted); err != nil {
		return err
	}
	return c.Ceph.AuthImport(ctx, next)
}

// RemoveClientUser removes the user of a CephClient. One that another CephClient has on record passes to that one,
// in whichever namespace has a CephCluster of this Ceph.
//
// Proof: the live resource is being deleted, and that of RemoveUser.
func RemoveClientUser(ctx context.Context, c *pass.Cluster, client *cephv1.CephClient, entity string) error {
	if _, err := proveDeleted(ctx, "remove the Ceph user "+entity, c.Kube, kinds.CephClients, client, nil); err != nil {
		return err
	}
	clusters, err := c.Kube.Clusters.ListLive(ctx, "", nil)
	if err != nil {
		return err
	}
	namespaces := []string{client.Namespace}
	for _, cluster := range clusters {
		if cluster.Namespace != client.Namespace && cluster.Status.Ceph.FSID == c.FSID {
			namespaces = append(namespaces, cluster.Namespace)
		}
	}
	others, err := kube.ListIn(ctx, kinds.CephClients.In(c.Kube).ListLive, namespaces)
	if err != nil {
		return err
	}
	for _, other := range others {
		if other.DeletionTimestamp == nil && other.Status.Info[InfoEntity] == entity {
			return nil
		}
	}
	if client.Status.Cephx.KeyGeneration > 1 {
		if err := c.Ceph.ConfigKeyRemove(ctx, keyNoteName(entity)); err != nil {
			return err
		}
	}
	return RemoveUser(ctx, c, entity)
}
