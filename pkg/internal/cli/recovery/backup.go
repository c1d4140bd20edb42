// Package recovery has the commands that save a cluster and bring it back: identity and recover.
package recovery

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/cli/manifest"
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
	undecodable := cmp.Or(json.Unmarshal(text, b), json.Unmarshal(text, &fields))
	if b.Format > backupFormat {
		return nil, fmt.Errorf("%s has format %d, and this corvid reads up to %d; use a newer corvid", source, b.Format, backupFormat)
	}
	const damaged = "%s is damaged, or was not written by corvid: %s"
	if undecodable != nil {
		return nil, fmt.Errorf(damaged, source, whyUndecodable(text, undecodable))
	} else if b.Format < 1 || b.Namespace == "" {
		return nil, fmt.Errorf(damaged, source, "it needs a corvidFormat of 1 or more, and a namespace")
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if kind, known := sliceutil.Find(savedKinds, func(kind *savedKind) bool { return kind.ExportKey == key }); known {
			if err := b.decodeList(kind, fields[key]); err != nil {
				return nil, fmt.Errorf("%s: in its list %s, %w", source, key, err)
			}
		} else if bytes.HasPrefix(fields[key], []byte("[")) {
			return nil, fmt.Errorf("%s holds the list %.40q, of a kind that this corvid does not know; use a newer corvid", source, key)
		}
	}
	return b, nil
}

// whyUndecodable says where the fault is. The decoder's own message may quote a key.
func whyUndecodable(text []byte, err error) string {
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	wrongType, isType := errors.AsType[*json.UnmarshalTypeError](err)
	_, isTime := errors.AsType[*time.ParseError](err)
	switch {
	case len(bytes.TrimSpace(text)) == 0:
		return "it is empty"
	case isSyntax:
		return fmt.Sprintf("line %d is not valid JSON", 1+bytes.Count(text[:max(min(int(syntax.Offset), len(text))-1, 0)], []byte("\n")))
	case isType && wrongType.Field != "":
		return fmt.Sprintf("the field %.80q has a value of the wrong type", wrongType.Field)
	case isType:
		return "it is of the wrong type"
	case isTime:
		return "a time is not written like 2006-01-02T15:04:05Z"
	}
	return "a value cannot be decoded"
}

func (b *backup) decodeList(kind *savedKind, list []byte) error {
	var items []json.RawMessage
	if json.Unmarshal(list, &items) != nil {
		return errors.New("the file is damaged: that is not a list")
	}
	count, at := len(items), map[[2]string]int{}
	for _, objects := range b.objects {
		count += len(objects)
	}
	if count > manifest.MaxObjects {
		return manifest.ErrTooManyObjects
	}
	for i, item := range items {
		if err := manifest.CheckObject(item, kind.empty); err != nil {
			return err
		}
		obj := kind.empty()
		if err := json.Unmarshal(item, obj); err != nil {
			return fmt.Errorf("item %d is damaged: %s", i+1, whyUndecodable(item, err))
		}
		obj.SetManagedFields(nil)
		name := [2]string{obj.GetNamespace(), obj.GetName()}
		if _, seen := at[name]; !seen {
			at[name], b.objects[kind] = len(b.objects[kind]), append(b.objects[kind], nil)
		}
		b.objects[kind][at[name]] = obj
	}
	return nil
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
