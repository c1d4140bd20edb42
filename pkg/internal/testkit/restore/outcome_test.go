package restore_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osdremoval"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const (
	// stopped is how long a message has to stand before corvid counts as having stopped.
	stopped = 50 * time.Second
	// patience allows for a new mon's deadline and the back-off after it.
	patience = 10 * time.Minute
)

// settle reports whether the cluster converges. If not, status has to name an object that was put back.
func (t *trial) settle() bool {
	var last string
	start, since, calm := time.Now(), time.Now(), 0
	for !t.T.Failed() {
		revision := t.Revision()
		t.Sleep(2 * time.Second)
		fault, said := t.fault()
		if calm++; fault != "" || t.Revision() != revision {
			calm = 0
		}
		if fault != last {
			last, since = fault, time.Now()
		}
		if fault != "" && time.Since(since)%(20*time.Second) == 18*time.Second {
			t.restartRefusedOSDs()
			t.restartRemovedMons()
		}
		switch {
		case calm > 0:
			return true
		case time.Since(since) >= stopped && t.names(said):
			t.T.Logf("corvid has stopped: %s", said)
			return false
		case time.Since(start) >= patience:
			t.T.Errorf("corvid neither converges nor names an object that was put back: %s", fault)
		}
	}
	return false
}

// restartRefusedOSDs stands in for ceph-osd, which exits if the mons refuse its key. A simulated one would wait for ever.
func (t *trial) restartRefusedOSDs() {
	for _, pod := range sim.Must(t.Kube.Pods.ListLive(t.Ctx, t.Namespace, labels.Set{kube.LabelApp: kinds.OSD.App()})) {
		refused := false
		t.Ceph().Read(func(s *cephtest.State) {
			d := s.Daemons["osd."+pod.Labels["ceph-osd-id"]]
			refused = d != nil && d.GID == 0
		})
		if refused {
			sim.Must(pod, t.Kube.Pods.Delete(t.Ctx, pod))
		}
	}
}

// restartRemovedMons stands in for ceph-mon, which exits when it is removed from the monmap. A simulated one's pod runs on.
func (t *trial) restartRemovedMons() {
	for _, pod := range sim.Must(t.Kube.Pods.ListLive(t.Ctx, t.Namespace, labels.Set{kube.LabelApp: kinds.Mon.App()})) {
		id, removed := pod.Labels["mon"], false
		t.Ceph().Read(func(s *cephtest.State) { removed = s.HasQuorum() && s.Member(id) == nil && s.Daemons["mon."+id] == nil })
		if removed && daemon.MainRuns(pod) {
			sim.Must(pod, t.Kube.Pods.Delete(t.Ctx, pod))
		}
	}
}

func wordsOf(message string) []string {
	words := strings.FieldsFunc(message, func(r rune) bool { return strings.ContainsRune(" ,;:()/", r) })
	for i, word := range words {
		words[i] = strings.TrimSuffix(word, ".")
	}
	return words
}

// anyReason is for warns.
const anyReason pass.Reason = ""

// warns reports whether a warning with the reason has the name as a whole word.
func (t *trial) warns(reason pass.Reason, name string) bool {
	return slices.ContainsFunc(t.Object().Status.Warnings, func(w cephv1.Warning) bool {
		return (reason == anyReason || w.Reason == string(reason)) && slices.Contains(wordsOf(w.Message), name)
	})
}

// names reports whether a message of status leads the admin to an object that was put back.
func (t *trial) names(message string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	// A rotation waits for the rollout, whose condition has the cause.
	if held, found := t.Reason(rollout.ReasonNotSafeToStop); found && strings.HasPrefix(message, "Rotating the keys") {
		message = held
	}
	// A gateway cannot start before its store is set up, whose status has the cause.
	if strings.Contains(message, "rgw."+storeName+" is left as it is") {
		message = t.storeSays()
	}
	// A wait gives no cause, though it points to a Deployment's log.
	if strings.Contains(message, "if that lasts") {
		return false
	}
	words := wordsOf(message)
	// An OSD whose intent was lost holds a rollout. A warning gives the way on.
	if strings.Contains(message, "bring back or replace") && t.warns(osd.ReasonUnfinished, words[len(words)-1]) {
		return true
	}
	return slices.ContainsFunc(t.restored, func(saved sim.Saved) bool {
		if saved.Resource() == "cephclusters" {
			return strings.Contains(message, "spec.")
		}
		return slices.ContainsFunc(words, func(word string) bool {
			itsPod := saved.Resource() == "deployments" && strings.HasPrefix(word, saved.Name()+"-")
			itsNotes := strings.HasPrefix(saved.Name(), "corvid-") && word == words[0] && strings.HasSuffix(saved.Name(), "-"+word)
			return itsPod || itsNotes || word == saved.Name()
		})
	})
}

