package daemon

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
)

// LogRotation configures the log-collector sidecar.
type LogRotation struct {
	Period    string                      `json:"period"`
	MaxBytes  int64                       `json:"maxBytes,omitempty"`
	Resources corev1.ResourceRequirements `json:"resources,omitzero"`
}

func logRotation(spec *cephv1.ClusterSpec) *LogRotation {
	if !spec.LogCollector.Enabled {
		return nil
	}
	rotation := &LogRotation{Period: spec.LogCollector.Periodicity, Resources: spec.Resources["logcollector"]}
	switch rotation.Period {
	case "hourly", "weekly", "monthly":
	case "1h":
		rotation.Period = "hourly"
	default:
		rotation.Period = "daily"
	}
	if size := spec.LogCollector.MaxLogSize; size != nil {
		rotation.MaxBytes = size.Value()
	}
	return rotation
}

func (p *Pod) addLogCollector(daemon string) {
	rotation := p.inputs.Logs
	if rotation == nil {
		return
	}
	sidecar := p.Container("log-collector", rotation.Resources, "rotate-logs", "--daemon="+Literal(daemon), "--period="+rotation.Period)
	if rotation.MaxBytes > 0 {
		sidecar.Args = append(sidecar.Args, "--max-bytes="+strconv.FormatInt(rotation.MaxBytes, 10))
	}
	Grant(&sidecar, capAnyOwner)
	sidecar.VolumeMounts = append(sidecar.VolumeMounts, SocketMount(), corev1.VolumeMount{Name: logVolume, MountPath: cephpod.LogDir})
	p.Spec.Containers = append(p.Spec.Containers, sidecar)
}
