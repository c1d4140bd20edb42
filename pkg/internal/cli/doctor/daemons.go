package doctor

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cli/inspect"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/drain"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/nodedaemon"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// patience is how long a start or a wait may last before it is a warning.
const patience = 5 * time.Minute

func (f *facts) inMaintenance(node string) bool {
	return node != "" && f.cluster.Annotations[drain.MaintenanceAnnotation] == node
}

func nodesLost(f *facts) (found []Finding) {
	for _, daemons := range f.takeByNode(func(d absentDaemon) bool {
		node := f.nodes[d.node]
		return f.nodes != nil && d.node != "" && !f.inMaintenance(d.node) && (node == nil || !kube.NodeReady(node))
	}) {
		name := daemons[0].node
		finding := Finding{
			Severity: Warning, Reason: "NodeDeleted", Cause: fmt.Sprintf("Node %s no longer exists, and it had %s.", name, names(daemons)),
			Next:    []Step{{Do: "Join the machine to Kubernetes again, under the same hostname and with its disks."}},
			repeats: []pass.Reason{nodedaemon.ReasonNotRunning, osd.ReasonNotSelected},
		}
		if node := f.nodes[name]; node != nil {
			ready, _ := sliceutil.Find(node.Status.Conditions, func(c corev1.NodeCondition) bool { return c.Type == corev1.NodeReady })
			finding.Reason = "NodeDown"
			finding.Cause = fmt.Sprintf("Node %s has been down for %s, and with it %s.", name, f.since(ready.LastTransitionTime.Time),
				names(daemons))
			finding.Details = []string{"Kubernetes says: " + cmp.Or(ready.Message, "NotReady")}
			finding.Next = []Step{{
				"Bring the node back: check its power, its network and its kubelet. Its daemons then return by themselves.",
				commandLine("kubectl", "describe", "node", name),
			}}
		}
		finding.Next = append(finding.Next, f.giveUp(osdsAmong(daemons), "If the node is gone for good")...)
		found = append(found, f.without(daemons, finding))
	}
	return found
}

// nodesHeld finds the daemons that wait for a node which an admin has taken away.
func nodesHeld(f *facts) (found []Finding) {
	for _, daemons := range f.takeByNode(func(d absentDaemon) bool {
		node := f.nodes[d.node]
		return f.inMaintenance(d.node) || node != nil && node.Spec.Unschedulable && (d.Pod == nil || d.Pod.Spec.NodeName == "")
	}) {
		name := daemons[0].node
		finding := Finding{
			Severity: Warning, Reason: "NodeCordoned", Cause: fmt.Sprintf("Node %s is cordoned, so %s cannot start.", name, names(daemons)),
			Next:         []Step{{"When the work on it is done:", commandLine("kubectl", "uncordon", name)}},
			HealthChecks: []string{"OSD_FLAGS"}, repeats: []pass.Reason{drain.ReasonDraining, osd.ReasonNotSelected},
		}
		if f.inMaintenance(name) {
			finding.Reason, finding.Cause = "NodeInMaintenance",
				fmt.Sprintf("Node %s is in maintenance, and with it %s.", name, names(daemons))
			finding.Next[0].Command = f.corvid("maintenance", "leave", name)
		}
		found = append(found, f.without(daemons, finding))
	}
	return found
}

// noDisk is how the agent says that it has not found one of an OSD's devices. Pods of earlier releases say it too.
const noDisk = "no disk holds the"

func disksMissing(f *facts) (found []Finding) {
	for _, d := range f.take(func(d absentDaemon) bool { return d.Kind == kinds.OSD && strings.Contains(d.Message, noDisk) }) {
		id, _ := osdID(d.Name)
		finding := Finding{
			Severity: Warning, Reason: "DiskMissing",
			Cause: fmt.Sprintf("The disk of %s is missing from node %s. It was %s.", d.Name, d.node,
				cmp.Or(f.diskOf(id), osdpod.Env(d.Deployment, osdpod.EnvData))),
			Next: append([]Step{{
				"Look for the disk in the node's kernel log, and attach it again. Then, to start the OSD at once:",
				f.kubectl("delete", "pod", d.Pod.Name),
			}}, f.giveUp([]int{id}, "If the disk is dead")...),
		}
		if !strings.Contains(d.Message, fmt.Sprintf("%s %q", noDisk, disk.RoleData)) {
			finding.Cause = fmt.Sprintf("A disk that %s needs is missing from node %s.", d.Name, d.node)
			finding.Details = []string{d.Message}
		}
		found = append(found, f.without([]absentDaemon{d}, finding))
	}
	return found
}

