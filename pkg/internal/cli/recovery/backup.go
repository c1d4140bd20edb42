// Package recovery has the commands that save a cluster and bring it back: identity and recover.
package recovery

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// backupFormat is the version of the JSON in an export, a kept identity and undelete's Secret. 2 added buckets.
const backupFormat = 2

// backup holds copies of objects, from which they can be created again.
type backup struct {
	Format    int    `json:"corvidFormat"`
	Namespace string `json:"namespace"`
	FSID      string `json:"fsid,omitempty"`
	// NamespaceLabels carry the Pod Security level.
	NamespaceLabels map[string]string `json:"namespaceLabels,omitempty"`
	// ClaimNamespaces are the namespaces of the bucket claims, each with its labels.
	ClaimNamespaces map[string]map[string]string `json:"claimNamespaces,omitempty"`

	// objects are stored beside the fields above, as one list under each kind's ExportKey.
	objects map[*savedKind][]kube.AnyObject
}

func newBackup(namespace, fsid string) *backup {
	return &backup{Format: backupFormat, Namespace: namespace, FSID: fsid, objects: map[*savedKind][]kube.AnyObject{}}
}

func (b *backup) encode() ([]byte, error) {
	var fields map[string]any
	header, err := json.Marshal(b)
	if err := errors.Join(err, json.Unmarshal(header, &fields)); err != nil {
		return nil, err
	}
	for kind, objects := range b.objects {
		fields[kind.ExportKey] = objects
	}
	return json.Marshal(fields)
}

func parseBackup(text []byte, source string) (*backup, error) {
	b := &backup{objects: map[*savedKind][]kube.AnyObject{}}
	var fields map[string]json.RawMessage
	// The decoder's own message may quote a key.
	damaged := json.Unmarshal(text, b) != nil || json.Unmarshal(text, &fields) != nil || b.Format < 1 || b.Namespace == ""
	if b.Format > backupFormat {
		return nil, fmt.Errorf("%s has format %d, and this corvid reads up to %d; use a newer corvid", source, b.Format, backupFormat)
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if kind, known := sliceutil.Find(savedKinds, func(kind *savedKind) bool { return kind.ExportKey == key }); known {
			damaged = damaged || b.decodeList(kind, fields[key]) != nil
		} else if !damaged && bytes.HasPrefix(fields[key], []byte("[")) {
			return nil, fmt.Errorf("%s holds the list %.40q, of a kind that this corvid does not know; use a newer corvid", source, key)
		}
	}
	if damaged {
		return nil, fmt.Errorf("%s is damaged, or was not written by corvid", source)
	}
	return b, nil
}

func (b *backup) decodeList(kind *savedKind, list []byte) error {
	var items []json.RawMessage
	err := json.Unmarshal(list, &items)
	for _, item := range items {
		obj := kind.empty()
		err = errors.Join(err, json.Unmarshal(item, obj))
		b.put(kind, obj)
	}
	return err
}

// put adds a copy, in place of any of the same name.
func (b *backup) put(kind *savedKind, obj kube.AnyObject) {
	obj.SetManagedFields(nil)
	b.objects[kind] = append(slices.DeleteFunc(b.objects[kind], func(older kube.AnyObject) bool {
		return older.GetName() == obj.GetName() && older.GetNamespace() == obj.GetNamespace()
	}), obj)
}

// find returns the copy of this name, or nil.
func (b *backup) find(kind *savedKind, name string) kube.AnyObject {
	obj, _ := sliceutil.Find(b.objects[kind], func(obj kube.AnyObject) bool { return obj.GetName() == name })
	return obj
}

// check refuses a copy that is empty or belongs elsewhere.
func (b *backup) check() error {
	for _, kind := range savedKinds {
		for _, obj := range b.objects[kind] {
			atHome := obj.GetNamespace() == b.Namespace
			if kind.ClusterScoped {
				atHome = obj.GetNamespace() == ""
			} else if kind == bucketClaims {
				_, atHome = b.ClaimNamespaces[obj.GetNamespace()]
			}
			if obj.GetName() == "" || !atHome {
				return fmt.Errorf("it holds a %s that is empty or of another namespace", kind.Kind)
			}
		}
	}
	return nil
}

func (b *backup) names() (names []string) {
	for _, kind := range savedKinds {
		for _, obj := range b.objects[kind] {
			names = append(names, kind.Kind+" "+obj.GetName())
		}
	}
	return names
}
