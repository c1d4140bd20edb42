package keys

import (
	"context"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

var keysRecord = kube.Record[record]{Name: "corvid-keys", Version: 1}

// record remembers the keys' generation, which status alone would lose with the CephCluster.
type record struct {
	// Generation is that of the last rotation that finished.
	Generation uint32 `json:"generation"`
	// Groups is what status shows, by group.
	Groups map[group]cephv1.CephxStatus `json:"groups"`
	// Spared are the entities whose keys the last rotation could not change.
	Spared   []string  `json:"spared,omitempty"`
	Rotation *rotation `json:"rotation,omitempty"`
}

// rotation is the intent to replace a set of keys.
type rotation struct {
	Generation uint32 `json:"generation"`
	// Left maps each entity that is not done to the id of its old key.
	Left map[string]string `json:"left,omitempty"`
}

// group is a set of entities that has one entry in status.
type group string

func groupsOf(status *cephv1.ClusterCephxStatus) map[group]*cephv1.CephxStatus {
	return map[group]*cephv1.CephxStatus{
		"admin": &status.Admin, "mon": &status.Mon, "mgr": &status.Mgr, "osd": &status.OSD,
		"crashCollector": &status.CrashCollector, "cephExporter": &status.CephExporter,
	}
}

func (rec record) status() func(*cephv1.ClusterStatus) {
	groups := maps.Clone(rec.Groups)
	return func(status *cephv1.ClusterStatus) {
		for name, entry := range groupsOf(&status.Cephx) {
			*entry = groups[name]
		}
	}
}

// stamp records that every group with no spared member has keys of a generation.
func (rec *record) stamp(k rotator, generation uint32) {
	rec.Generation = generation
	for name := range groupsOf(&cephv1.ClusterCephxStatus{}) {
		if !slices.ContainsFunc(rec.Spared, func(entity string) bool { return strings.HasPrefix(entity, string(name)+".") }) {
			rec.Groups[name] = cephv1.CephxStatus{
				KeyGeneration: generation, KeyCephVersion: k.Image.Version.String(), KeyType: string(k.typeInUse()),
			}
		}
	}
}

func (k rotator) loadRecord(ctx context.Context) (*kube.Stored[record], error) {
	stored, err := keysRecord.Load(ctx, k.Kube, k.Namespace)
	if err != nil {
		return nil, err
	}
	// Status shows what the record held, so a record that is behind it has been put back. It would rotate the keys again.
	if groups := stored.Value.Groups; groups != nil && groups["admin"].KeyGeneration >= k.Object.Status.Cephx.Admin.KeyGeneration {
		return stored, nil
	}
	mons, err := k.Kube.Deployments.List(ctx, k.Namespace, labels.Set{kube.LabelApp: daemon.Mon.App()})
	if err != nil {
		return nil, err
	}
	rec := record{Groups: map[group]cephv1.CephxStatus{}}
	for name, entry := range groupsOf(k.Object.Status.Cephx.DeepCopy()) {
		rec.Groups[name] = *entry
		// The lowest counts, so that a rotation that Rook left half done is done again.
		if entry.KeyGeneration > 0 && (rec.Generation == 0 || entry.KeyGeneration < rec.Generation) {
			rec.Generation = entry.KeyGeneration
		}
	}
	if rec.Generation == 0 && !slices.ContainsFunc(mons, rollout.BuiltByRook) {
		rec.stamp(k, max(1, k.wantedGeneration())) // a new cluster's keys are as new as any generation
	}
	if stored.Value.Groups != nil { // not Rook's status: groups that lag were spared
		rec.Generation = rec.Groups["admin"].KeyGeneration
	}
	stored.Value = rec
	return stored, stored.Save(ctx)
}

func (k rotator) wantedGeneration() uint32 {
	if spec := k.Spec.Security.Cephx.Daemon; spec.KeyRotationPolicy == cephv1.KeyGenerationPolicy {
		return spec.KeyGeneration
	}
	return 0
}

// due reports whether the spec asks for new keys: of a later generation, or of a type that it names.
func (k rotator) due(rec record) bool {
	spec := k.Spec.Security.Cephx.Daemon
	return k.wantedGeneration() > rec.Generation ||
		spec.KeyRotationPolicy == cephv1.KeyGenerationPolicy && spec.KeyType != "" && ceph.KeyType(spec.KeyType) != k.typeInUse()
}
