package csi

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// entries is ceph-csi's list of clusters. Each stays raw, so that keys which corvid does not know survive.
type entries []json.RawMessage

// entryID says whose an entry is. Besides the cluster's own, older Rooks made one for each RADOS
// namespace and subvolume group, with another id and the cluster's namespace.
type entryID struct {
	ClusterID string `json:"clusterID"`
	Namespace string `json:"namespace"`
}

// clusterEntry holds the keys that corvid owns, spelled as in ceph-csi's ClusterInfo.
type clusterEntry struct {
	entryID
	Monitors []string `json:"monitors"`
	CephFS   struct {
		KernelMountOptions string                 `json:"kernelMountOptions"`
		FuseMountOptions   string                 `json:"fuseMountOptions"`
		ControllerSecret   corev1.SecretReference `json:"controllerPublishSecretRef"`
	} `json:"cephFS"`
	RBD struct {
		ControllerSecret corev1.SecretReference `json:"controllerPublishSecretRef"`
		NodeSecret       corev1.SecretReference `json:"nodePublishSecretRef"`
	} `json:"rbd"`
	ReadAffinity struct {
		Enabled bool     `json:"enabled"`
		Labels  []string `json:"crushLocationLabels"`
	} `json:"readAffinity"`
}

func parseEntries(text string) (entries, error) {
	var list entries
	err := json.Unmarshal([]byte(cmp.Or(strings.TrimSpace(text), "[]")), &list)
	if err != nil || slices.ContainsFunc(list, func(entry json.RawMessage) bool { return json.Unmarshal(entry, &entryID{}) != nil }) {
		return nil, errors.New(`it is not a JSON list of the form [{"clusterID":"...","monitors":["..."]}]`)
	}
	return list, nil
}

func (e entries) String() string {
	parts := sliceutil.Map(e, func(entry json.RawMessage) string { return string(entry) })
	return "[" + strings.Join(parts, ",") + "]"
}

func idOf(entry json.RawMessage) entryID {
	var id entryID
	// parseEntries has refused whatever would fail here.
	_ = json.Unmarshal(entry, &id)
	return id
}

func (id entryID) belongsTo(cluster string) bool {
	return id.ClusterID == cluster || id.Namespace == cluster
}

func (e entries) mention(cluster string) bool {
	return slices.ContainsFunc(e, func(entry json.RawMessage) bool { return idOf(entry).belongsTo(cluster) })
}

func (e entries) without(cluster string) entries {
	return slices.DeleteFunc(slices.Clone(e), func(entry json.RawMessage) bool { return idOf(entry).belongsTo(cluster) })
}

// with returns the list with the cluster's entries up to date, and whether that changes any.
func (e entries) with(want access) (entries, bool, error) {
	next := slices.Clone(e)
	if !slices.ContainsFunc(e, func(entry json.RawMessage) bool { return idOf(entry).ClusterID == want.ClusterID }) {
		fresh, err := json.Marshal(entryID{ClusterID: want.ClusterID})
		if err != nil {
			return nil, false, err
		}
		next = append(next, fresh)
	}
	changed := false
	for i, entry := range next {
		id := idOf(entry)
		if !id.belongsTo(want.ClusterID) {
			continue
		}
		patch, err := json.Marshal(want.entry(id.ClusterID))
		if err != nil {
			return nil, false, err
		}
		merged, err := jsonpatch.MergePatch(entry, patch)
		if err != nil {
			return nil, false, err
		}
		// jsonpatch.Equal panics on a null in a list.
		difference, err := jsonpatch.CreateMergePatch(entry, merged)
		if err != nil {
			return nil, false, err
		}
		if string(difference) != "{}" {
			next[i], changed = merged, true
		}
	}
	return next, changed, nil
}

func (a access) entry(clusterID string) clusterEntry {
	e := clusterEntry{entryID: entryID{ClusterID: clusterID, Namespace: a.ClusterID}, Monitors: a.Monitors}
	e.CephFS.KernelMountOptions, e.CephFS.FuseMountOptions = a.KernelOptions, a.FuseOptions
	e.CephFS.ControllerSecret = cephFSProvisioner.reference(a.ClusterID)
	e.RBD.ControllerSecret, e.RBD.NodeSecret = rbdProvisioner.reference(a.ClusterID), rbdNode.reference(a.ClusterID)
	e.ReadAffinity.Enabled, e.ReadAffinity.Labels = a.AffinityLabels != nil, a.AffinityLabels
	return e
}
