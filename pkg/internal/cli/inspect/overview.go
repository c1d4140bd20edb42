package inspect

import (
	"cmp"
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/takeover"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// Overview is what status prints. All but Usage comes from Kubernetes, and needs neither Ceph nor the operator.
type Overview struct {
	Namespace string       `json:"namespace"`
	Name      string       `json:"name"`
	Phase     cephv1.Phase `json:"phase"`
	Message   string       `json:"message,omitempty"`
	// Current is false while the operator has not reported on the latest spec.
	Current  bool                  `json:"current"`
	Paused   bool                  `json:"paused,omitempty"`
	Operator session.OperatorState `json:"operator"`
	Version  cephv1.ClusterVersion `json:"version,omitzero"`
	Ceph     cephv1.CephStatus     `json:"ceph,omitzero"`
	Disks    cephv1.DisksStatus    `json:"disks,omitzero"`
	Rollout  cephv1.RolloutStatus  `json:"rollout,omitzero"`
	Daemons  []DaemonState         `json:"daemons"`
	Waiting  []wait                `json:"waiting"`
	Warnings []cephv1.Warning      `json:"warnings,omitempty"`
	Usage    *Usage                `json:"usage,omitempty"`
	// Unread names what could not be read, and why.
	Unread []string `json:"unread,omitempty"`
}

type DaemonState struct {
	Name  string      `json:"name"`
	Kind  daemon.Kind `json:"kind"`
	Node  string      `json:"node,omitempty"`
	Ready bool        `json:"ready"`
	// State is Running, Starting, NotReady, Terminating, Stopped, Debugging, NoPod, or Kubernetes' reason for a failure.
	State    string `json:"state"`
	Restarts int32  `json:"restarts"`
	Message  string `json:"message,omitempty"`

	Deployment *appsv1.Deployment `json:"-"`
	// Pod is nil if there is none.
	Pod *corev1.Pod `json:"-"`
}

// wait is a component or a storage resource that is not settled.
type wait struct {
	Component string `json:"component"`
	Reason    string `json:"reason"`
	Message   string `json:"message"`
}

// ReadOverview asks Kubernetes alone, and leaves Usage out.
func ReadOverview(ctx context.Context, s *session.Session) Overview {
	status := s.Cluster.Status
	o := Overview{
		Namespace: s.Namespace, Name: s.Cluster.Name, Phase: status.Phase, Message: status.Message,
		Current: status.ObservedGeneration == s.Cluster.Generation, Paused: kube.Paused(s.Cluster), Operator: s.OperatorState(ctx),
		Version: status.Version, Ceph: status.Ceph, Disks: status.Storage.Disks, Rollout: status.Rollout,
		Daemons: []DaemonState{}, Waiting: waitsOf(status.Conditions), Warnings: status.Warnings,
	}
	unread := func(err error) {
		if err != nil {
			o.Unread = append(o.Unread, session.OneLine(session.Explain(err)))
		}
	}
	unread(addRook(ctx, s, &o))
	unread(addDaemons(ctx, s, &o))
	for _, kind := range kinds.Storage() {
		unread(addStorage(ctx, s, &o, kind))
	}
	return o
}

// summaryConditions repeat what the components' own conditions say.
var summaryConditions = []cephv1.ConditionType{
	cephv1.ConditionReady, cephv1.ConditionProgressing, cephv1.ConditionConnecting, cephv1.ConditionConnected, cephv1.ConditionFailure,
	cephv1.ConditionUpdating, cephv1.ConditionUpgrading, cephv1.ConditionDeleting, cephv1.ConditionDeletionIsBlocked,
}

// Unsettled reports whether a condition tells of something that one component waits for.
func Unsettled(c cephv1.Condition) bool {
	holds := c.Status == corev1.ConditionTrue
	return !holds && !slices.Contains(summaryConditions, c.Type) || holds && c.Type == cephv1.ConditionDeletionIsBlocked
}

func waitsOf(conditions []cephv1.Condition) []wait {
	waits := []wait{}
	for _, c := range conditions {
		if Unsettled(c) {
			waits = append(waits, wait{Component: string(c.Type), Reason: c.Reason, Message: c.Message})
		}
	}
	return waits
}

// addRook says what status cannot, since corvid writes none while Rook runs. Not every user may look in all namespaces.
func addRook(ctx context.Context, s *session.Session, o *Overview) error {
	operators, err := takeover.RookOperators(ctx, s.Kube, s.Namespace)
	if len(operators) > 0 {
		o.Waiting = slices.Insert(o.Waiting, 0,
			wait{"Takeover", string(takeover.ReasonRookIsRunning), operators[0].WhyCorvidWaits(s.Namespace)})
	}
	if apierrors.IsForbidden(err) {
		return nil
	}
	return err
}

func addDaemons(ctx context.Context, s *session.Session, o *Overview) error {
	daemons, err := s.ListDaemons(ctx)
	if err != nil {
		return err
	}
	pods, err := s.Kube.Pods.ListLive(ctx, s.Namespace, labels.Set{kube.LabelCluster: s.Namespace})
	if err != nil {
		return err
	}
	// The index spares comparing every pod to every Deployment.
	index := map[[2]string][]*corev1.Pod{}
	key := func(of map[string]string) [2]string { return [2]string{of[kube.LabelApp], of[daemon.LabelID]} }
	for _, pod := range pods {
		index[key(pod.Labels)] = append(index[key(pod.Labels)], pod)
	}
	for _, d := range daemons {
		selector := labels.SelectorFromSet(d.Spec.Selector.MatchLabels)
		own := slices.DeleteFunc(slices.Clone(index[key(d.Spec.Template.Labels)]), func(pod *corev1.Pod) bool {
			return !selector.Matches(labels.Set(pod.Labels))
		})
		for _, pod := range own {
			o.Daemons = append(o.Daemons, podState(d, pod))
		}
		if len(own) == 0 {
			o.Daemons = append(o.Daemons, podlessState(d))
		}
	}
	return nil
}

func podState(d session.Daemon, pod *corev1.Pod) DaemonState {
	state := DaemonState{Name: d.String(), Kind: d.Type, Node: pod.Spec.NodeName, Ready: kube.PodServes(pod), State: "Starting"}
	state.Deployment, state.Pod = d.Deployment, pod
	for _, container := range pod.Status.ContainerStatuses {
		state.Restarts += container.RestartCount
	}
	switch trouble, failing := kube.PodTrouble(pod); {
	case state.Ready:
		state.State = "Running"
	case pod.DeletionTimestamp != nil:
		state.State = "Terminating"
	case failing:
		state.State, state.Message = trouble.Reason, daemon.ExplainPod(pod)
	case pod.Status.Phase == corev1.PodRunning:
		state.State, state.Message = "NotReady", "it is still starting, or its node is out of touch"
	}
	return state
}

func podlessState(d session.Daemon) DaemonState {
	state := DaemonState{Name: d.String(), Kind: d.Type, Node: d.Spec.Template.Spec.NodeSelector[corev1.LabelHostname], State: "NoPod"}
	state.Deployment = d.Deployment
	if _, debugging := d.Annotations[session.AnnotationDebug]; debugging {
		state.State, state.Message = "Debugging", "end it with corvid debug stop "+d.String()
	} else if session.WantedReplicas(d.Deployment) == 0 {
		state.State, state.Message = "Stopped", "Deployment "+d.Name+" is scaled to 0"
	}
	for _, c := range d.Status.Conditions {
		if c.Type == appsv1.DeploymentReplicaFailure && c.Status == corev1.ConditionTrue {
			state.Message = daemon.ExplainRefusal(d.Namespace, c.Message)
		}
	}
	return state
}

func addStorage(ctx context.Context, s *session.Session, o *Overview, kind *kinds.Entry) error {
	objects, err := kind.In(s.Kube).ListLive(ctx, s.Namespace, nil)
	if err != nil && !apierrors.IsNotFound(err) {
		return err
	}
	for _, object := range objects {
		name, status := kind.Kind+"/"+object.GetName(), kind.Status(object)
		if status.Phase != cephv1.PhaseReady {
			o.Waiting = append(o.Waiting, wait{
				name, string(cmp.Or(status.Phase, "Pending")), cmp.Or(status.Message, "the operator has not reported on it yet"),
			})
		}
		for _, warning := range status.Warnings {
			o.Warnings = append(slices.Clip(o.Warnings), cephv1.Warning{Component: name, Reason: warning.Reason, Message: warning.Message})
		}
	}
	return nil
}
