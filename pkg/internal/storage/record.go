package storage

import (
	"context"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
)

// Notes are what corvid must remember about one resource. They are stored only once there is something in them.
type Notes struct {
	// Options and Properties name what corvid set, by daemon and by pool. Only these are ever unset.
	Options    map[string][]string `json:"options,omitempty"`
	Properties map[string][]string `json:"properties,omitempty"`
	// Zone is the hash of the zone's set-up that last succeeded.
	Zone string `json:"zone,omitempty"`
	// Endpoints are those that a CephObjectZone was last given.
	Endpoints []string `json:"endpoints,omitempty"`
	// UpgradeTo is the image for whose sake a filesystem is held at one rank.
	UpgradeTo string `json:"upgradeTo,omitempty"`
	// Removing is the UID of the resource whose deletion has begun. It is no proof that there is no data now.
	Removing types.UID `json:"removing,omitempty"`
	// Held are the buckets that a store's Job last found, in a deletion.
	Held []string `json:"held,omitempty"`
	// PoolsToDelete are the pools that the resource was using then.
	PoolsToDelete []string `json:"doomed,omitempty"`
	// Owns outlives the status, which backups drop.
	Owns Ownership `json:"owns,omitzero"`
}

// Ownership identifies the pool or the user that is a resource's own, so that a later one of the same name is not
// taken for it.
type Ownership struct {
	FSID   string `json:"fsid,omitempty"`
	PoolID int    `json:"poolID,omitempty"`
	// UserHash covers the user's name and key.
	UserHash string `json:"userHash,omitempty"`
}

// UserWithKey is the Ownership of a Ceph user or a store's user.
func UserWithKey(name, key string) Ownership {
	return Ownership{UserHash: naming.HashText(name + " " + key)}
}

// Record is one reading of a resource's Notes.
type Record = kube.Stored[Notes]

// The kinds of record of which there may be thousands.
const (
	ClientRecord     = "client"
	ObjectUserRecord = "objectuser"
)

func recordPrefix(kind string) string { return "corvid-" + kind + "-" }

// LoadRecord reads the notes of a resource. kind is a short word, such as "pool".
func LoadRecord(ctx context.Context, client *kube.Client, kind string, obj metav1.Object) (*Record, error) {
	name := naming.NameWithin(validation.DNS1123SubdomainMaxLength, recordPrefix(kind)+"%s", obj.GetName())
	return kube.Record[Notes]{Name: name, Version: 1}.Load(ctx, client, obj.GetNamespace())
}

// ServesOneClient reports whether an object is the Secret, the ConfigMap or the record of a CephClient, a store's user or a bucket claim.
func ServesOneClient(obj metav1.Object) bool {
	if owner := metav1.GetControllerOfNoCopy(obj); owner != nil {
		return slices.Contains([]string{kinds.CephClients.Kind, kinds.ObjectUsers.Kind, kinds.BucketClaims.Kind}, owner.Kind)
	}
	return strings.HasPrefix(obj.GetName(), recordPrefix(ClientRecord)) || strings.HasPrefix(obj.GetName(), recordPrefix(ObjectUserRecord))
}

// DeleteRecord removes the notes of a resource.
func DeleteRecord(ctx context.Context, client *kube.Client, kind string, obj metav1.Object) error {
	record, err := LoadRecord(ctx, client, kind, obj)
	if err != nil {
		return err
	}
	return record.Delete(ctx)
}

// AddOwned adds names to those that corvid has set, before it sets them. It returns the names that were set earlier
// and are wanted no more.
func AddOwned(set *map[string][]string, owner string, wanted []string) (dropped []string) {
	dropped = slices.DeleteFunc(slices.Clone((*set)[owner]), func(name string) bool { return slices.Contains(wanted, name) })
	SetOwned(set, owner, slices.Concat(wanted, dropped))
	return dropped
}

// SetOwned makes names the whole list of what corvid has set for owner.
func SetOwned(set *map[string][]string, owner string, names []string) {
	if len(names) == 0 {
		delete(*set, owner)
		return
	}
	if *set == nil {
		*set = map[string][]string{}
	}
	(*set)[owner] = slices.Sorted(slices.Values(names))
}

// Save stores the notes, unless there are none and never were.
func Save(ctx context.Context, record *Record) error {
	if !record.Found() && kube.Hash(record.Value) == kube.Hash(Notes{}) {
		return nil
	}
	return record.Save(ctx)
}
