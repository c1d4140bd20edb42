package daemon

import (
	"cmp"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	// AgentPath is where every container of ours finds the agent.
	AgentPath = agentDir + "/corvid"
	// AgentInImage is where the operator's image has it.
	AgentInImage = "/usr/local/bin/corvid-agent"
	// CommandInImage is where it has the command, which links what the agent leaves out.
	CommandInImage = "/usr/local/bin/corvid"
	// AgentContainer is the init container that copies it.
	AgentContainer = "install-agent"

	agentDir    = "/corvid"
	agentVolume = "corvid-agent"
)

// Pod is a pod template under construction. Its methods act on the main container.
type Pod struct {
	corev1.PodTemplateSpec

	cluster *pass.Cluster
	inputs  Inputs
}

// Task returns a pod that runs the agent once in a Ceph image. Take its inputs
// from InputsFor. It mounts nothing yet, and its container is named after name.
func Task(c *pass.Cluster, app, name string, in Inputs) *Pod {
	pod := newPod(c, name, in, kube.Merged(in.Labels, map[string]string{kube.LabelApp: app, kube.LabelCluster: c.Namespace}))
	pod.Spec.RestartPolicy = corev1.RestartPolicyNever
	return pod
}

func newPod(c *pass.Cluster, container string, in Inputs, labels map[string]string) *Pod {
	p := &Pod{cluster: c, inputs: in}
	p.Labels, p.Annotations = labels, kube.Merged(in.Annotations)
	p.Spec = corev1.PodSpec{
		ServiceAccountName:           DefaultAccount,
		AutomountServiceAccountToken: new(false),
		EnableServiceLinks:           new(false),
		PriorityClassName:            in.PriorityClass,
		SecurityContext:              DefaultSeccomp(),
		Volumes: []corev1.Volume{
			{Name: agentVolume, VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}},
		},
	}
	install := p.Container(AgentContainer, in.Resources, "install", AgentPath)
	install.Image, install.ImagePullPolicy = c.Operator.Image, c.Operator.PullPolicy
	install.Command[0] = AgentInImage
	install.SecurityContext.Privileged, install.SecurityContext.Capabilities.Add = new(false), nil
	p.Spec.InitContainers = []corev1.Container{install}
	p.Spec.Containers = []corev1.Container{p.Container(container, in.Resources)}
	Grant(p.Main(), HandOver...)
	p.applyPlacement()
	p.applyNetwork()
	return p
}

// Container returns a container that runs `corvid agent args...` in the Ceph image, for use as a sidecar.
// It can read and write any file that it sees; Grant lets it do more.
func (p *Pod) Container(name string, resources corev1.ResourceRequirements, args ...string) corev1.Container {
	return corev1.Container{
		Name:            name,
		Image:           p.inputs.Image,
		ImagePullPolicy: p.inputs.PullPolicy,
		Command:         []string{AgentPath, "agent"},
		Args:            args,
		Resources:       *resources.DeepCopy(),
		VolumeMounts:    []corev1.VolumeMount{{Name: agentVolume, MountPath: agentDir}},
		SecurityContext: &corev1.SecurityContext{
			// The agent starts as root to hand over host directories; Ceph then drops to its own user.
			RunAsUser:                new(int64(0)),
			Privileged:               new(p.inputs.Privileged),
			AllowPrivilegeEscalation: new(false),
			Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}, Add: []corev1.Capability{capAnyFile}},
		},
	}
}

// Main returns the main container. The pointer is good until a sidecar is added.
func (p *Pod) Main() *corev1.Container { return &p.Spec.Containers[0] }

// Agent makes the main container run `corvid agent args...`. Pass a user's text through Literal.
func (p *Pod) Agent(args ...string) { p.Main().Args = args }

// Literal keeps the kubelet from expanding $(NAME) in an argument or a variable.
func Literal(text string) string { return strings.ReplaceAll(text, "$", "$$") }

// Env sets a variable to exactly this text.
func (p *Pod) Env(name, value string) {
	p.Main().Env = append(p.Main().Env, corev1.EnvVar{Name: name, Value: Literal(value)})
}

// FieldEnv returns a variable that holds a field of the pod, such as status.podIP.
func FieldEnv(name, path string) corev1.EnvVar {
	return corev1.EnvVar{Name: name, ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: path}}}
}