func daemonsStopped(f *facts) (found []Finding) {
	for _, d := range f.take(func(d absentDaemon) bool { return d.State == "Debugging" || d.State == "Stopped" }) {
		finding := Finding{
			Severity: Warning, Reason: "DaemonStopped", Cause: f.located(d.Name) + " is stopped: its Deployment is scaled to 0.",
			Next: []Step{{"Start it:", f.kubectl("scale", "deployment", d.Deployment.Name, "--replicas=1")}},
		}
		if d.State == "Debugging" {
			finding.Cause = f.located(d.Name) + " is stopped by corvid debug."
			finding.Next = []Step{{"When the work on it is done:", f.corvid("debug", "stop", d.Name)}}
		} else if kube.Paused(d.Deployment) {
			finding.Cause = f.located(d.Name) + " is stopped: its Deployment is scaled to 0, and has the label " + kube.LabelPaused + "."
			finding.Next = []Step{{"Hand it back to the operator:",
				f.kubectl("label", "deployment", d.Deployment.Name, kube.LabelPaused+"-")}}
		}
		found = append(found, f.without([]absentDaemon{d}, finding))
	}
	return found
}

// outOfMemory reports a daemon that the kernel has killed for its limit, and that has not served since.
func outOfMemory(d absentDaemon) bool {
	if d.Ready || d.Pod == nil {
		return false
	}
	status := kinds.MainStatus(d.Pod)
	ended := cmp.Or(status.State.Terminated, status.LastTerminationState.Terminated)
	return ended != nil && ended.Reason == "OOMKilled"
}

func daemonsFailing(f *facts) (found []Finding) {
	for _, d := range f.take(func(d absentDaemon) bool { return outOfMemory(d) || d.Message != "" && d.State != "NotReady" }) {
		finding := Finding{Severity: Warning, Reason: "DaemonFailing", Cause: f.located(d.Name) + " does not run: " + d.Message + "."}
		if outOfMemory(d) {
			field := "resources of the resource that it serves"
			if kinds.Daemons[d.Kind.RestartOrder()].RunsFor == nil {
				field = "spec.resources." + string(d.Kind) + " of the CephCluster"
			}
			finding.Reason, finding.Cause = "OutOfMemory", f.located(d.Name)+" is being killed for lack of memory."
			finding.Next = []Step{{Do: "Raise its memory limit in " + field + ", or free memory on its node."}}
		} else if d.Pod != nil && d.Pod.Spec.NodeName != "" && d.Restarts > 0 {
			finding.Next = []Step{{"Read why it last ended:",
				f.kubectl("logs", d.Pod.Name, "-c", kinds.MainContainer(d.Pod).Name, "--previous")}}
			finding.Next = append(finding.Next, f.giveUp(osdsAmong([]absentDaemon{d}), "If that shows a failing disk")...)
		}
		found = append(found, f.without([]absentDaemon{d}, finding))
	}
	return found
}

// startedAt is when a daemon's process last started, or else when its pod was made.
func startedAt(d inspect.DaemonState) time.Time {
	if d.Pod == nil {
		return d.Deployment.CreationTimestamp.Time
	}
	if running := kinds.MainStatus(d.Pod).State.Running; running != nil {
		return running.StartedAt.Time
	}
	return d.Pod.CreationTimestamp.Time
}

