package sim

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/image"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
)

const (
	// OperatorImage is corvid's own.
	OperatorImage = "corvid:sim"
	// ImageWithoutCeph can be pulled, and holds no Ceph.
	ImageWithoutCeph = "busybox:sim"
	// ImageWithoutExporter holds Ceph 20.2.3, and no ceph-exporter.
	ImageWithoutExporter = imagePrefix + "20.2.3-debian"

	imagePrefix = "ceph.invalid/ceph:v"
)

// Image names the image of a Ceph version such as "20.2.4". No other name can be pulled.
func Image(version string) string { return imagePrefix + version }

func imageVersion(name string) (ceph.Version, bool) {
	tag, isCeph := strings.CutPrefix(name, imagePrefix)
	version, err := ceph.ParseVersion(strings.TrimSuffix(tag, "-debian"))
	return version, isCeph && err == nil || strings.HasPrefix(name, OperatorImage) ||
		name == ImageWithoutCeph || strings.HasPrefix(name, DriverImages)
}

// behaviours say, by the label app, what a pod does. One runs until Ctx ends, or
// returns to exit: with nil for success. A daemon's pod without one just runs.
var behaviours = map[string]func(*Process) error{image.PodName: inspectImage}

// Process is one running pod.
type Process struct {
	World *World
	// Ctx ends when the pod is deleted or its node is cut off.
	Ctx  context.Context
	Pod  *corev1.Pod
	Node *corev1.Node
	// Version is that of the pod's Ceph image.
	Version ceph.Version

	outputs map[string]string
}

// Ceph returns the cluster in the pod's namespace.
func (p *Process) Ceph() *cephtest.Cluster { return p.World.CephOf(p.Pod.Namespace) }

// RunDaemon runs a Ceph daemon of the image's version for as long as the pod does.
func (p *Process) RunDaemon(d cephtest.Daemon) error {
	d.Version = p.Version
	p.Ceph().Start(d)
	defer p.Ceph().Stop(d.Type, d.ID)
	<-p.Ctx.Done()
	return nil
}

// IP returns the pod's address.
func (p *Process) IP() string {
	if p.Pod.Spec.HostNetwork {
		return p.Node.Status.Addresses[0].Address
	}
	serial, _ := strconv.Atoi(strings.TrimPrefix(string(p.Pod.UID), "uid-"))
	return fmt.Sprintf("203.0.113.%d", 1+serial%254)
}

// Flag returns the value of --name=value among the main container's arguments.
func (p *Process) Flag(name string) string {
	for _, arg := range p.Pod.Spec.Containers[0].Args {
		if value, ok := strings.CutPrefix(arg, "--"+name+"="); ok {
			return value
		}
	}
	return ""
}

// Env returns a variable of the main container that has a plain value.
func (p *Process) Env(name string) string {
	for _, env := range p.Pod.Spec.Containers[0].Env {
		if env.Name == name {
			return env.Value
		}
	}
	return ""
}

// Keyring reads the Secret that the main container has mounted as its keyring.
func (p *Process) Keyring() (ceph.Keyring, error) {
	for _, mount := range p.Pod.Spec.Containers[0].VolumeMounts {
		i := slices.IndexFunc(p.Pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == mount.Name && v.Secret != nil })
		if i >= 0 && strings.TrimSuffix(mount.MountPath, "/") == cephpod.KeyringDir {
			secret, err := p.World.Kube.Core.CoreV1().Secrets(p.Pod.Namespace).Get(p.Ctx, p.Pod.Spec.Volumes[i].Secret.SecretName,
				metav1.GetOptions{})
			if err != nil {
				return nil, err
			}
			return ceph.ParseKeyring(string(secret.Data["keyring"]))
		}
	}
	return nil, errors.New("the pod mounts no keyring")
}

// Report leaves a container's termination message. An init container's shows at once.
func Report[T any](p *Process, container string, result T) error {
	encoded, err := json.Marshal(result)
	if err != nil {
		return err
	}
	p.outputs[container] = string(encoded)
	if container != p.Pod.Spec.Containers[0].Name {
		p.setState(corev1.PodRunning, corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: metav1.Now()}}, nil)
	}
	return nil
}

func inspectImage(p *Process) error {
	if p.Version.IsZero() {
		return errors.New("the image holds no Ceph")
	}
	return Report(p, p.Pod.Spec.Containers[0].Name, cephpod.ImageReport{
		Format: 1, Version: cephtest.Banner(p.Version), UID: 167, GID: 167,
		HasExporter: p.Pod.Spec.Containers[0].Image != ImageWithoutExporter,
	})
}
