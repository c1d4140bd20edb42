package mon

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

// StoreApp is the app label of a pod that StorePod builds.
const StoreApp = "corvid-mon-store"

// StorePod builds a pod that runs `corvid agent args...` once, with a mon's store. It mounts no Secret,
// so it starts when the identity is lost.
func StorePod(c *pass.Cluster, deployment *appsv1.Deployment, args ...string) (*corev1.Pod, error) {
	id, template := deployment.Labels[labelMon], deployment.Spec.Template.Spec
	main := template.Containers[0]
	pod := daemon.Task(c, StoreApp, "store", daemon.Inputs{
		Image: main.Image, PullPolicy: main.ImagePullPolicy, Privileged: c.Settings.PrivilegedHostPath, Resources: main.Resources,
		Placement: cephv1.Placement{Tolerations: template.Tolerations},
	})
	pod.Labels[labelMon] = id
	pod.Spec.NodeSelector = template.NodeSelector
	pod.Agent(args...)
	for _, mount := range main.VolumeMounts {
		i := slices.IndexFunc(template.Volumes, func(v corev1.Volume) bool { return v.Name == mount.Name })
		if mount.MountPath == monpod.DataDir(id) && i >= 0 {
			pod.Mount(mount, template.Volumes[i].VolumeSource)
			return pod.Bare(StoreApp + "-" + id), nil
		}
	}
	return nil, fmt.Errorf("no store is mounted at %s in Deployment %s", monpod.DataDir(id), deployment.Name)
}

// KeepOnly retires every mon but one, once that mon's monmap has been cut down to itself.
// The operator would otherwise start the others again, and they could form a quorum of their own.
func KeepOnly(ctx context.Context, c *pass.Cluster, survivor string) error {
	r, err := read(ctx, c)
	if err != nil {
		return err
	}
	s := &r.stored.Value
	published, unlisted := r.objects.mons(c, r.endpoints, *s)
	if pending := s.pending(); pending != nil {
		unlisted = append(unlisted, pending.mon)
	}
	var kept []mon
	for _, m := range slices.Concat(published, unlisted) {
		s.reserveName(m.ID)
		if m.ID == survivor {
			kept = append(kept, m)
		} else {
			s.retire(m)
		}
	}
	if len(kept) == 0 {
		return fmt.Errorf("there is no mon %s", survivor)
	}
	*s = state{
		NamesUsed: max(s.NamesUsed, r.endpoints.MaxID+1),
		Retired:   slices.DeleteFunc(s.Retired, func(old retired) bool { return old.ID == survivor }),
	}
	if err := r.save(ctx); err != nil {
		return err
	}
	endpoints := endpointsOf(kept[:1], s.NamesUsed)
	if err := identity.SaveEndpoints(ctx, c, endpoints); err != nil {
		return err
	}
	return identity.PublishMonHost(ctx, c, endpoints)
}

// Deployed returns the fsid and the endpoints that the mons' Deployments show.
func Deployed(ctx context.Context, c *pass.Cluster) (fsid string, endpoints identity.Endpoints, err error) {
	r := &run{Cluster: c, policy: policyOf(c)}
	if err := r.load(ctx); err != nil {
		return "", endpoints, err
	}
	endpoints = r.deployedEndpoints()
	for _, id := range endpoints.IDs() {
		for _, arg := range r.objects.deployments[id].Spec.Template.Spec.Containers[0].Args {
			if given, is := strings.CutPrefix(arg, "--fsid="); is && fsid != "" && given != fsid {
				return "", endpoints, fmt.Errorf("the mons' Deployments are of two clusters, %s and %s", fsid, given)
			} else if is {
				fsid = given
			}
		}
	}
	if fsid == "" {
		return "", endpoints, errors.New("no mon has a Deployment that shows the cluster's fsid and its address")
	}
	return fsid, endpoints, nil
}
