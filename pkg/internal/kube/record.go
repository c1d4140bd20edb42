package kube

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube/envelope"
)

// LabelRecord marks the ConfigMaps that hold records.
const LabelRecord = "corvid/record"

// Record names a value that corvid keeps in a ConfigMap: an intent, or
// something that it must remember. It has no owner, so it outlives a
// CephCluster that is created again.
type Record[T any] struct {
	// Name is the ConfigMap's, and starts with "corvid-".
	Name string
	// Version is that of T's format. A record of a later version is refused.
	Version int
}

// Stored is one reading of a Record. Change Value, then Save.
type Stored[T any] struct {
	Value T

	client    *Client
	version   int
	configMap *corev1.ConfigMap
}

// Load reads the record from the cache. An absent one has the zero Value.
func (r Record[T]) Load(ctx context.Context, client *Client, namespace string) (*Stored[T], error) {
	configMap, found, err := client.ConfigMaps.Get(ctx, namespace, r.Name)
	return r.decode(client, namespace, configMap, found, err)
}

// Reload is Load for a large record. It returns last, which may be nil, if that is still current, so Value must be as last read or saved.
func (r Record[T]) Reload(ctx context.Context, client *Client, namespace string, last *Stored[T]) (*Stored[T], error) {
	configMap, found, err := client.ConfigMaps.Get(ctx, namespace, r.Name)
	if found && last != nil && last.configMap.ResourceVersion == configMap.ResourceVersion {
		return last, nil
	}
	return r.decode(client, namespace, configMap, found, err)
}

// LoadLive reads the record from the server.
func (r Record[T]) LoadLive(ctx context.Context, client *Client, namespace string) (*Stored[T], error) {
	configMap, found, err := client.ConfigMaps.Live(ctx, namespace, r.Name)
	return r.decode(client, namespace, configMap, found, err)
}

func (r Record[T]) decode(client *Client, namespace string, configMap *corev1.ConfigMap, found bool, err error) (*Stored[T], error) {
	if err != nil {
		return nil, err
	}
	stored := &Stored[T]{client: client, version: r.Version, configMap: configMap}
	if !found {
		stored.configMap = emptyRecord(namespace, r.Name)
		return stored, nil
	}
	version, err := strconv.Atoi(configMap.Data["version"])
	if err == nil {
		err = envelope.Check(version, r.Version)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read ConfigMap %s, by its key \"version\": %w", r.Name, err)
	}
	if err := json.Unmarshal([]byte(configMap.Data["record"]), &stored.Value); err != nil {
		return nil, fmt.Errorf("ConfigMap %s is damaged, restore its key \"record\": %w", r.Name, err)
	}
	return stored, nil
}

func emptyRecord(namespace, name string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{
		Namespace: namespace, Name: name, Labels: map[string]string{LabelCluster: namespace, LabelRecord: "true"},
	}}
}

// Found reports whether the record exists.
func (s *Stored[T]) Found() bool { return s.configMap.ResourceVersion != "" }

// Save writes Value if it has changed. It fails if anybody else has written
// the record since it was read.
func (s *Stored[T]) Save(ctx context.Context) error {
	encoded, err := json.Marshal(s.Value)
	if err != nil {
		return fmt.Errorf("encode %s: %w", s.configMap.Name, err)
	}
	if s.Found() && s.configMap.Data["record"] == string(encoded) {
		return nil
	}
	next := s.configMap.DeepCopy()
	next.Data = map[string]string{"version": strconv.Itoa(s.version), "record": string(encoded)}
	write := s.client.ConfigMaps.Create
	if s.Found() {
		write = s.client.ConfigMaps.Update
	}
	if next, err = write(ctx, next); err != nil {
		return err
	}
	s.configMap = next
	return nil
}

// Delete removes the record.
func (s *Stored[T]) Delete(ctx context.Context) error {
	if !s.Found() {
		return nil
	}
	if err := s.client.ConfigMaps.Delete(ctx, s.configMap); err != nil {
		return err
	}
	var zero T
	s.Value, s.configMap = zero, emptyRecord(s.configMap.Namespace, s.configMap.Name)
	return nil
}
