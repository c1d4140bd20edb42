package osd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/passphrase"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// syncClaims makes and grows the claims of the device sets. It never deletes or shrinks one.
func (o *Orchestrator) syncClaims(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	var report pass.Report
	// A claim counts as the trace of an earlier cluster, so none is made before the identity.
	if c.FSID == "" || len(c.Spec.Storage.StorageClassDeviceSets) == 0 {
		return report, nil
	}
	groups, err := listGroups(ctx, c)
	if err != nil {
		return report, err
	}
	var errs []error
	for _, set := range c.Spec.Storage.StorageClassDeviceSets {
		lacking := lackingGroups(&set, groups[set.Name])
		if why := setRefusal(c.Spec, &set); why != "" && len(lacking) > 0 {
			report = report.Warn(ReasonDeviceSetRefused, "device set %s gets no new OSD: it %s", set.Name, why)
			lacking = nil
		}
		refused, err := o.growClaims(ctx, c, groups[set.Name])
		if len(refused) > 0 {
			report = report.Warn(ReasonClaimNotGrown, "%d claims of device set %s cannot grow; "+
				"allow volume expansion in their StorageClass, or restore the template's size: %s",
				len(refused), set.Name, refused[0]).RetryIn(daemon.GrowthRetry)
		}
		errs = append(errs, err, createClaims(ctx, c, lacking))
	}
	return report, errors.Join(errs...)
}

func setRefusal(spec *cephv1.ClusterSpec, set *cephv1.StorageClassDeviceSet) string {
	if _, found := templateFor(set, roleData); !found {
		return "has no claim template named data: add one"
	}
	for _, template := range set.VolumeClaimTemplates {
		if mode := template.Spec.VolumeMode; mode != nil && *mode != corev1.PersistentVolumeBlock {
			return "has a claim template whose volumeMode is not Block: set it to Block"
		}
	}
	return cmp.Or(claimRefusal(spec, configOf(set)), configOf(set).refusal())
}

// claimRefusal says why a config makes no OSD on a claim, though it would on a host.
func claimRefusal(spec *cephv1.ClusterSpec, c config) string {
	switch {
	case c.osds() > 1:
		return fmt.Sprintf("has %s %q, and a claim holds one OSD: remove the key, and raise the set's count", keyPerDevice, c[keyPerDevice])
	case c.encrypted():
		return passphrase.Refusal(spec)
	}
	return ""
}

// lackingGroups returns the groups that a set needs to reach its count: half-made ones, then new ones.
func lackingGroups(set *cephv1.StorageClassDeviceSet, groups []*claimGroup) (lacking []*claimGroup) {
	count, next := 0, 0
	for _, g := range groups {
		next = g.index + 1
		if !g.counted {
			continue
		}
		if count++; g.claims[roleData] == nil {
			lacking = append(lacking, g)
		}
	}
	for ; count < set.Count; count, next = count+1, next+1 {
		lacking = append(lacking, &claimGroup{set: set, index: next})
	}
	return lacking
}

func createClaims(ctx context.Context, c *pass.Cluster, groups []*claimGroup) error {
	for _, g := range groups {
		for _, role := range claimRoles {
			if template, wanted := templateFor(g.set, role); wanted && g.claims[role] == nil {
				if _, err := c.Kube.Claims.Create(ctx, newClaim(c, g, template)); err != nil {
					return fmt.Errorf("device set %s: %w", g.set.Name, err)
				}
			}
		}
	}
	return nil
}

// newClaim names a claim as generateName would, but not at random: a create that is repeated
// after a timeout or a kill must not make a second claim.
func newClaim(c *pass.Cluster, g *claimGroup, template cephv1.VolumeClaimTemplate) *corev1.PersistentVolumeClaim {
	const maxPrefix, suffix = 58, 5
	id := claimID(g.set.Name, template.Metadata.Name, g.index)
	name := id[:min(len(id), maxPrefix)] + naming.HashText(string(c.Object.UID) + id)[:suffix]
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: c.Meta(name), Spec: *template.Spec.DeepCopy()}
	claim.Annotations = kube.Merged(template.Metadata.Annotations, map[string]string{annotationOwnClaim: "true"})
	claim.Labels = kube.Merged(template.Metadata.Labels, map[string]string{
		kube.LabelCluster:                  c.Namespace,
		osdpod.LabelSet:                    g.set.Name,
		osdpod.LabelSetIndex:               strconv.Itoa(g.index),
		labelClaimID:                       naming.LabelValue(id),
		"ceph.rook.io/cephImageAtCreation": imageLabel(c.Spec.CephVersion.Image),
		"ceph.rook.io/rookImageAtCreation": imageLabel(c.Operator.Image),
	})
	claim.Spec.VolumeMode = cmp.Or(claim.Spec.VolumeMode, new(corev1.PersistentVolumeBlock))
	if len(claim.Spec.AccessModes) == 0 {
		claim.Spec.AccessModes = []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}
	}
	return claim
}

func imageLabel(image string) string {
	return naming.LabelValue(strings.NewReplacer("/", "_", ":", "_", "@", "_").Replace(image))
}

// growClaims returns the API server's refusals.
func (o *Orchestrator) growClaims(ctx context.Context, c *pass.Cluster, groups []*claimGroup) (refused []string, err error) {
	for _, g := range groups {
		for _, role := range claimRoles {
			template, wanted := templateFor(g.set, role)
			if !wanted || g.claims[role] == nil || g.leaving {
				continue
			}
			why, growErr := o.claims.Grow(ctx, c, g.claims[role], *template.Spec.Resources.Requests.Storage())
			if err = cmp.Or(err, growErr); why != "" {
				refused = append(refused, why)
			}
		}
	}
	return refused, err
}
