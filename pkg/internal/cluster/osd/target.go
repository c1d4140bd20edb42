package osd

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/devicelist"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// AnnotationRescan, on a Node or a CephCluster, has the disks looked at again whenever its value changes.
const AnnotationRescan = "corvid/rescan"

// target is where a prepare Job runs: a node, or the claims of one OSD.
type target struct {
	// Exactly one of host and claim is set. node and group are nil if the object is gone.
	host, claim string
	node        *corev1.Node
	group       *claimGroup

	// named is set if the spec asks for the target. unfit and unavailable say why it cannot be used all
	// the same: for as long as the spec and the node stay as they are, and for the moment.
	named              bool
	unfit, unavailable string
	selection          selection
	refusal            string
	own                ownSettings
	// flashClass is the class, ssd or nvme, that the other OSDs of its device set have.
	flashClass string
	// rebuilding is set if the target has Deployments, and all are of destroyed OSDs that are to be made anew.
	rebuilding bool
	// changes stands for what else should make a Job look again.
	changes []string
	// lookAfter, if set, asks for an inspection that begins no earlier.
	lookAfter time.Time

	state
	// broken says why the stored state cannot be read.
	broken    error
	instances []*instance
	decisions []decision
}

func (t *target) String() string {
	if t.claim != "" {
		return "claim " + t.claim
	}
	return "node " + t.host
}

func (t *target) recordName() string {
	if t.claim != "" {
		return naming.NameFor("corvid-osd-claim-%s", t.claim)
	}
	return naming.NameFor("corvid-osd-node-%s", objectName(t.host))
}

func (t *target) jobName() string {
	return naming.NameFor(osdjob.App+"-%s", cmp.Or(t.claim, objectName(t.host)))
}

// inputs changes when the target has to be looked at again.
func (t *target) inputs() string {
	return kube.Hash(struct {
		Selection selection
		Refusal   string
		Changes   []string
	}{t.selection, t.refusal, t.changes})
}

func (t *target) survey() survey {
	s := survey{selection: t.selection, disks: t.disks(), intents: t.Intents, made: t.Made, onClaim: t.claim != "", refusal: t.refusal}
	s.instances = t.instances
	if t.report != nil {
		s.failures = t.report.Failures
	}
	if t.group != nil {
		s.wal, s.disks = t.group.device(roleWAL), withoutNoise(s.disks, t.newVolumes())
	}
	if s.listedUnderRook = t.ListedUnderRook; t.flashClass != "" {
		s.Config = s.Config.with(config{keyFlashClass: t.flashClass})
	}
	return s
}

// targetSet gathers the targets that the spec, the stored states and the Deployments speak of.
type targetSet map[[2]string]*target

func (s targetSet) get(host, claim string) *target {
	if claim != "" {
		host = ""
	}
	key := [2]string{claim, host}
	if s[key] == nil {
		s[key] = &target{host: host, claim: claim}
	}
	return s[key]
}

func (s *snapshot) observeTargets(ctx context.Context) error {
	set := targetSet{}
	s.byPlace = set
	for _, osd := range s.instances {
		t := s.targetOf(osd)
		t.instances = append(t.instances, osd)
	}
	broken, err := s.addStates(ctx, set)
	if err != nil {
		return err
	}
	if err := s.addNodes(ctx, set); err != nil {
		return err
	}
	if err := s.addClaims(ctx, set); err != nil {
		return err
	}
	for _, key := range slices.SortedFunc(maps.Keys(set), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		t := set[key]
		t.broken = broken[t.recordName()]
		// A stored state outlives its CephCluster, and says nothing of the disks that the next one finds.
		t.changes = append(t.changes, s.Object.Annotations[AnnotationRescan], string(s.Object.UID))
		if store := cmp.Or(s.Spec.Storage.Store.Type, osdpod.Bluestore); store != osdpod.Bluestore {
			t.refusal = "is to have the store " + store + ", and corvid makes only bluestore: remove storage.store.type"
		}
		t.rebuilding = len(t.instances) > 0 &&
			!slices.ContainsFunc(t.instances, func(i *instance) bool { return !i.toRebuild() || !s.purged(i) })
		if s.wipeOthers {
			t.changes = append(t.changes, "wipe")
		}
		s.targets = append(s.targets, t)
	}
	return nil
}

