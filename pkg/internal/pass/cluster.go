// Package pass holds what every step of a reconcile is given, and what it reports.
package pass

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sirupsen/logrus"
	"golang.org/x/sync/singleflight"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// Cluster is one pass over one CephCluster. Steps run side by side, and only read it.
type Cluster struct {
	Namespace string
	// Object is the CephCluster, for its metadata and status. Its spec may be invalid.
	Object *cephv1.CephCluster
	// Spec is the last spec that passed validation, with the last accepted image.
	Spec *cephv1.ClusterSpec
	// Unaccepted says why Spec is not the latest that the admin wrote, or is empty.
	Unaccepted string
	// Image is what running Spec's image showed.
	Image Image
	// AccountPullSecrets are those of the daemons' ServiceAccounts, by account.
	AccountPullSecrets map[string][]corev1.LocalObjectReference
	// FSID is empty until the cluster has an identity.
	FSID string

	// Ceph and View are both nil until the watcher has connected, and again
	// whenever its last reading failed. CephError then says why.
	Ceph      *ceph.Client
	View      *ceph.View
	CephError error

	Kube     *kube.Client
	Settings settings.Settings
	Operator Operator
	Log      *logrus.Entry
	// Memory lasts for as long as this process manages the cluster.
	Memory *Memory
}

// Operator describes the running operator.
type Operator struct {
	Namespace string
	// Image holds the agent.
	Image       string
	PullPolicy  corev1.PullPolicy
	PullSecrets []corev1.LocalObjectReference
	Version     string
	// KeyStore, if set, stands in for Vault and KMIP servers, as in the simulation.
	KeyStore osdkey.Store
}

// Image is what corvid learnt by running a Ceph image.
type Image struct {
	Name    string       `json:"name"`
	Version ceph.Version `json:"version"`
	// UID and GID are those of the image's ceph user.
	UID         int64 `json:"uid"`
	GID         int64 `json:"gid"`
	HasExporter bool  `json:"hasExporter,omitempty"`
}

// Known reports whether the image has been run and accepted.
func (i Image) Known() bool { return i.Name != "" }

// Meta returns the metadata of an object that outlives the CephCluster.
func (c *Cluster) Meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: c.Namespace, Name: name}
}

// OwnedMeta returns the metadata of an object that holds no state and goes with the CephCluster.
func (c *Cluster) OwnedMeta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: c.Namespace, Name: name, OwnerReferences: kube.OwnedBy("CephCluster", c.Object)}
}

// LatestObject is for status, whose changes start no pass, so that Object may not show them. It belongs to the cache.
func (c *Cluster) LatestObject(ctx context.Context) (object *cephv1.CephCluster, found bool, err error) {
	objects, err := c.Kube.Clusters.Select(ctx, c.Namespace, nil, nil)
	object, found = sliceutil.Find(objects, func(other *cephv1.CephCluster) bool { return other.Name == c.Object.Name })
	return object, found, err
}

// HostNetwork reports whether daemons use the host's network.
func (c *Cluster) HostNetwork() bool { return c.Settings.EnforceHostNetwork || c.Spec.Network.IsHost() }

// CounterSource is what exports the daemons' performance counters.
type CounterSource int

// The sources. The mgr stands in where the image has no ceph-exporter.
const (
	NoCounters CounterSource = iota
	CountersFromExporter
	CountersFromMgr
)

// Counters returns the source that this cluster uses.
func (c *Cluster) Counters() CounterSource {
	switch {
	case c.Spec.Monitoring.MetricsDisabled || !c.Image.Known():
		return NoCounters
	case c.Image.HasExporter:
		return CountersFromExporter
	}
	return CountersFromMgr
}

// Hostname returns the label value by which pods are pinned to a node.
func (c *Cluster) Hostname(node *corev1.Node) string {
	if hostname := node.Labels[c.Settings.HostnameLabel]; hostname != "" {
		return hostname
	}
	return node.Name
}

// NodesByHostname returns the Nodes by the label value that pins pods to them. They belong to the cache.
func (c *Cluster) NodesByHostname(ctx context.Context) (map[string]*corev1.Node, error) {
	nodes, err := c.Kube.Nodes.List(ctx, "", nil)
	byHostname := make(map[string]*corev1.Node, len(nodes))
	for _, node := range nodes {
		byHostname[c.Hostname(node)] = node
	}
	return byHostname, err
}

// Announce logs an act of note and records it as an Event. What a step waits
// for belongs in its Report instead.
func (c *Cluster) Announce(ctx context.Context, reason Reason, message string) {
	c.Log.WithField("reason", reason).Info(message)
	c.Kube.Event(ctx, kube.Reference("CephCluster", c.Object), corev1.EventTypeNormal, string(reason), message)
}

// Memory is what the lanes and the storage loops of one cluster share. What one of them alone keeps between passes is in
// its own type. Losing either must cost time and nothing else. Take each lock with TryLock, and come back if it is held.
type Memory struct {
	// MonScheduling is held while mons are placed, changed or restarted. Nothing waits under it.
	MonScheduling sync.Mutex
	// PoolDeletion is held while Ceph's bar on deleting pools may be lifted.
	PoolDeletion sync.Mutex
	// PoolStats guards the one option that lists all pools with RBD statistics.
	PoolStats sync.Mutex
	// Spellings has an entry for each option that Ceph took. Without it the value is sent once more, which changes nothing.
	Spellings Table[string, Spelling]
	// KeyStores keeps the login to each key store.
	KeyStores Table[osdkey.Place, osdkey.Store]
	// SilentPeers has an entry for each mirroring peer whose mons did not answer the last time.
	SilentPeers Table[string, Silence]

	layout     atomic.Pointer[Layout]
	crush      atomic.Pointer[crushReading]
	crushReads singleflight.Group
	usages     recent[map[string]ceph.Usage]
	inactive   recent[inactivity]
}

// Silence is a failure to reach a peer.
type Silence struct {
	Since time.Time
	Err   error
}

// Spelling is how Ceph rewrote an option's value: "4G" reads back as "4294967296".
type Spelling struct{ Sent, Stored string }
