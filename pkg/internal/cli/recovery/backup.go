// Package recovery has the commands that save a cluster and bring it back: identity and recover.
package recovery

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// backupFormat is the version of the JSON of copies, in an export, a kept identity and undelete's Secret. 2 added buckets.
const backupFormat = 2

// backup are objects that can be created again. The order of the fields is that of their creation.
type backup struct {
	Format    int    `json:"corvidFormat"`
	Namespace string `json:"namespace"`
	FSID      string `json:"fsid,omitempty"`
	// NamespaceLabels carry the Pod Security level.
	NamespaceLabels map[string]string `json:"namespaceLabels,omitempty"`
	// ClaimNamespaces are the namespaces of the bucket claims, each with its labels.
	ClaimNamespaces map[string]map[string]string `json:"claimNamespaces,omitempty"`

	Volumes      []*corev1.PersistentVolume      `json:"volumes,omitempty"`
	Claims       []*corev1.PersistentVolumeClaim `json:"claims,omitempty"`
	ConfigMaps   []*corev1.ConfigMap             `json:"configMaps,omitempty"`
	Secrets      []*corev1.Secret                `json:"secrets,omitempty"`
	BlockPools   []*cephv1.CephBlockPool         `json:"blockPools,omitempty"`
	Filesystems  []*cephv1.CephFilesystem        `json:"filesystems,omitempty"`
	ObjectStores []*cephv1.CephObjectStore       `json:"objectStores,omitempty"`
	ObjectUsers  []*cephv1.CephObjectStoreUser   `json:"objectUsers,omitempty"`
	CephClients  []*cephv1.CephClient            `json:"cephClients,omitempty"`
	Clusters     []*cephv1.CephCluster           `json:"clusters,omitempty"`

	Buckets      []*v1alpha1.ObjectBucket      `json:"buckets,omitempty"`
	BucketClaims []*v1alpha1.ObjectBucketClaim `json:"bucketClaims,omitempty"`
}

func parseBackup(text []byte, source string) (*backup, error) {
	var c backup
	// The decoder's own message may quote a key.
	damaged := json.Unmarshal(text, &c) != nil || c.Format < 1 || c.Namespace == ""
	if c.Format > backupFormat {
		return nil, fmt.Errorf("%s has format %d, and this corvid reads up to %d; use a newer corvid", source, c.Format, backupFormat)
	}
	if damaged {
		return nil, fmt.Errorf("%s is damaged, or was not written by corvid", source)
	}
	return &c, nil
}

func (c *backup) check(client *kube.Client) error {
	for _, claim := range c.BucketClaims {
		if claim == nil {
			return errors.New("it holds an ObjectBucketClaim that is empty")
		}
		if _, listed := c.ClaimNamespaces[claim.Namespace]; !listed {
			return fmt.Errorf("it holds the ObjectBucketClaim %s, and not its namespace", claim.Name)
		}
	}
	for _, shelf := range c.shelves(client) {
		if err := shelf.check(); err != nil {
			return err
		}
	}
	return nil
}

// shelf is the copies of one kind, with the way to that kind in Kubernetes.
type shelf interface {
	// collect adds a copy of each object of the namespace that wanted picks, unless there is one already.
	collect(ctx context.Context, wanted func(metav1.Object) bool) error
	// check refuses a copy that is empty or belongs elsewhere.
	check() error
	names() []string
	// release lets the objects that are being deleted go, and reports one that has not gone yet.
	release(ctx context.Context, client *kube.Client) (pending string, err error)
	// restore creates the objects that do not exist.
	restore(ctx context.Context) error
}

// resourceShelves are those of the kinds that users write.
func (c *backup) resourceShelves(client *kube.Client) []shelf {
	return []shelf{
		withStatus("CephBlockPool", c.Namespace, client.BlockPools, &c.BlockPools,
			func(to, from *cephv1.CephBlockPool) {
				to.Status.Info, to.Status.PoolID = from.Status.Info, from.Status.PoolID
			}),
		withStatus("CephFilesystem", c.Namespace, client.Filesystems, &c.Filesystems,
			func(to, from *cephv1.CephFilesystem) {
				to.Status.Info, to.Status.Cephx = from.Status.Info, from.Status.Cephx
			}),
		withStatus("CephObjectStore", c.Namespace, client.ObjectStores, &c.ObjectStores,
			func(to, from *cephv1.CephObjectStore) {
				to.Status.Info, to.Status.Cephx = from.Status.Info, from.Status.Cephx
			}),
		withStatus("CephObjectStoreUser", c.Namespace, client.ObjectUsers, &c.ObjectUsers,
			func(to, from *cephv1.CephObjectStoreUser) { to.Status.Info = from.Status.Info }),
		withStatus("CephClient", c.Namespace, client.CephClients, &c.CephClients,
			func(to, from *cephv1.CephClient) {
				to.Status.Info, to.Status.Cephx = from.Status.Info, from.Status.Cephx
			}),
		withStatus("CephCluster", c.Namespace, client.Clusters, &c.Clusters,
			func(to, from *cephv1.CephCluster) { to.Status.Cephx = from.Status.Cephx }),
	}
}

func (c *backup) claimShelf(client *kube.Client) shelf {
	return shelfOf[*corev1.PersistentVolumeClaim]{"claim", c.Namespace, client.Claims, &c.Claims, nil}
}

func (c *backup) configMapShelf(client *kube.Client) shelf {
	return shelfOf[*corev1.ConfigMap]{"ConfigMap", c.Namespace, client.ConfigMaps, &c.ConfigMaps, nil}
}

func (c *backup) secretShelf(client *kube.Client) shelf {
	return shelfOf[*corev1.Secret]{"Secret", c.Namespace, client.Secrets, &c.Secrets, nil}
}

func (c *backup) shelves(client *kube.Client) []shelf {
	volumes := shelfOf[*corev1.PersistentVolume]{"PersistentVolume", "", client.Volumes, &c.Volumes, nil}
	first := []shelf{volumes, c.claimShelf(client), c.configMapShelf(client), c.secretShelf(client)}
	return slices.Concat(first, c.bucketShelves(client), c.resourceShelves(client))
}

// bucketShelves come before the cluster, so that no claim is served before its ObjectBucket is back.
func (c *backup) bucketShelves(client *kube.Client) []shelf {
	shelves := []shelf{shelfOf[*v1alpha1.ObjectBucket]{"ObjectBucket", "", client.Buckets, &c.Buckets, nil}}
	for _, namespace := range slices.Sorted(maps.Keys(c.ClaimNamespaces)) {
		claims := slices.DeleteFunc(slices.Clone(c.BucketClaims), func(claim *v1alpha1.ObjectBucketClaim) bool {
			return claim.Namespace != namespace
		})
		shelves = append(shelves, shelfOf[*v1alpha1.ObjectBucketClaim]{"ObjectBucketClaim", namespace, client.BucketClaims, &claims, nil})
	}
	return shelves
}

func (c *backup) names(client *kube.Client) (names []string) {
	for _, shelf := range c.shelves(client) {
		names = append(names, shelf.names()...)
	}
	return names
}
