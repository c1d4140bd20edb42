package osd

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
)

// RecordApp is the app label of the ConfigMaps that describe the disks of a node or of an OSD on claims.
const RecordApp = "corvid-osd-disks"

const (
	recordKey   = "record"
	outcomesKey = "outcomes"
)

// record is what the operator stores about one target. Its JSON form is stored.
type record struct {
	// Exactly one of Host and Claim is set.
	Host  string `json:"host,omitempty"`
	Claim string `json:"claim,omitempty"`
	// Inspected is the hash of the inputs for which an attempt last ran to its end.
	Inspected string `json:"inspected,omitempty"`
	// Inputs and Job are the hashes that the latest attempt began with.
	Inputs string `json:"inputs,omitempty"`
	Job    string `json:"job,omitempty"`
	// Began is when the latest attempt began, and Seen when the last one did that ran to its end.
	Began time.Time `json:"began,omitzero"`
	Seen  time.Time `json:"seen,omitzero"`
	// Deadline is when the open attempt's Job must have carried out its orders.
	Deadline time.Time `json:"deadline,omitzero"`
	// Setbacks counts the attempts in a row that left something to try again, at Retry.
	Setbacks int       `json:"setbacks,omitempty"`
	Retry    time.Time `json:"retry,omitzero"`
	// Failure says why the last attempt did not run to its end.
	Failure string   `json:"failure,omitempty"`
	Intents []intent `json:"intents,omitempty"`
	// Made has the UUIDs of the OSDs that were finished here. It takes over from an intent as the proof
	// that an OSD is this node's to run, even if the spec no longer selects its disk.
	Made []string `json:"made,omitempty"`
	// Former has the OSDs' disks while they are being looked for, and afterwards those that were not found.
	Former []FormerDisk `json:"former,omitempty"`
	// ListedUnderRook has the devices that the spec listed when corvid first looked at a node of Rook's cluster.
	ListedUnderRook []string `json:"listedUnderRook,omitempty"`
}

// intent is an OSD in the making. It is stored before Ceph or the disk hears of the UUID, and dropped
// when the OSD has its Deployment. An old copy of the record can bring it back, so it counts only until the OSD has run.
type intent struct {
	UUID   string `json:"uuid"`
	Disk   string `json:"disk"`
	Size   uint64 `json:"size"`
	Serial string `json:"serial,omitempty"`
	// Replaces is the UUID of the destroyed OSD whose database's room it takes. Ceph forgets that OSD when the id is given out.
	Replaces string `json:"replaces,omitempty"`
}

func intentFor(uuid string, d disk.Disk) intent {
	return intent{UUID: uuid, Disk: d.Name, Size: d.Size, Serial: d.Serial}
}

func (i intent) isFor(d disk.Disk) bool {
	return i.Disk == d.Name && i.Size == d.Size && i.Serial == d.Serial
}

// state is the decoded ConfigMap of one target. Passes share it, so it is replaced and never changed.
type state struct {
	record
	// attempt is the token of the open attempt, if there is one.
	attempt  string
	ordered  bool
	report   *osdjob.Report
	outcomes []Outcome
	source   *corev1.ConfigMap
}

func decodeState(cm *corev1.ConfigMap) (state, error) {
	s := state{attempt: cm.Data[osdjob.AttemptKey], source: cm}
	_, s.ordered = cm.Data[osdjob.OrdersKey]
	stored, err := osdjob.Get[record](cm, recordKey)
	if err != nil {
		return s, err
	}
	s.record = *cmp.Or(stored, new(record))
	outcomes, err := osdjob.Get[[]Outcome](cm, outcomesKey)
	if err != nil {
		return s, err
	}
	s.outcomes = *cmp.Or(outcomes, new([]Outcome))
	s.report, err = osdjob.Get[osdjob.Report](cm, osdjob.ReportKey)
	return s, err
}

// reported tells whether the open attempt's Job has been heard from.
func (s state) reported() bool {
	return s.attempt != "" && s.report != nil && s.report.Attempt == s.attempt
}

