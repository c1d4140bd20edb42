package holder

import (
	"cmp"
	"context"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/types"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// LabelStore names the store on the objects that belong to it.
const LabelStore = "rook_object_store"

// NameOf returns a store's namespace and name.
func NameOf(store *cephv1.CephObjectStore) types.NamespacedName {
	return types.NamespacedName{Namespace: store.Namespace, Name: store.Name}
}

// ZoneOf returns the name of the zone that a store's gateways serve.
func ZoneOf(store *cephv1.CephObjectStore) string { return cmp.Or(store.Spec.Zone.Name, store.Name) }

// ZoneIn returns the zone that a gateway's arguments name, or "".
func ZoneIn(args []string) (zone string) {
	for _, arg := range args {
		if name, is := strings.CutPrefix(arg, "--rgw-zone="); is {
			zone = name
		}
	}
	return zone
}

// ZoneServedBy returns the zone of a Deployment of gateways, whatever its store says now.
func ZoneServedBy(gateways *appsv1.Deployment) string {
	return ZoneIn(gateways.Spec.Template.Spec.Containers[0].Args)
}

// OlderStore returns the resource among stores that had the zone first, or nil. Two CephClusters may be connected to one
// Ceph, where a zone is known by its name alone.
func OlderStore(
	ctx context.Context, stores []*cephv1.CephObjectStore, clusters kube.Lister[*cephv1.CephCluster],
	fsid string, store *cephv1.CephObjectStore,
) (*cephv1.CephObjectStore, error) {
	for _, other := range stores {
		if other.Name != store.Name || other.Namespace == store.Namespace || other.Spec.IsExternal() || byAge(other, store) > 0 {
			continue
		}
		if same, err := IsOnCeph(ctx, clusters, other.Namespace, fsid); err != nil {
			return nil, err
		} else if same {
			return other, nil
		}
	}
	return nil, nil
}

// IsOnCeph reports whether a namespace's CephCluster is connected to the Ceph with this fsid.
func IsOnCeph(ctx context.Context, clusters kube.Lister[*cephv1.CephCluster], namespace, fsid string) (bool, error) {
	theirs, err := clusters(ctx, namespace, nil)
	return slices.ContainsFunc(theirs, func(c *cephv1.CephCluster) bool { return c.Status.Ceph.FSID == fsid }), err
}

// Dependents names the users and claims of a store.
func Dependents(store *cephv1.CephObjectStore, users []*cephv1.CephObjectStoreUser, bindings []*v1alpha1.ObjectBucket) (names []string) {
	for _, user := range users {
		if StoreOfUser(user) == NameOf(store) && store.AllowsUsersIn(user.Namespace) {
			names = append(names, "CephObjectStoreUser "+user.Namespace+"/"+user.Name)
		}
	}
	for _, binding := range bindings {
		if binding.Spec.ClaimRef != nil && StoreOfBinding(binding) == NameOf(store) {
			names = append(names, ClaimOf(binding))
		}
	}
	return names
}
