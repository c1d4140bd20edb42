package kinds

import (
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/client/clientset/versioned"
	cephclient "github.com/corvid-operator/corvid/pkg/client/clientset/versioned/typed/ceph/v1"
)

// ObjectAccounts is the entry of CephObjectStoreAccount.
var ObjectAccounts = add(Resource[*cephv1.CephObjectStoreAccount]{
	Info: &Info{
		Kind: "CephObjectStoreAccount", Plural: "cephobjectstoreaccounts", ExportKey: "objectAccounts",
		RefersTo: []*Info{Clusters.Info, ObjectStores.Info},
	},
	In:       through(versioned.Interface.CephV1, cephclient.CephV1Interface.CephObjectStoreAccounts),
	Validate: validation.ObjectStoreAccount,
	Status:   func(obj *cephv1.CephObjectStoreAccount) *cephv1.ResourceStatus { return &obj.Status.ResourceStatus },
	RestoreStatus: func(to, from *cephv1.CephObjectStoreAccount) {
		to.Status.Info, to.Status.AccountID = from.Status.Info, from.Status.AccountID
	},
})

// BucketTopics is the entry of CephBucketTopic, which may be in any namespace.
var BucketTopics = add(Resource[*cephv1.CephBucketTopic]{
	Info: &Info{
		Kind: "CephBucketTopic", Plural: "cephbuckettopics", ExportKey: "bucketTopics", RefersTo: []*Info{Clusters.Info, ObjectStores.Info},
	},
	In:       through(versioned.Interface.CephV1, cephclient.CephV1Interface.CephBucketTopics),
	Validate: validation.BucketTopic,
	Status:   func(obj *cephv1.CephBucketTopic) *cephv1.ResourceStatus { return &obj.Status.ResourceStatus },
	RestoreStatus: func(to, from *cephv1.CephBucketTopic) {
		to.Status.Info, to.Status.ARN = from.Status.Info, from.Status.ARN
	},
})

// BucketNotifications is the entry of CephBucketNotification, which is in the namespace of its topic and its claims.
var BucketNotifications = add(Resource[*cephv1.CephBucketNotification]{
	Info: &Info{
		Kind: "CephBucketNotification", Plural: "cephbucketnotifications", ExportKey: "bucketNotifications",
		RefersTo: []*Info{Clusters.Info},
	},
	In:            through(versioned.Interface.CephV1, cephclient.CephV1Interface.CephBucketNotifications),
	Validate:      validation.BucketNotification,
	Status:        func(obj *cephv1.CephBucketNotification) *cephv1.ResourceStatus { return &obj.Status.ResourceStatus },
	RestoreStatus: func(to, from *cephv1.CephBucketNotification) { to.Status.Info = from.Status.Info },
})
