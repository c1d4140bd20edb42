package holder

import (
	"context"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
)

// AccountNotes say what in a store is a CephObjectStoreAccount's own. They are stored before it is made, and outlive the status.
type AccountNotes struct {
	Store string `json:"store"`
	ID    string `json:"id"`
	// RootUser is the uid of the root user that corvid keeps, if any.
	RootUser string `json:"rootUser,omitempty"`
}

// AccountRecord names the notes of a resource.
func AccountRecord(obj *cephv1.CephObjectStoreAccount) kube.Record[AccountNotes] {
	return kube.Record[AccountNotes]{Name: naming.NameWithin(253, "corvid-objectaccount-%s", obj.Name), Version: 1}
}

// LoadNotes is the Load or the LoadLive of a record.
type LoadNotes func(kube.Record[AccountNotes], context.Context, *kube.Client, string) (*kube.Stored[AccountNotes], error)

// OfAccount returns the resource with the best right to an account, or nil. A record beats a status, which a copy may have too.
func OfAccount(
	ctx context.Context, client *kube.Client, accounts []*cephv1.CephObjectStoreAccount, load LoadNotes, store, id string,
) (best *cephv1.CephObjectStoreAccount, err error) {
	bestRecorded := false
	for _, obj := range accounts {
		if obj.Spec.Store != store {
			continue
		}
		record, err := load(AccountRecord(obj), ctx, client, obj.Namespace)
		if err != nil {
			return nil, err
		}
		recorded := record.Value.Store == store && record.Value.ID == id
		if !recorded && (obj.Status.AccountID != id || bestRecorded) {
			continue
		}
		if best == nil || recorded && !bestRecorded || byAge(obj, best) < 0 {
			best, bestRecorded = obj, recorded
		}
	}
	return best, nil
}
