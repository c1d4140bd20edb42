package guard

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// RetiredCSIKey is a user of an earlier key generation. A mount keeps the key that it was made with.
type RetiredCSIKey struct {
	Entity, Secret string
	// At is a time by which the Secret had moved on.
	At time.Time
}

// RemoveCSIUser removes a user of an earlier key generation.
//
// Proof: that of RemoveUser; the driver's Secret has moved on to another user; no volume that is mounted with that Secret has been
// on a node since before then; and no client is connected as the user. The last alone would miss one that is between two mons.
func RemoveCSIUser(ctx context.Context, c *pass.Cluster, key RetiredCSIKey) error {
	movedOn := func() (string, error) {
		secret, found, err := c.Kube.Secrets.Live(ctx, c.Namespace, key.Secret)
		if found && csiUserIn(secret) == key.Entity {
			return "Secret " + key.Secret + " gives it to the CSI driver", nil
		}
		return "", err
	}
	var volumes []csivolume.Volume
	unattached := func() (_ string, err error) {
		volumes, err = csivolume.ListLive(ctx, c.Kube, c.Namespace)
		volumes = key.mountedWith(c.Namespace, volumes)
		return key.AttachedWith(c.Namespace, volumes), err
	}
	noPods := func() (string, error) { return key.podsWithoutAttachments(ctx, c, volumes) }
	disconnected := func() (string, error) {
		// A provisioner keeps idle connections, and reads its Secret anew for each call.
		if len(volumes) == 0 && !strings.HasSuffix(key.Secret, "-node") {
			return "", nil
		}
		quorum, err := c.Ceph.Quorum(ctx)
		if err != nil {
			return "", err
		}
		users, err := c.Ceph.ConnectedUsers(ctx, quorum.In())
		if slices.Contains(users, key.Entity) {
			return "a client is connected as that user; a node's plugin lets go within half an hour of its last use, " +
				"and ceph tell 'mon.*' sessions shows any other", nil
		}
		return "", err
	}
	return removeUserOf(ctx, c, key.Entity, "", movedOn, unattached, noPods, disconnected)
}

// mountedWith leaves out the volumes of NFS, which nodes mount without a key.
func (k RetiredCSIKey) mountedWith(namespace string, volumes []csivolume.Volume) []csivolume.Volume {
	return slices.DeleteFunc(slices.Clone(volumes), func(v csivolume.Volume) bool {
		_, kind, _ := kube.CephDriver(v.Spec.CSI.Driver)
		secret := v.Spec.CSI.NodeStageSecretRef
		return kind == "nfs" || secret == nil || *secret != corev1.SecretReference{Namespace: namespace, Name: k.Secret}
	})
}

// AttachedWith words the objection to removing the key, if any of the volumes was attached while its Secret may have held it.
func (k RetiredCSIKey) AttachedWith(namespace string, volumes []csivolume.Volume) string {
	var claims, nodes []string
	for _, v := range k.mountedWith(namespace, volumes) {
		for _, attachment := range v.Attachments {
			if !attachment.CreationTimestamp.After(k.At) {
				claims, nodes = append(claims, v.Claim()), append(nodes, attachment.Spec.NodeName)
			}
		}
	}
	return mayBeMounted(claims, nodes)
}

func mayBeMounted(claims, nodes []string) string {
	if len(claims) == 0 {
		return ""
	}
	return fmt.Sprintf("the claims %s may be mounted with its key; it goes once they have left the nodes %s, as in a drain",
		pass.Some(sliceutil.Union(claims)), pass.Some(sliceutil.Union(nodes)))
}

// podsWithoutAttachments is for drivers that have attachRequired off, whose mounts only the pods tell of.
func (k RetiredCSIKey) podsWithoutAttachments(ctx context.Context, c *pass.Cluster, volumes []csivolume.Volume) (string, error) {
	drivers, err := c.Kube.CSIDrivers.ListLive(ctx, "", nil)
	if err != nil {
		return "", err
	}
	unattached, namespaces := map[string]bool{}, []string{}
	for _, v := range volumes {
		if v.Spec.ClaimRef != nil && slices.ContainsFunc(drivers, func(d *storagev1.CSIDriver) bool {
			return d.Name == v.Spec.CSI.Driver && d.Spec.AttachRequired != nil && !*d.Spec.AttachRequired
		}) {
			unattached[v.Claim()], namespaces = true, append(namespaces, v.Spec.ClaimRef.Namespace)
		}
	}
	var claims, nodes []string
	for _, namespace := range sliceutil.Union(namespaces) {
		pods, err := c.Kube.Core.CoreV1().Pods(namespace).List(ctx, metav1.ListOptions{})
		if err != nil {
			return "", fmt.Errorf("list the pods of namespace %s: %w", namespace, err)
		}
		for _, pod := range pods.Items {
			ended := pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
			for _, volume := range pod.Spec.Volumes {
				claim := namespace + "/" + pod.Name + "-" + volume.Name
				if volume.PersistentVolumeClaim != nil {
					claim = namespace + "/" + volume.PersistentVolumeClaim.ClaimName
				}
				if unattached[claim] && pod.Spec.NodeName != "" && !ended && !pod.CreationTimestamp.After(k.At) {
					claims, nodes = append(claims, claim), append(nodes, pod.Spec.NodeName)
				}
			}
		}
	}
	return mayBeMounted(claims, nodes), nil
}