// daemonsSilent finds the daemons that Kubernetes sees running, and that Ceph has lost touch with.
func daemonsSilent(f *facts) (found []Finding) {
	for _, d := range f.take(func(d absentDaemon) bool {
		return (d.Ready || d.State == "NotReady") && f.missedByCeph(d.DaemonState) && f.now.Sub(startedAt(d.DaemonState)) > time.Minute
	}) {
		found = append(found, f.without([]absentDaemon{d}, Finding{
			Severity: Warning, Reason: "DaemonSilent",
			Cause: f.located(d.Name) + " runs, but does not answer the other daemons: it hangs, or its node is cut off or has just died.",
			Next: []Step{
				{"See what it last did:", f.kubectl("logs", d.Pod.Name, "--tail=50")},
				{"If the node and its network are sound, restart it:", f.kubectl("delete", "pod", d.Pod.Name)},
			},
		}))
	}
	return found
}

func daemonsStarting(f *facts) (found []Finding) {
	for _, d := range f.take(func(d absentDaemon) bool { return d.Pod != nil && f.now.Sub(startedAt(d.DaemonState)) > patience }) {
		found = append(found, f.without([]absentDaemon{d}, Finding{
			Severity: Warning, Reason: "DaemonNotReady", Cause: fmt.Sprintf("%s is not ready (%s).", f.located(d.Name), d.State),
			Next: []Step{{"See its pod's Events:", f.kubectl("describe", "pod", d.Pod.Name)}},
		}))
	}
	if starting := f.take(func(absentDaemon) bool { return true }); len(starting) > 0 {
		found = append(found, f.without(starting, Finding{
			Severity: Note, Reason: "DaemonsStarting", Cause: "Still starting: " + names(starting) + ".",
			Next: []Step{{"Follow the start:", f.corvid("wait")}},
		}))
	}
	return found
}

func noQuorum(f *facts) []Finding {
	_, cutOff := f.Ceph.Details[operatorCutOff]
	switch working, all := f.mons(); {
	case f.quorumLost():
		next := []Step{{Do: "Bring the missing mons back if you can, since nothing is lost that way."}}
		if survivor, is := sliceutil.Find(f.Daemons, func(d inspect.DaemonState) bool { return d.Kind == kinds.Mon && d.Ready }); is {
			next = append(next, Step{
				"If they are gone for good, power their nodes off, and go on with a mon that was in quorum to the end:",
				f.corvid("recover", "quorum", strings.TrimPrefix(survivor.Name, "mon.")),
			})
		}
		return []Finding{{
			Severity: Critical, Reason: string(mon.ReasonNoQuorum),
			Cause:  fmt.Sprintf("The mons have no quorum: %d of %d run.", working, all),
			Effect: "All I/O stops, and Ceph cannot be asked about anything else. The data is safe.", Next: next,
			repeats: []pass.Reason{mon.ReasonNoQuorum, pass.ReasonWaitingForCeph},
		}}
	case f.cephFailure != nil && cutOff:
		return []Finding{{
			Severity: Critical, Reason: "CephUnreachable", Cause: "Ceph answers neither the operator nor this command.",
			Effect: "Clients are probably stopped too.", Details: []string{session.Explain(f.cephFailure)},
			Next: []Step{{"Check the network between the mons, their clocks and their logs:",
				f.kubectl("logs", "-l", "app="+kinds.Mon.App())}},
		}}
	case f.cephFailure != nil:
		f.Unread = append(f.Unread, "Ceph itself, whose health is given as the operator last saw it: "+session.Explain(f.cephFailure))
	}
	return nil
}

func operatorAway(f *facts) []Finding {
	finding := Finding{
		Severity: Warning, Reason: "OperatorDown", Cause: sentence(f.Operator.Message),
		Effect: "Clients are served. No mon is replaced, no edit is applied, and the statuses are out of date and left out here.",
	}
	switch {
	case f.Operator.State == session.OperatorDown:
		if cause, command, has := strings.Cut(f.Operator.Message, "; run: "); has {
			finding.Cause, finding.Next = sentence(cause), []Step{{"Start it:", command}}
		}
	case f.Paused:
		finding.Reason, finding.Cause = "Paused", "The CephCluster is paused by the label "+kube.LabelPaused+"."
		finding.Next = []Step{{"Hand it back to the operator:", f.kubectl("label", "cephcluster", f.Name, kube.LabelPaused+"-")}}
	default:
		return nil
	}
	return []Finding{finding}
}
