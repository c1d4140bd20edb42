package validation

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	k8svalidation "k8s.io/apimachinery/pkg/util/validation"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const storagePath = "spec.storage"

// UpdateStoreConfirmation is the value of spec.storage.store.updateStore that has OSDs rebuilt on the spec's store.
const UpdateStoreConfirmation = "yes-really-update-store"

func (fs *Findings) osdStorage(s *cephv1.StorageSpec) {
	fs.diskSelection(storagePath, s.Selection)
	fs.osdConfig(storagePath+".config", s.Config)
	if s.UseAllNodes && len(s.Nodes) > 0 {
		fs.warn(storagePath+".nodes", "useAllNodes is set, so this list is ignored", "remove one of the two")
	}
	nodes, sets := nameSet{}, nameSet{}
	for i, node := range s.Nodes {
		at := indexed(storagePath+".nodes", i)
		fs.uniqueName(at+".name", node.Name, nodes)
		fs.diskSelection(at, node.Selection)
		fs.osdConfig(at+".config", node.Config)
		fs.daemonResources(at+".resources", node.Resources, "osd")
	}
	for i, set := range s.StorageClassDeviceSets {
		at := indexed(storagePath+".storageClassDeviceSets", i)
		// Claims' names have a dash for each dot, so a.b and a-b would share them.
		fs.uniqueName(at+".name", strings.ReplaceAll(set.Name, ".", "-"), sets)
		fs.deviceSet(at, set)
	}
	fs.fullRatios(s)
	if s.FlappingRestartIntervalHours < 0 {
		fs.warn(storagePath+".flappingRestartIntervalHours", "it is negative, so a flapping OSD restarts at once", "use 0 or more")
	}
	if s.Store.Type != "" && s.Store.Type != "bluestore" {
		fs.warn(storagePath+".store.type", "corvid makes no new OSD of this type", "use bluestore")
	}
	if phrase := s.Store.UpdateStore; phrase != "" && phrase != UpdateStoreConfirmation {
		fs.warn(storagePath+".store.updateStore", fmt.Sprintf("%q confirms nothing", phrase), "write "+UpdateStoreConfirmation)
	}
}

func (fs *Findings) diskSelection(at string, s cephv1.Selection) {
	fs.regex(at+".deviceFilter", s.DeviceFilter)
	fs.regex(at+".devicePathFilter", s.DevicePathFilter)
	names := nameSet{}
	for i, device := range s.Devices {
		fs.uniqueName(indexed(at+".devices", i)+".name", strings.TrimPrefix(cmp.Or(device.FullPath, device.Name), "/dev/"), names)
		fs.osdConfig(indexed(at+".devices", i)+".config", device.Config)
	}
	if len(s.VolumeClaimTemplates) > 0 {
		fs.notActedOn(at+".volumeClaimTemplates", "claim templates make no OSDs here", "use spec.storage.storageClassDeviceSets")
	}
	fs.legacy(len(s.Directories) > 0, at+".directories", "remove it, and give OSDs disks or claims")
}

var osdConfigKeys = []string{
	"crushRoot", "databaseSizeMB", "deviceClass", "encryptedDevice", "initialWeight",
	"metadataDevice", "osdsPerDevice", "primaryAffinity", "walSizeMB",
}

func (fs *Findings) osdConfig(parent string, config map[string]string) {
	for _, key := range slices.Sorted(maps.Keys(config)) {
		at, value := parent+"."+key, config[key]
		switch {
		case key == "storeType" || key == "journalSizeMB":
			fs.legacy(true, at, "remove it")
		case !slices.Contains(osdConfigKeys, key):
			*fs = append(*fs, UnknownKey(parent, key, osdConfigKeys))
		case key == "crushRoot" && parent != storagePath+".config":
			fs.warn(at, "a cluster has one CRUSH root", "move it to spec.storage.config")
		case value != "":
			fs.osdConfigValue(at, key, value)
		}
	}
}

func (fs *Findings) osdConfigValue(at, key, value string) {
	switch key {
	case "osdsPerDevice":
		if count, err := strconv.Atoi(value); err != nil || count < 1 || count > 64 {
			fs.refuse(at, fmt.Sprintf("%q is not a whole number from 1 to 64", value), `write "1"`)
		}
	case "encryptedDevice":
		if value != "true" && value != "false" {
			fs.refuse(at, fmt.Sprintf("%q leaves it unclear whether to encrypt", value), `write "true" or "false"`)
		}
	case "databaseSizeMB":
		if size, err := strconv.ParseUint(value, 10, 32); err != nil {
			fs.warn(at, fmt.Sprintf("%q is not a whole number of MiB, so these disks get no new OSD", value), `write one such as "61440"`)
		} else if size < 1024 {
			fs.warn(at, "less than 1024 is ignored, and the OSDs divide their metadata device", "raise it, or remove it")
		}
	case "walSizeMB":
		fs.warn(at, "it has no effect: the write-ahead log lies with the database, or on a claim of its own", "remove it")
	case "initialWeight":
		fs.numberUpTo(at, strings.TrimSuffix(value, "TiB"), math.MaxUint16)
	case "primaryAffinity":
		fs.numberUpTo(at, value, 1)
	case "crushRoot", "deviceClass":
		fs.labelValue(at, value)
	}
}

