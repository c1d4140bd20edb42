package csi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/foreign"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// ReasonClassUnusable means that a StorageClass has a clusterID, a pool, a filesystem or a Secret with which it cannot work.
const ReasonClassUnusable pass.Reason = "StorageClassUnusable"

const secretParameter = "csi.storage.k8s.io/"

// class is a StorageClass of ceph-csi.
type class struct {
	*storagev1.StorageClass
	prefix, kind string
}

// checkClasses warns of each of the cluster's classes whose claims would only stay Pending, or never mount.
func (o *Orchestrator) checkClasses(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	all, err := c.Kube.StorageClasses.List(ctx, "", nil)
	var classes []class
	var inputs []string
	for _, sc := range all {
		if prefix, kind, ok := kube.CephDriver(sc.Provisioner); ok && slices.Contains([]string{"rbd", "cephfs", "nfs"}, kind) {
			classes, inputs = append(classes, class{sc, prefix, kind}), append(inputs, string(sc.UID))
		}
	}
	if err != nil || len(classes) == 0 || c.Ceph == nil {
		return pass.Report{}, err
	}
	places, err := csivolume.Places(ctx, c.Kube, c.Namespace)
	if err != nil {
		return pass.Report{}, err
	}
	inputs = append(inputs, kube.Hash(places), fmt.Sprint(c.View.FSEpoch, sliceutil.Map(c.View.OSDs.Pools, poolName)))
	return o.classes.Do(kube.Hash(inputs), func() (report pass.Report, err error) {
		for _, sc := range classes {
			if !sc.isOf(c.Namespace, places) {
				continue
			}
			faults, err := sc.faults(ctx, c, places)
			if err != nil {
				return report, fmt.Errorf("check StorageClass %s: %w", sc.Name, err)
			}
			if len(faults) > 0 {
				report = report.Warn(ReasonClassUnusable, "StorageClass %s cannot work: %s. To change its parameters, delete it and "+
					"create it again; its volumes stay", sc.Name, strings.Join(faults, ". "))
			}
		}
		return report, nil
	})
}

func poolName(pool ceph.Pool) string { return pool.Name }

// isOf takes any sign, since the one that is wrong cannot be known.
func (sc class) isOf(namespace string, places map[string]csivolume.Place) bool {
	_, known := places[sc.Parameters["clusterID"]]
	secrets := sc.Parameters[secretParameter+"provisioner-secret-namespace"]
	return known || secrets == namespace && strings.HasPrefix(sc.Parameters[secretParameter+"provisioner-secret-name"], "rook-csi-") ||
		secrets == "" && sc.prefix == namespace
}

func (sc class) faults(ctx context.Context, c *pass.Cluster, places map[string]csivolume.Place) (faults []string, err error) {
	id := sc.Parameters["clusterID"]
	place, known := places[id]
	if !known {
		fault, err := sc.clusterIDFault(ctx, c, places)
		if fault == "" {
			return nil, err
		}
		return []string{fault}, err
	}
	if sc.kind == "rbd" {
		faults = sc.poolFaults(c, place, places)
	} else if faults, err = sc.filesystemFaults(ctx, c, place); err != nil {
		return nil, err
	}
	secrets, err := sc.secretFaults(ctx, c)
	return append(faults, secrets...), err
}

// clusterIDFault is "" for an id that an admin has given the driver, or that belongs to another cluster.
func (sc class) clusterIDFault(ctx context.Context, c *pass.Cluster, places map[string]csivolume.Place) (string, error) {
	id, ours := sc.Parameters["clusterID"], pass.Some(slices.Sorted(maps.Keys(places)))
	if id == "" {
		return "it has no clusterID; give it one of " + ours, nil
	}
	resources, resourcesErr := csivolume.Resources(ctx, c.Kube, c.Namespace)
	if r, found := sliceutil.Find(resources, func(r csivolume.Resource) bool { return r.ClusterID == id }); found {
		return fmt.Sprintf("its clusterID is that of %s %s, which is not ready; see its status", r.Kind, r.GetName()), nil
	}
	configMaps, configErr := findConfigMaps(ctx, c)
	profiles, profilesErr := clientProfiles.Named(ctx, c.Kube.Dynamic, metav1.NamespaceAll, id)
	if err := errors.Join(resourcesErr, configErr, foreign.IgnoreNoCRD(profilesErr)); err != nil || len(profiles) > 0 {
		return "", err
	}
	for _, configMap := range configMaps {
		list, _ := parseEntries(configMap.Data[configKey]) // a damaged one is reported where it is written
		if slices.ContainsFunc(sliceutil.Map(list, idOf), func(entry entryID) bool { return entry.ClusterID == id }) {
			return "", nil
		}
	}
	if r, found := sliceutil.Find(resources, func(r csivolume.Resource) bool { return r.GetName() == id }); found {
		ours = r.ClusterID + ", which is that of " + r.Kind + " " + id
	} else if len(places) > 1 {
		ours = "one of " + ours
	}
	return fmt.Sprintf("the driver knows no clusterID %.60q; use %s", id, ours), nil
}

