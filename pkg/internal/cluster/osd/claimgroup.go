package osd

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

const labelClaimID = "ceph.rook.io/DeviceSetPVCId"

// claimRole is the name of a device set's template.
type claimRole string

const (
	roleData claimRole = "data"
	roleDB   claimRole = "metadata"
	roleWAL  claimRole = "wal"
)

// claimRoles is in the order of creation: a group that has its data claim is complete.
var claimRoles = []claimRole{roleWAL, roleDB, roleData}

func (r claimRole) device() string {
	return map[claimRole]string{roleData: osdjob.ClaimData, roleDB: osdjob.ClaimDB, roleWAL: osdjob.ClaimWAL}[r]
}

// claimGroup is the claims of one OSD.
type claimGroup struct {
	// set has only a name if it has left the spec.
	set    *cephv1.StorageClassDeviceSet
	index  int
	claims map[claimRole]*corev1.PersistentVolumeClaim
	// leaving is set if one of the claims is being deleted.
	leaving bool
	// counted is set if the group is within its set's count.
	counted bool
}

// listGroups returns each device set's groups, by index. Claims are found by label, never by name.
func listGroups(ctx context.Context, c *pass.Cluster) (map[string][]*claimGroup, error) {
	claims, err := c.Kube.Claims.List(ctx, c.Namespace, nil)
	return groupClaims(c.Spec, claims), err
}

func groupClaims(spec *cephv1.ClusterSpec, claims []*corev1.PersistentVolumeClaim) map[string][]*claimGroup {
	groups := map[string][]*claimGroup{}
	for _, claim := range claims {
		name := claim.Labels[osdpod.LabelSet]
		index, err := strconv.Atoi(claim.Labels[osdpod.LabelSetIndex])
		if name == "" || err != nil {
			continue
		}
		i, found := slices.BinarySearchFunc(groups[name], index, func(g *claimGroup, index int) int { return cmp.Compare(g.index, index) })
		if !found {
			empty := &claimGroup{set: setNamed(spec, name), index: index, claims: map[claimRole]*corev1.PersistentVolumeClaim{}}
			groups[name] = slices.Insert(groups[name], i, empty)
		}
		g := groups[name][i]
		g.claims[g.roleOf(claim)], g.leaving = claim, g.leaving || claim.DeletionTimestamp != nil
	}
	for _, ofSet := range groups {
		count := 0
		for _, g := range ofSet {
			if g.counted = !g.leaving && count < g.set.Count; g.counted {
				count++
			}
		}
	}
	return groups
}

func setNamed(spec *cephv1.ClusterSpec, name string) *cephv1.StorageClassDeviceSet {
	for i, set := range spec.Storage.StorageClassDeviceSets {
		if set.Name == name {
			return &spec.Storage.StorageClassDeviceSets[i]
		}
	}
	return &cephv1.StorageClassDeviceSet{Name: name}
}

func claimID(set, template string, index int) string {
	return strings.ReplaceAll(set, ".", "-") + "-" + cmp.Or(template, string(roleData)) + "-" + strconv.Itoa(index)
}

func (g *claimGroup) roleOf(claim *corev1.PersistentVolumeClaim) claimRole {
	for _, role := range []claimRole{roleDB, roleWAL} {
		lone := len(g.set.VolumeClaimTemplates) == 1 && g.set.VolumeClaimTemplates[0].Metadata.Name == string(role)
		if !lone && claim.Labels[labelClaimID] == naming.LabelValue(claimID(g.set.Name, string(role), g.index)) {
			return role
		}
	}
	return roleData
}

// templateFor returns the set's template for a role. A lone template is the data, whatever its name.
func templateFor(set *cephv1.StorageClassDeviceSet, role claimRole) (cephv1.VolumeClaimTemplate, bool) {
	if len(set.VolumeClaimTemplates) == 1 {
		return set.VolumeClaimTemplates[0], role == roleData
	}
	return sliceutil.Find(set.VolumeClaimTemplates, func(t cephv1.VolumeClaimTemplate) bool {
		return cmp.Or(claimRole(t.Metadata.Name), roleData) == role
	})
}

// configOf lets the data template's annotations beat the set's config.
func configOf(set *cephv1.StorageClassDeviceSet) config {
	c := config(kube.Merged(set.Config))
	delete(c, keyMetadata)
	template, _ := templateFor(set, roleData)
	for annotation, key := range map[string]string{
		"crushDeviceClass": keyClass, "crushInitialWeight": keyWeight, "crushPrimaryAffinity": keyAffinity,
	} {
		if value := template.Metadata.Annotations[annotation]; value != "" {
			c[key] = value
		}
	}
	if set.Encrypted {
		c[keyEncrypted] = "true"
	}
	return c
}

func (s *snapshot) addFlashClasses(onClaims []*target) {
	if len(onClaims) == 0 {
		return
	}
	flashClasses := map[string]string{}
	for _, osd := range slices.Backward(s.instances) {
		if osd.class == "ssd" || osd.class == "nvme" {
			flashClasses[osd.set] = osd.class
		}
	}
	for _, t := range onClaims {
		t.flashClass = flashClasses[t.group.set.Name]
	}
}

func (t *target) selectClaims(g *claimGroup) {
	set := g.set
	data := g.claims[roleData]
	t.group, t.named = g, len(set.VolumeClaimTemplates) > 0
	t.changes = []string{string(data.UID), strconv.FormatInt(data.Spec.Resources.Requests.Storage().Value(), 10)}
	t.own = ownSettings{Resources: set.Resources, Placement: set.Placement, Scheduler: set.SchedulerName}
	if set.TuneDeviceClass {
		t.own.Tuning = "slow"
	} else if set.TuneFastDeviceClass {
		t.own.Tuning = "fast"
	}
	if t.selection.Config = configOf(set); g.counted {
		t.selection.Devices = []cephv1.Device{{Name: roleData.device()}}
		t.selection.Config[keyMetadata] = g.device(roleDB)
	}
}

// device is the name under /dev of the group's claim for a role, if it has one.
func (g *claimGroup) device(role claimRole) string {
	if g.claims[role] == nil {
		return ""
	}
	return role.device()
}

// capacity stands for the sizes of the group's volumes.
func (g *claimGroup) capacity() string {
	if g == nil {
		return ""
	}
	var sizes []string
	for _, role := range claimRoles {
		if claim := g.claims[role]; claim != nil {
			sizes = append(sizes, strconv.FormatInt(claim.Status.Capacity.Storage().Value(), 10))
		}
	}
	return strings.Join(sizes, " ")
}

// used names the claims on which an OSD was found.
func (g *claimGroup) used(v decision) []string {
	var names []string
	for _, role := range claimRoles {
		if g.claims[role] != nil && slices.Contains([]string{v.disk.Name, v.db, v.wal}, role.device()) {
			names = append(names, g.claims[role].Name)
		}
	}
	return names
}

// attach gives an OSD's pod its volumes, and returns their paths.
func (g *claimGroup) attach(pod *daemon.Pod, osd *instance) (data, db, wal string) {
	paths := map[claimRole]string{}
	for _, name := range osd.volumes {
		role := roleData
		for _, other := range []claimRole{roleDB, roleWAL} {
			if g != nil && g.claims[other] != nil && g.claims[other].Name == name && name != osd.claim {
				role = other
			}
		}
		if role != roleData || name == osd.claim {
			pod.AttachClaim(role.device(), name)
			paths[role] = devicePath(role.device())
		}
	}
	return paths[roleData], paths[roleDB], paths[roleWAL]
}