func (s state) disks() []disk.Disk {
	if s.report == nil {
		return nil
	}
	return s.report.Disks
}

// save stores a target's next state, unless the Job or anyone else has written since it was read.
// The report is the Job's, and is kept as it is.
func (p *preparer) save(ctx context.Context, t *target, next state, orders *osdjob.Orders) error {
	cm := &corev1.ConfigMap{ObjectMeta: p.Meta(t.recordName())}
	cm.Labels = map[string]string{kube.LabelApp: RecordApp, kube.LabelCluster: p.Namespace, kube.LabelRecord: "true"}
	write := p.Kube.ConfigMaps.Create
	if t.source != nil {
		cm, write = t.source.DeepCopy(), p.Kube.ConfigMaps.Update
	}
	if err := encodeState(cm, next); err != nil {
		return err
	}
	switch {
	case orders != nil:
		write = func(ctx context.Context, cm *corev1.ConfigMap) (*corev1.ConfigMap, error) {
			return p.formats.Order(ctx, cm, t.node, *orders)
		}
	case next.attempt != "" && next.attempt != t.attempt:
		if err := p.addJobInputs(ctx, t, cm); err != nil {
			return err
		}
	case t.source != nil && maps.Equal(cm.Data, t.source.Data):
		return nil
	}
	written, err := write(ctx, cm)
	if err != nil {
		return err
	}
	t.state, err = decodeState(written)
	return err
}

// addJobInputs adds what the Job of a new attempt needs.
func (p *preparer) addJobInputs(ctx context.Context, t *target, cm *corev1.ConfigMap) error {
	if t.nameJob(cm); t.node == nil {
		return nil
	}
	volumes, err := p.formats.VolumesOn(ctx, t.node)
	if err != nil {
		return err
	}
	return osdjob.Put(cm, osdjob.VolumesKey, volumes)
}

func encodeState(cm *corev1.ConfigMap, s state) error {
	if err := osdjob.Put(cm, recordKey, s.record); err != nil {
		return err
	}
	if cm.Data[osdjob.AttemptKey] != s.attempt {
		delete(cm.Data, osdjob.OrdersKey)
		delete(cm.Data, osdjob.VolumesKey)
	}
	cm.Data[osdjob.AttemptKey] = s.attempt
	return osdjob.Put(cm, outcomesKey, s.outcomes)
}

// Inventory is what is known of the disks of one node, or of one OSD on claims.
type Inventory struct {
	// Host is the node's hostname label. It is empty if Claim is set.
	Host  string
	Claim string
	// Disks are all the devices that were found, and Outcomes cover those that the spec selects.
	Disks    []disk.Disk
	Outcomes []Outcome
	// Undecided means that Disks are newer than Outcomes, so that a disk with no outcome may be selected all the same.
	Undecided bool
	// Missing are the disks of OSDs that were here, and are no more.
	Missing []FormerDisk
	// Failure says why the last prepare Job did not finish.
	Failure string
}

// ReadInventory decodes a ConfigMap that has the app label RecordApp.
func ReadInventory(cm *corev1.ConfigMap) (Inventory, error) {
	s, err := decodeState(cm)
	return Inventory{
		Host: s.Host, Claim: s.Claim, Disks: s.disks(), Outcomes: s.outcomes, Undecided: s.reported(),
		Missing: s.missing(), Failure: s.Failure,
	}, err
}

// ClaimOf names the claim on which the data of an OSD was last seen, or returns "".
func (o *Orchestrator) ClaimOf(ctx context.Context, c *pass.Cluster, uuid string) (string, error) {
	records, err := c.Kube.ConfigMaps.List(ctx, c.Namespace, withApp(RecordApp))
	holdsIt := func(d disk.Disk) bool { return d.Label != nil && d.Label.UUID == uuid && d.Label.Role == disk.RoleData }
	for _, record := range records {
		// Sync reports a record that cannot be read, and here it only means that claims are kept.
		if s, err := decodeState(record); err == nil && s.Claim != "" && slices.ContainsFunc(s.disks(), holdsIt) {
			return s.Claim, nil
		}
	}
	return "", err
}