// UseAccount runs the pod under a ServiceAccount, with its token.
func (p *Pod) UseAccount(name string) {
	p.Spec.ServiceAccountName, p.Spec.AutomountServiceAccountToken = name, new(true)
}

// Bare returns the template as a pod of its own, owned by the CephCluster.
func (p *Pod) Bare(name string) *corev1.Pod {
	template := p.Template()
	return &corev1.Pod{ObjectMeta: p.meta(name, template), Spec: template.Spec}
}

// Job returns the template as a Job, owned by the CephCluster. Kubernetes does
// not retry it: the operator does, and can say why.
func (p *Pod) Job(name string) *batchv1.Job {
	template := p.Template()
	return &batchv1.Job{ObjectMeta: p.meta(name, template), Spec: batchv1.JobSpec{BackoffLimit: new(int32(0)), Template: template}}
}

func (p *Pod) meta(name string, template corev1.PodTemplateSpec) metav1.ObjectMeta {
	meta := p.cluster.OwnedMeta(name)
	meta.Labels, meta.Annotations = kube.Merged(template.Labels), kube.Merged(template.Annotations)
	return meta
}

func (p *Pod) addDaemonEnv() {
	main := p.Main()
	main.Env = append(main.Env,
		corev1.EnvVar{Name: "CONTAINER_IMAGE", Value: Literal(p.inputs.Image)},
		// Every daemon is pid 1, so the pid cannot tell a restarted one from its former self.
		corev1.EnvVar{Name: "CEPH_USE_RANDOM_NONCE", Value: "true"},
		FieldEnv("POD_NAME", "metadata.name"), FieldEnv("POD_NAMESPACE", "metadata.namespace"),
		FieldEnv("NODE_NAME", "spec.nodeName"), FieldEnv("ROOK_POD_IP", "status.podIP"), memoryLimitEnv(main.Resources))
}

func (p *Pod) addProbes(d Daemon) {
	probe := corev1.Probe{
		ProbeHandler:        corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{AgentPath, "agent", "probe", d.Socket}}},
		InitialDelaySeconds: 10, PeriodSeconds: 10, TimeoutSeconds: 5, SuccessThreshold: 1, FailureThreshold: 3,
	}
	// Each probe starts a process in the container, which takes CPU from the daemons. Ceph does not wait for it to miss one.
	liveness := probe
	if d.Inputs.Liveness.Probe == nil {
		liveness.PeriodSeconds = 30
	}
	p.Main().LivenessProbe = Tuned(liveness, d.Inputs.Liveness)
	// A pod is ready once this passes, so it is not delayed.
	probe.InitialDelaySeconds, probe.FailureThreshold = 0, 7
	if d.Kind == OSD {
		// An OSD may check or convert its store for hours before it answers.
		probe.FailureThreshold = 720
	}
	// Often, for as long in all. A user's timings are meant beside the usual ones.
	if d.Inputs.Startup.Probe == nil {
		probe.PeriodSeconds, probe.FailureThreshold = 2, probe.FailureThreshold*5
	}
	p.Main().StartupProbe = Tuned(probe, d.Inputs.Startup)
}

// Tuned returns the probe with the user's timings, or nil if the user turned it off. A user's handler is ignored.
func Tuned(probe corev1.Probe, user cephv1.ProbeSpec) *corev1.Probe {
	if user.Disabled {
		return nil
	}
	if u := user.Probe; u != nil {
		probe.InitialDelaySeconds = cmp.Or(u.InitialDelaySeconds, probe.InitialDelaySeconds)
		probe.PeriodSeconds = cmp.Or(u.PeriodSeconds, probe.PeriodSeconds)
		probe.TimeoutSeconds = cmp.Or(u.TimeoutSeconds, probe.TimeoutSeconds)
		probe.SuccessThreshold = cmp.Or(u.SuccessThreshold, probe.SuccessThreshold)
		probe.FailureThreshold = cmp.Or(u.FailureThreshold, probe.FailureThreshold)
		probe.TerminationGracePeriodSeconds = u.TerminationGracePeriodSeconds
	}
	return probe.DeepCopy()
}
