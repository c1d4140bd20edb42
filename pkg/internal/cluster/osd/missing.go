package osd

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// lookGap keeps an OSD that flaps from having its node inspected without a pause.
const lookGap = time.Minute

// FormerDisk is an OSD's disk as it was last seen, for when it cannot be asked any more. Its JSON form is stored.
type FormerDisk struct {
	Name string `json:"name"`
	// Paths are the other names by which the spec may list it.
	Paths         []string  `json:"paths,omitempty"`
	Model         string    `json:"model,omitempty"`
	Serial        string    `json:"serial,omitempty"`
	PrintedSerial string    `json:"printedSerial,omitempty"`
	Size          uint64    `json:"size"`
	OSD           int       `json:"osd"`
	UUID          string    `json:"uuid"`
	LastSeen      time.Time `json:"lastSeen"`
}

// Explain completes a sentence that starts with the device.
func (f FormerDisk) Explain() string {
	serial := ""
	if f.Serial != "" {
		serial = " (serial " + f.Serial + ")"
	}
	return fmt.Sprintf("is missing%s, and was last seen at %s with osd.%d on it: put it back, or if it has failed, "+
		"run corvid osd replace %[3]d",
		serial, f.LastSeen.UTC().Format(time.RFC3339), f.OSD)
}

func (f FormerDisk) isAmong(disks []disk.Disk) bool {
	return slices.ContainsFunc(disks, func(d disk.Disk) bool {
		holdsData := d.Label != nil && d.Label.UUID == f.UUID && d.Label.Role == disk.RoleData // its database may well have stayed
		return holdsData || f.Serial != "" && d.Serial == f.Serial && d.Size == f.Size
	})
}

// missing returns the former disks that the last inspection did not find.
func (s state) missing() []FormerDisk {
	return slices.DeleteFunc(slices.Clone(s.Former), func(f FormerDisk) bool { return f.isAmong(s.disks()) })
}

// stillMissing leaves out the disks whose OSD has since been removed, replaced, or found on another node.
func (p *provisioner) stillMissing(t *target) []FormerDisk {
	return slices.DeleteFunc(t.missing(), func(f FormerDisk) bool {
		at := p.deployed[f.UUID]
		return p.inCeph != nil && (p.inCeph[f.UUID].UUID == "" || p.inCeph[f.UUID].Destroyed()) || at != nil && at.host != t.host
	})
}

// rememberDisks goes before an inspection, whose report replaces the last one.
func (p *provisioner) rememberDisks(t *target) []FormerDisk {
	former := p.stillMissing(t)
	for _, v := range t.decisions {
		osd := p.deployed[v.uuid]
		if v.Reason != CauseOSD || osd == nil || t.claim != "" {
			continue
		}
		// While its OSD ran, the disk was there.
		seen := t.Seen
		if failed := p.failedAt[v.uuid]; p.inCeph[v.uuid].Up && failed.IsZero() {
			seen = p.now
		} else if failed.After(seen) {
			seen = failed
		}
		d := v.disk
		if d.LV != nil && len(d.LV.On) == 1 { // what gets pulled is the disk under the volume
			if whole, found := findDisk(t.disks(), d.LV.On[0]); found {
				d = whole
			}
		}
		former = append(former, FormerDisk{
			Name: d.Name, Paths: d.Paths(), Model: d.Model, Serial: d.Serial, PrintedSerial: d.PrintedSerial, Size: d.Size,
			OSD: osd.id, UUID: v.uuid,
			LastSeen: seen.UTC().Truncate(time.Second),
		})
	}
	return former
}

// lookForFailedDisks has a node inspected once after the pod of one of its OSDs has begun to fail, since the disk may have
// gone, and once after an OSD whose disk was missing is ready again.
func (m *mover) lookForFailedDisks() {
	m.failedAt = map[string]time.Time{}
	for _, osd := range instancesOf(m.open()) {
		var pod *corev1.Pod
		for _, candidate := range m.podsOf(osd) {
			if candidate.DeletionTimestamp == nil {
				pod = candidate
			}
		}
		if pod == nil || osd.claim != "" || !m.active(osd) {
			continue
		}
		ready, _ := sliceutil.Find(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.PodReady })
		since, runs, fails := ready.LastTransitionTime.Time, ready.Status == corev1.ConditionTrue, false
		if trouble, found := kube.PodTrouble(pod); found && !runs && !trouble.Unschedulable() && !trouble.ImagePull() {
			m.failedAt[osd.uuid], fails = since, true
		}
		t, missing := m.targetOf(osd), m.whyMissing(osd) != ""
		if due := fails && !missing || runs && missing && m.inCeph[osd.uuid].Up; !due || !since.After(t.Seen) || since.After(m.now) {
			continue
		}
		if wait := t.Seen.Add(lookGap).Sub(m.now); wait > 0 {
			m.retry = pass.Sooner(m.retry, wait)
		} else if since.After(t.lookAfter) {
			t.lookAfter = since
		}
	}
}

// whyMissing names the disk of an OSD that its node no longer has, or returns "".
func (p *provisioner) whyMissing(osd *instance) string {
	t := p.targetOf(osd)
	if f, gone := sliceutil.Find(t.missing(), func(f FormerDisk) bool { return f.UUID == osd.uuid }); gone {
		return t.sentence(Outcome{Device: f.Name, Message: f.Explain()})
	}
	return ""
}