// addStates returns the errors of the ConfigMaps that cannot be read, by name.
func (s *snapshot) addStates(ctx context.Context, set targetSet) (map[string]error, error) {
	records, err := s.Kube.ConfigMaps.List(ctx, s.Namespace, withApp(RecordApp))
	if err != nil {
		return nil, err
	}
	broken := map[string]error{}
	for name, d := range decodeAll(&s.cache.states, records, decodeState) {
		if stored := d.value; d.err != nil {
			broken[name] = d.err
		} else if (&target{host: stored.Host, claim: stored.Claim}).recordName() == name {
			set.get(stored.Host, stored.Claim).state = stored
		}
		for _, found := range d.value.disks() {
			if found.Label != nil && d.value.Claim != "" {
				s.onClaims[found.Label.UUID] = true
			}
		}
	}
	return broken, nil
}

func (s *snapshot) addNodes(ctx context.Context, set targetSet) error {
	nodes, err := s.Kube.Nodes.List(ctx, "", nil)
	if err != nil {
		return err
	}
	fingerprints, err := s.fingerprints(ctx)
	if err != nil {
		return err
	}
	storage, placement := &s.Spec.Storage, placementOf(s.Spec, "prepareosd", cephv1.Placement{})
	fit := newNodeFit(placementOf(s.Spec, "osd", cephv1.Placement{}), placement)
	listed, seen := map[string]cephv1.StorageNode{}, map[string]bool{}
	ignoredEncryption := map[string]bool{}
	for _, entry := range slices.Backward(storage.Nodes) {
		if !storage.UseAllNodes {
			listed[entry.Name] = entry
		} else if asksForEncryption(entry) {
			ignoredEncryption[entry.Name] = true
		}
	}
	for _, node := range nodes {
		host := s.Hostname(node)
		entry, named := listed[host]
		if !named {
			entry, named = listed[node.Name]
		}
		seen[host], seen[node.Name] = true, true
		if named = named || storage.UseAllNodes; !named && set[[2]string{"", host}] == nil {
			continue
		}
		t := set.get(host, "")
		t.node, t.named = node, named
		t.unfit, t.unavailable = fit.check(node, storage.ScheduleAlways)
		if named {
			t.selectOnNode(selectionFor(storage, entry, s.Settings.AllowLoop))
			t.own = ownSettings{Resources: entry.Resources}
		}
		if (ignoredEncryption[host] || ignoredEncryption[node.Name]) && !t.selection.Config.encrypted() {
			t.refusal = "would be plain, since useAllNodes overrides the entry in nodes that asks for encryption: remove one of the two"
		}
		t.changes = []string{
			node.Annotations[AnnotationRescan], fingerprints[devicelist.ConfigMapName(node.Name)].value,
			locate("", host, node.Labels).String(),
		}
	}
	for name, entry := range listed {
		if !seen[name] {
			t := set.get(name, "")
			t.named, t.unavailable, t.own = true, "does not exist", ownSettings{Resources: entry.Resources}
		}
	}
	return nil
}

// selectOnNode adds the class that the node's label gives.
func (t *target) selectOnNode(s selection) {
	const labelNodeClass = "osd.rook.io/device-class"
	t.selection = s
	class := t.node.Labels[labelNodeClass]
	if configured := s.Config[keyClass]; class != "" && configured != "" {
		t.refusal = "has a device class from both the spec's config and the node's label " + labelNodeClass + ": remove one"
	} else if class != "" {
		s.Config[keyClass] = class
	}
}

// fingerprints stands for the disks that discovery sees, by the name of each node's ConfigMap.
func (s *snapshot) fingerprints(ctx context.Context) (map[string]decoding[string], error) {
	if s.Settings.DisableHotplug {
		return nil, nil
	}
	lists, err := s.Kube.DeviceMaps.List(ctx, s.Operator.Namespace, nil)
	return decodeAll(&s.cache.fingerprints, lists, func(cm *corev1.ConfigMap) (string, error) {
		devices, err := devicelist.Decode(cm)
		return devicelist.Fingerprint(devices), err
	}), err
}

// objectName returns a hostname, or its hash if it has characters that a label allows and a name does not.
func objectName(host string) string {
	if strings.ContainsRune(host, '_') || strings.Contains(host, "..") || host != strings.ToLower(host) {
		return naming.HashText(host)
	}
	return host
}
