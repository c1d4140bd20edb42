package osdremoval

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// Inventories are what provisioning has seen on the disks.
type Inventories interface {
	// ClaimOf names the claim on which the data of an OSD was last seen, or returns "".
	ClaimOf(ctx context.Context, c *pass.Cluster, uuid string) (string, error)
	// Mismatched lists the OSDs that the spec selects and wants with other encryption or another store, and that could be made again.
	Mismatched(ctx context.Context, c *pass.Cluster, encryption, store bool) ([]int, error)
}

// claimsOf puts the data claim last: provisioning takes a group without one for half-made, and completes it.
func (r remover) claimsOf(ctx context.Context, t target) ([]Claim, error) {
	if t.goal == Migrate { // they stay
		return nil, nil
	}
	data, owns, err := r.locateClaims(ctx, t)
	if data == "" {
		return nil, err
	}
	all, err := r.c.Kube.Claims.List(ctx, r.c.Namespace, labels.Set{})
	var others, last []Claim
	for _, claim := range all {
		switch {
		case claim.Labels[osdpod.LabelSet] == "" || !owns(claim):
		case naming.LabelValue(claim.Name) == data:
			last = append(last, Claim{claim.Name, claim.UID})
		default:
			others = append(others, Claim{claim.Name, claim.UID})
		}
	}
	return append(others, last...), err
}

// locateClaims returns the label value of an OSD's data claim, or "", and a test for all its claims.
func (r remover) locateClaims(ctx context.Context, t target) (string, func(*corev1.PersistentVolumeClaim) bool, error) {
	if t.deployment != nil {
		return t.deployment.Labels[osdpod.LabelClaim], func(claim *corev1.PersistentVolumeClaim) bool {
			return slices.Contains(osdpod.Claims(t.deployment), claim.Name)
		}, nil
	}
	name, err := r.inventories.ClaimOf(ctx, r.c, t.uuid)
	if name == "" {
		return "", nil, err
	}
	data, found, err := r.c.Kube.Claims.Get(ctx, r.c.Namespace, name)
	if !found {
		return "", nil, err
	}
	return naming.LabelValue(name), func(claim *corev1.PersistentVolumeClaim) bool {
		index := data.Labels[osdpod.LabelSetIndex]
		return claim.UID == data.UID ||
			index != "" && claim.Labels[osdpod.LabelSetIndex] == index && claim.Labels[osdpod.LabelSet] == data.Labels[osdpod.LabelSet]
	}, nil
}
