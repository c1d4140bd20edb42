package disks

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

const surveyApp = "corvid-survey"

// Survey reads a node's disks, from a pod in the session's namespace that it then removes. It needs no CephCluster.
func Survey(ctx context.Context, s *session.Session, operator pass.Cluster, node string, volumes []disk.Volume) ([]disk.Disk, error) {
	operator.Namespace, operator.Object, operator.Spec = s.Namespace, &cephv1.CephCluster{}, &cephv1.ClusterSpec{}
	operator.Spec.Resources = map[string]corev1.ResourceRequirements{"prepareosd": daemon.ModestResources()}
	want := wipePod(&operator, node)
	want.Name, want.Labels[kube.LabelApp] = strings.Replace(want.Name, wipeApp, surveyApp, 1), surveyApp
	// Through the node's first process the agent follows the paths of PersistentVolumes.
	want.OwnerReferences, want.Spec.ServiceAccountName, want.Spec.HostPID = nil, "", true
	want.Spec.TerminationGracePeriodSeconds = new(int64(0))
	pod, err := s.StartPod(ctx, want, session.ToolsStartTimeout)
	if err != nil {
		return nil, err
	}
	defer s.RemovePod(ctx, pod)
	input, err := json.Marshal(volumes)
	if err != nil {
		return nil, err
	}
	output, err := runDiskAgent(ctx, s, pod, input, disk.SurveyCommand)
	if err != nil {
		return nil, err
	}
	var survey disk.Survey
	if json.Unmarshal(output, &survey) != nil || survey.Version != disk.SightingVersion {
		return nil, fmt.Errorf("the answer from node %s cannot be read; use the corvid command of the operator's version", node)
	}
	return survey.Disks, nil
}

// WhyNotFree completes a sentence that starts with the device, or returns "" for one that is blank and large enough for an OSD.
func WhyNotFree(d disk.Disk) string {
	switch {
	case !d.Blank() || d.Volume != "":
		return describeDisk(d)
	case d.ReadOnly:
		return "is read-only"
	case d.Size < disk.MinSize:
		return "is smaller than " + diskSize(disk.MinSize)
	}
	return ""
}
