package sim

import (
	"encoding/json"
	"errors"
	"net/netip"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/config"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
)

// AdmitPods has admit see each new pod, as a quota or a policy would. An error refuses the pod. It must not call the API.
func (w *World) AdmitPods(admit func(*corev1.Pod) error) {
	w.store.mu.Lock()
	w.store.admitPod = admit
	w.store.mu.Unlock()
	w.wake()
}

func (s *store) refusePod(obj object) error {
	if pod, isPod := obj.(*corev1.Pod); isPod && s.admitPod != nil {
		if err := s.admitPod(pod); err != nil {
			return apierrors.NewForbidden(pods, pod.Name, err)
		}
	}
	return nil
}

func init() { behaviours[config.NetworkApp] = inspectNetwork }

// inspectNetwork knows the Multus networks that are named after their range, as 192.0.2.0-25 is.
func inspectNetwork(p *Process) error {
	var attachments []struct {
		Name string `json:"name"`
	}
	if err := json.Unmarshal([]byte(p.Pod.Annotations[daemon.AnnotationNetworks]), &attachments); err != nil {
		return err
	}
	prefix, err := netip.ParsePrefix(strings.Replace(attachments[0].Name, "-", "/", 1))
	if err != nil {
		return errors.New("the pod was given no interface on that network")
	}
	return Report(p, p.Pod.Spec.Containers[0].Name, cephpod.NetworkReport{Format: 1, Ranges: []string{prefix.String()}})
}