func (fs *Findings) numberUpTo(at, value string, limit float64) {
	if n, err := strconv.ParseFloat(value, 64); err != nil || math.IsNaN(n) || n < 0 || n > limit {
		fs.refuse(at, fmt.Sprintf("%q is not a number from 0 to %g", value, limit), `write one such as "0.5"`)
	}
}

func (fs *Findings) deviceSet(at string, set cephv1.StorageClassDeviceSet) {
	if set.Name != "" && (len(k8svalidation.IsDNS1123Subdomain(set.Name)) > 0 || len(set.Name) > k8svalidation.LabelValueMaxLength) {
		fs.refuse(at+".name", fmt.Sprintf("%q cannot start the name of a claim", set.Name),
			"use a few lower-case letters, digits and dashes")
	}
	if set.Count < 1 {
		fs.refuse(at+".count", "the set has no OSDs", "use 1 or more")
	}
	if count, _ := strconv.Atoi(set.Config["osdsPerDevice"]); count > 1 {
		fs.warn(at+".config.osdsPerDevice", "a claim holds one OSD, so the set gets no new ones", "remove it, and raise the count")
	}
	fs.osdClaimTemplates(at+".volumeClaimTemplates", set.VolumeClaimTemplates)
	fs.osdConfig(at+".config", set.Config)
	if set.Config["metadataDevice"] != "" {
		fs.warn(at+".config.metadataDevice", "a device set has no devices by name", "add a claim template named metadata instead")
	}
	fs.daemonResources(at+".resources", set.Resources, "osd")
	fs.placement(at+".placement", set.Placement)
	if set.PreparePlacement != nil {
		fs.placement(at+".preparePlacement", *set.PreparePlacement)
	}
}

func (fs *Findings) osdClaimTemplates(parent string, templates []cephv1.VolumeClaimTemplate) {
	roles := nameSet{}
	for i, template := range templates {
		at, role := indexed(parent, i), cmp.Or(template.Metadata.Name, "data")
		if len(templates) == 1 {
			role = "data"
		}
		fs.uniqueName(at+".metadata.name", role, roles)
		fs.claimMetadata(at, &template)
		if !slices.Contains([]string{"data", "metadata", "wal"}, role) {
			fs.refuse(at+".metadata.name", fmt.Sprintf("%q is not a part of an OSD", role), "use data, metadata or wal")
		}
		if template.Spec.Resources.Requests.Storage().Sign() <= 0 {
			fs.refuse(at+".spec.resources.requests.storage", "no size is given", "ask for a size such as 100Gi")
		} else if cause, fix := tooFewBytes(*template.Spec.Resources.Requests.Storage()); cause != "" {
			fs.warn(at+".spec.resources.requests.storage", cause, fix)
		}
		if mode := template.Spec.VolumeMode; mode != nil && *mode != corev1.PersistentVolumeBlock {
			fs.refuse(at+".spec.volumeMode", "an OSD needs a raw device", "use Block")
		}
	}
	if !roles["data"] {
		fs.refuse(parent, "there is no template for the OSDs' data", "add one named data")
	}
}

func (fs *Findings) claimMetadata(at string, template *cephv1.VolumeClaimTemplate) {
	if template != nil {
		fs.ignored(template.Metadata.Namespace != "", at+".metadata.namespace")
		fs.ignored(len(template.Metadata.Finalizers) > 0, at+".metadata.finalizers")
	}
}

// fullRatios holds the ratios that are set in rising order. Ceph judges them against those that are not.
func (fs *Findings) fullRatios(s *cephv1.StorageSpec) {
	names := []string{"nearFullRatio", "backfillFullRatio", "fullRatio"}
	lower, lowerName := 0.0, ""
	for i, ratio := range []*float64{s.NearFullRatio, s.BackfillFullRatio, s.FullRatio} {
		at := storagePath + "." + names[i]
		switch {
		case ratio == nil:
		case *ratio <= 0 || *ratio > 1:
			fs.refuse(at, fmt.Sprintf("%g is not a share above 0 and up to 1", *ratio), "write 90% as 0.9")
		case *ratio < lower:
			fs.refuse(at, "it is below "+lowerName, "keep the order nearFullRatio, backfillFullRatio, fullRatio")
		default:
			lower, lowerName = *ratio, names[i]
		}
	}
}
