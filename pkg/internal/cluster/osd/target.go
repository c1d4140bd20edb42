package osd

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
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

	// settled is set once passes may leave the target out, and standing once the gate may.
	settled  *tally
	standing *rollout.Standing
	// identifiers are those under which the snapshot has its disks.
	identifiers     []string
	knownRecordName string
}

// place tells one target from another.
type place struct{ claim, host string }

func placeOf(host, claim string) place {
	if claim != "" {
		return place{claim: claim}
	}
	return place{host: host}
}

func (t *target) place() place { return place{t.claim, t.host} }

func comparePlaces(a, b *target) int {
	return cmp.Or(cmp.Compare(a.claim, b.claim), cmp.Compare(a.host, b.host))
}

func (t *target) String() string {
	if t.claim != "" {
		return "claim " + t.claim
	}
	return "node " + t.host
}

func (at place) recordName() string {
	if at.claim != "" {
		return naming.NameFor("corvid-osd-claim-%s", at.claim)
	}
	return naming.NameFor("corvid-osd-node-%s", objectName(at.host))
}

// recordName is asked of every target whenever a Job runs.
func (t *target) recordName() string {
	if t.knownRecordName == "" {
		t.knownRecordName = t.place().recordName()
	}
	return t.knownRecordName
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

// build makes the target of a place, or returns nil if neither the spec, nor a stored state, nor a Deployment speaks of it.
func (s *snapshot) build(at place) *target {
	t := &target{host: at.host, claim: at.claim}
	s.addInstances(t)
	if stored, found := s.states[t.recordName()]; stored.err != nil {
		t.broken = stored.err
	} else if found && placeOf(stored.value.Host, stored.value.Claim) == at {
		t.state = stored.value
	}
	spokenOf := len(t.instances) > 0 || t.source != nil
	if g := s.claims[t.claim]; g != nil {
		t.selectClaims(g)
		t.refusal = claimRefusal(s.Spec, t.selection.Config)
	} else if t.claim == "" {
		s.addNode(t, spokenOf)
	}
	if !spokenOf && !t.exists() && !t.named {
		return nil
	}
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
	s.correctRooksLayouts(t)
	return t
}

func (s *snapshot) addInstances(t *target) {
	for _, deployment := range s.deployments.Of(t.place()) {
		osd, err := decoded(&s.cache.instances, deployment, readInstance)
		if err != nil {
			s.Log.WithError(err).Debug("Ignoring a Deployment")
			continue
		}
		if osd.uuid == "" { // an old Rook did not record it
			known, _ := s.osdMap.OSD(osd.id)
			osd = new(*osd)
			osd.uuid, s.tangled = known.UUID, true
		}
		t.instances = append(t.instances, osd)
	}
	slices.SortFunc(t.instances, compareIDs)
}

// wishes is what the spec asks of nodes.
type wishes struct {
	fit    nodeFit
	listed map[string]*cephv1.StorageNode
	// ignoredEncryption has the entries that ask for it, and that useAllNodes overrides.
	ignoredEncryption map[string]bool
}

func wishesOf(spec *cephv1.ClusterSpec) wishes {
	w := wishes{
		fit:    newNodeFit(placementOf(spec, "osd", cephv1.Placement{}), placementOf(spec, "prepareosd", cephv1.Placement{})),
		listed: map[string]*cephv1.StorageNode{}, ignoredEncryption: map[string]bool{},
	}
	for i, entry := range slices.Backward(spec.Storage.Nodes) {
		if !spec.Storage.UseAllNodes {
			w.listed[entry.Name] = &spec.Storage.Nodes[i]
		} else if asksForEncryption(entry) {
			w.ignoredEncryption[entry.Name] = true
		}
	}
	return w
}

func (s *snapshot) addNode(t *target, spokenOf bool) {
	storage, nodes := &s.Spec.Storage, s.nodes.Of(t.host)
	if entry := s.wishes.listed[t.host]; entry != nil && len(nodes) == 0 && s.nodeNames.Get(t.host) == nil {
		t.named, t.unavailable, t.own = true, "does not exist", ownSettings{Resources: entry.Resources}
	}
	for _, node := range nodes {
		entry := cmp.Or(s.wishes.listed[t.host], s.wishes.listed[node.Name])
		named := entry != nil || storage.UseAllNodes
		if !named && !spokenOf && t.node == nil {
			continue
		}
		t.node, t.named = node, named
		t.unfit, t.unavailable = s.wishes.fit.check(node, storage.ScheduleAlways)
		if entry = cmp.Or(entry, &cephv1.StorageNode{}); named {
			t.selectOnNode(selectionFor(storage, *entry, s.Settings.AllowLoop))
			t.own = ownSettings{Resources: entry.Resources}
		}
		if ignored := s.wishes.ignoredEncryption; (ignored[t.host] || ignored[node.Name]) && !t.selection.Config.encrypted() {
			t.refusal = "would be plain, since useAllNodes overrides the entry in nodes that asks for encryption: remove one of the two"
		}
		t.changes = []string{node.Annotations[AnnotationRescan], s.fingerprint(node), locate("", t.host, node.Labels).String()}
	}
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

// fingerprint stands for the disks that discovery sees on a node.
func (s *snapshot) fingerprint(node *corev1.Node) string {
	list := s.deviceMaps.Get(devicelist.ConfigMapName(node.Name))
	if list == nil {
		return ""
	}
	// A list that cannot be read counts as an empty one.
	fingerprint, _ := decoded(&s.cache.fingerprints, list, func(cm *corev1.ConfigMap) (string, error) {
		devices, err := devicelist.Decode(cm)
		return devicelist.Fingerprint(devices), err
	})
	return fingerprint
}

// objectName returns a hostname, or its hash if it has characters that a label allows and a name does not.
func objectName(host string) string {
	if strings.ContainsRune(host, '_') || strings.Contains(host, "..") || host != strings.ToLower(host) {
		return naming.HashText(host)
	}
	return host
}
