package daemon

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

func (p *Pod) addProbes(d Daemon) {
	probe := corev1.Probe{
		ProbeHandler:        corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{AgentPath, "agent", "probe", d.Socket}}},
		InitialDelaySeconds: 10, PeriodSeconds: 10, TimeoutSeconds: 5, SuccessThreshold: 1, FailureThreshold: 3,
	}
	p.Main().LivenessProbe = Tuned(probe, d.Inputs.Liveness)
	// A pod is ready once this passes, so it is not delayed.
	probe.InitialDelaySeconds, probe.FailureThreshold = 0, 7
	if d.Kind == OSD {
		// An OSD may check or convert its store for hours before it answers.
		probe.FailureThreshold = 720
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