// fault is empty once everything is as the live resources ask. If status knows of the fault, said is what it says.
func (t *trial) fault() (fault, said string) {
	object := t.Object()
	status := object.Status
	if status.ObservedGeneration != object.Generation || status.Phase != cephv1.PhaseReady || status.Message != "The cluster is ready" {
		return "status says: " + status.Message, status.Message
	}
	for _, condition := range status.Conditions {
		if condition.Type == osdremoval.Condition && condition.Status != corev1.ConditionTrue {
			return "status says: " + condition.Message, condition.Message
		}
	}
	if fault := t.cephFault(object.Spec); fault != "" {
		return fault, ""
	}
	for _, said := range []string{
		unready(t, kinds.BlockPools.In(t.Kube), poolName, func(p *cephv1.CephBlockPool) []cephv1.Condition { return p.Status.Conditions }),
		unready(t, kinds.Filesystems.In(t.Kube), filesystemName,
			func(f *cephv1.CephFilesystem) []cephv1.Condition { return f.Status.Conditions }),
		t.storeSays(),
		unready(t, kinds.CephClients.In(t.Kube), clientName, func(c *cephv1.CephClient) []cephv1.Condition { return c.Status.Conditions }),
	} {
		if said != "" {
			return "a resource says: " + said, said
		}
	}
	return t.objectFault(), ""
}

func (t *trial) storeSays() string {
	return unready(t, kinds.ObjectStores.In(t.Kube), storeName,
		func(s *cephv1.CephObjectStore) []cephv1.Condition { return s.Status.Conditions })
}

func unready[T kube.Object](t *trial, resource *kube.Resource[T], name string, conditions func(T) []cephv1.Condition) string {
	var none T
	obj := lookUp(t, resource, name)
	if obj == none {
		return ""
	}
	switch ready := cephv1.FindCondition(conditions(obj), cephv1.ConditionReady); {
	case ready == nil || ready.ObservedGeneration != obj.GetGeneration():
		return "nothing yet"
	case ready.Status != corev1.ConditionTrue || obj.GetDeletionTimestamp() != nil:
		return fmt.Sprintf("%s: %s: %s", name, ready.Reason, ready.Message)
	}
	return ""
}

func (t *trial) cephFault(spec cephv1.ClusterSpec) (fault string) {
	due := map[string]pass.Reason{}
	t.Ceph().Read(func(s *cephtest.State) {
		if len(s.Quorum) != spec.Mon.Count || len(s.MonMap.Members) != spec.Mon.Count {
			fault = fmt.Sprintf("mons %v are in quorum, of %d in the monmap and %d wanted", s.Quorum, len(s.MonMap.Members), spec.Mon.Count)
		}
		for id, entry := range s.OSDMap.OSDs {
			switch name := fmt.Sprint("osd.", id); {
			case entry.Up && !entry.In:
				due[name] = osdremoval.ReasonOut
			case !entry.Up && entry.UpFrom == 0:
				due[name] = osd.ReasonUnfinished
			case !entry.Up:
				fault = name + " is down"
			}
		}
	})
	for _, name := range slices.Sorted(maps.Keys(due)) {
		if !t.warns(due[name], name) {
			return fmt.Sprintf("no warning %s names %s", due[name], name)
		}
	}
	return fault
}

// objectFault looks at what daemons and clients need when they next start.
func (t *trial) objectFault() string {
	endpoints, err := identity.LoadEndpoints(t.Ctx, t.Kube, t.Namespace)
	if monmap := slices.Sorted(slices.Values(t.monmap())); err != nil || !slices.Equal(endpoints.IDs(), monmap) {
		return fmt.Sprintf("the endpoints list %v, and the monmap %v (%v)", endpoints.IDs(), monmap, err)
	}
	needed := map[string]int{identity.SecretName: 2, identity.MonsKeyringName: 2, identity.AdminKeyringName: 1, "rook-csi-rbd-node": 1}
	if lookUp(t, kinds.CephClients.In(t.Kube), clientName) != nil {
		needed["rook-ceph-client-"+clientName] = 1
	}
	for _, deployment := range sim.Must(t.Kube.Deployments.ListLive(t.Ctx, t.Namespace, labels.Set{})) {
		// A trial has at most one resource of each kind.
		entry, _ := kinds.DaemonOfApp(deployment.Labels[kube.LabelApp])
		orphan := entry.RunsFor != nil && len(sim.Must(kinds.Named(entry.RunsFor.Kind).In(t.Kube).ListLive(t.Ctx, t.Namespace, nil))) == 0
		if named := t.warns(cluster.ReasonDaemonOrphaned, deployment.Name); named != orphan {
			return fmt.Sprintf("Deployment %s is without its resource: %t; a warning says so: %t", deployment.Name, orphan, named)
		}
		if deployment.Labels["mon"] == "" && !orphan {
			needed[deployment.Name+"-keyring"] = 1
		}
	}
	for name, keys := range needed {
		if t.workingKeys(lookUp(t, t.Kube.Secrets, name)) >= keys {
			continue
		}
		if !t.warns(anyReason, name) && !t.warns(anyReason, strings.TrimSuffix(name, "-keyring")) {
			return "Secret " + name + " lacks a working key"
		}
	}
	return ""
}
