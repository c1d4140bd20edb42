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

// entryID says whose an entry is. Besides the cluster's own, there is one for each Area, with another id and the cluster's namespace.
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
	for _, id := range append([]string{want.ClusterID}, sliceutil.Map(want.Areas, func(a Area) string { return a.ClusterID })...) {
		if _, found := next.find(id); !found {
			fresh, err := e.fresh(entryID{ClusterID: id, Namespace: want.ClusterID})
			if err != nil {
				return nil, false, err
			}
			next = append(next, fresh)
		}
	}
	changed := false
	for i, entry := range next {
		id := idOf(entry)
		area, isArea := sliceutil.Find(want.Areas, func(a Area) bool { return a.ClusterID == id.ClusterID })
		if !id.belongsTo(want.ClusterID) && (!isArea || id.Namespace != "") {
			continue
		}
		merged, err := mergeInto(entry, want.entry(id.ClusterID))
		if err == nil && isArea {
			merged, err = mergeInto(merged, area.entry())
		}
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

func mergeInto[T any](entry json.RawMessage, keys T) (json.RawMessage, error) {
	patch, err := json.Marshal(keys)
	if err != nil {
		return nil, err
	}
	return jsonpatch.MergePatch(entry, patch)
}

func (e entries) find(clusterID string) (json.RawMessage, bool) {
	return sliceutil.Find(e, func(entry json.RawMessage) bool { return idOf(entry).ClusterID == clusterID })
}

// fresh starts an entry. If the cluster's volumes are mounted in the network of a holder pod, so are those of the new id.
func (e entries) fresh(id entryID) (json.RawMessage, error) {
	type network struct {
		Path string `json:"netNamespaceFilePath,omitempty"`
	}
	var entry struct {
		entryID
		CephFS network `json:"cephFS,omitzero"`
		RBD    network `json:"rbd,omitzero"`
		NFS    network `json:"nfs,omitzero"`
	}
	if cluster, found := e.find(id.Namespace); found {
		// What has another shape names no network.
		_ = json.Unmarshal(cluster, &entry)
	}
	entry.entryID = id
	return json.Marshal(entry)
}

// areaEntry holds the further keys of an Area's entry.
type areaEntry struct {
	// Ours marks an entry that corvid removes once nothing needs it. ceph-csi ignores the key.
	Ours   bool `json:"corvid"`
	CephFS struct {
		SubvolumeGroup string `json:"subvolumeGroup"`
		RadosNamespace string `json:"radosNamespace"`
	} `json:"cephFS"`
	RBD struct {
		RadosNamespace string `json:"radosNamespace"`
	} `json:"rbd"`
}

func (a Area) entry() areaEntry {
	e := areaEntry{Ours: true}
	e.CephFS.SubvolumeGroup, e.CephFS.RadosNamespace, e.RBD.RadosNamespace = a.SubvolumeGroup, a.MetadataNamespace, a.RadosNamespace
	return e
}

// areasOf returns the ids of the entries that corvid made for a cluster's Areas.
func (e entries) areasOf(cluster string) (ids []string) {
	for _, entry := range e {
		var area areaEntry
		if id := idOf(entry); id.Namespace == cluster && json.Unmarshal(entry, &area) == nil && area.Ours {
			ids = append(ids, id.ClusterID)
		}
	}
	return ids
}

func (e entries) withoutIDs(ids []string) entries {
	return slices.DeleteFunc(slices.Clone(e), func(entry json.RawMessage) bool { return slices.Contains(ids, idOf(entry).ClusterID) })
}

func (a access) entry(clusterID string) clusterEntry {
	e := clusterEntry{entryID: entryID{ClusterID: clusterID, Namespace: a.ClusterID}, Monitors: a.Monitors}
	e.CephFS.KernelMountOptions, e.CephFS.FuseMountOptions = a.KernelOptions, a.FuseOptions
	e.CephFS.ControllerSecret = cephFSProvisioner.reference(a.ClusterID)
	e.RBD.ControllerSecret, e.RBD.NodeSecret = rbdProvisioner.reference(a.ClusterID), rbdNode.reference(a.ClusterID)
	e.ReadAffinity.Enabled, e.ReadAffinity.Labels = a.AffinityLabels != nil, a.AffinityLabels
	return e
}