func (sc class) poolFaults(c *pass.Cluster, place csivolume.Place, places map[string]csivolume.Place) (faults []string) {
	name, data := sc.Parameters["pool"], sc.Parameters["dataPool"]
	pool, exists := c.View.OSDs.Pool(name)
	hasNamespace := slices.ContainsFunc(slices.Collect(maps.Values(places)), func(other csivolume.Place) bool {
		return other.Pool == name && other.RadosNamespace == place.RadosNamespace
	})
	const missing = "its %s %.60q is not in Ceph; create a CephBlockPool of that name, or see its status"
	switch {
	case place.Filesystem != "":
		faults = append(faults, "its clusterID is that of a subvolume group, which holds no images; use "+c.Namespace)
	case name == "" && sc.Parameters["topologyConstrainedPools"] != "":
	case name == "":
		faults = append(faults, "it has no pool; name a CephBlockPool")
	case !exists:
		faults = append(faults, fmt.Sprintf(missing, "pool", name))
	case pool.Erasure:
		faults = append(faults, "its pool "+name+" is erasure-coded; name a replicated one, and this one as dataPool")
	case place.RadosNamespace != "" && !hasNamespace:
		faults = append(faults, fmt.Sprintf("its clusterID is that of a namespace in pool %s, and its pool is %s", place.Pool, name))
	}
	if _, exists := c.View.OSDs.Pool(data); data != "" && !exists {
		faults = append(faults, fmt.Sprintf(missing, "dataPool", data))
	}
	return faults
}

func (sc class) filesystemFaults(ctx context.Context, c *pass.Cluster, place csivolume.Place) ([]string, error) {
	name, data := sc.Parameters["fsName"], sc.Parameters["pool"]
	fsMap, err := c.Ceph.FSMap(ctx)
	if err != nil {
		return nil, err
	}
	fs, exists := fsMap.Filesystem(name)
	pools := sliceutil.Map(slices.DeleteFunc(slices.Clone(c.View.OSDs.Pools), func(pool ceph.Pool) bool {
		return !slices.Contains(fs.DataPools, pool.ID)
	}), poolName)
	slices.Sort(pools)
	var fault string
	switch {
	case place.Pool != "":
		fault = "its clusterID is that of a RADOS namespace, which holds no subvolumes; use " + c.Namespace
	case name == "":
		fault = "it has no fsName; name a CephFilesystem"
	case !exists:
		fault = fmt.Sprintf("its fsName %.60q is not in Ceph; create a CephFilesystem of that name, or see its status", name)
	case cmp.Or(place.Filesystem, name) != name:
		fault = fmt.Sprintf("its clusterID is that of a group in filesystem %s, and its fsName is %s", place.Filesystem, name)
	case data != "" && !slices.Contains(pools, data):
		fault = fmt.Sprintf("its pool %.60q is no data pool of filesystem %s; leave it out, or use %s", data, name, pass.Some(pools))
	default:
		return nil, nil
	}
	return []string{fault}, nil
}

func (sc class) secretFaults(ctx context.Context, c *pass.Cluster) (faults []string, err error) {
	grows := sc.AllowVolumeExpansion != nil && *sc.AllowVolumeExpansion
	provisioner, node, others := rbdProvisioner, rbdNode, []user{cephFSProvisioner, cephFSNode}
	if sc.kind != "rbd" {
		provisioner, node, others = cephFSProvisioner, cephFSNode, []user{rbdProvisioner, rbdNode}
	}
	for _, use := range []struct {
		name   string
		user   user
		needed bool
	}{
		{"provisioner", provisioner, true}, {"controller-expand", provisioner, grows}, {"controller-publish", provisioner, false},
		{"node-stage", node, sc.kind != "nfs"}, {"node-publish", node, false},
	} {
		parameter := secretParameter + use.name + "-secret"
		name, namespace := sc.Parameters[parameter+"-name"], sc.Parameters[parameter+"-namespace"]
		if name == "" && namespace == "" {
			// This pair stands in for any that is left out.
			name, namespace = sc.Parameters[secretParameter+"secret-name"], sc.Parameters[secretParameter+"secret-namespace"]
		}
		remedy, fault := fmt.Sprintf("use %s in namespace %s", use.user.secret(), c.Namespace), ""
		switch {
		case name == "" && namespace == "" && !use.needed, strings.Contains(name+namespace, "${"):
		case name == "" || namespace == "":
			fault = fmt.Sprintf("it needs %s-name and -namespace", parameter)
		case slices.ContainsFunc(others, func(u user) bool { return u.secret() == name }):
			fault = fmt.Sprintf("its Secret %s is for another type of volume", name)
		default:
			if fault, err = secretFault(ctx, c, namespace, name); err != nil {
				return nil, err
			}
		}
		if fault != "" && !slices.Contains(faults, fault+"; "+remedy) {
			faults = append(faults, fault+"; "+remedy)
		}
	}
	return faults, nil
}

func secretFault(ctx context.Context, c *pass.Cluster, namespace, name string) (string, error) {
	if len(validation.IsDNS1123Label(namespace))+len(validation.IsDNS1123Subdomain(name)) > 0 {
		return fmt.Sprintf("%.100q cannot name a Secret", namespace+"/"+name), nil
	}
	secret, found, err := c.Kube.Secrets.Get(ctx, namespace, name)
	if !found {
		return fmt.Sprintf("its Secret %s/%s does not exist", namespace, name), err
	}
	has := func(id, key string) bool { return len(secret.Data[id]) > 0 && len(secret.Data[key]) > 0 }
	switch owner := secret.Labels[kube.LabelCluster]; {
	case !has(idKey, keyKey) && !has(legacyIDKey, legacyKeyKey):
		return fmt.Sprintf("its Secret %s/%s lacks %s or %s", namespace, name, idKey, keyKey), nil
	case secret.Labels[guard.LabelCSISecret] != "" && owner == namespace && owner != c.Namespace && !c.Spec.External.Enable:
		return fmt.Sprintf("its Secret %s/%s holds a key of another cluster", namespace, name), nil
	}
	return "", nil
}
