package validation

import (
	"path"
	"strings"
	"testing"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const soundSpec = `{"cephVersion": {"image": "example.test/ceph:v20"}, "dataDirHostPath": "/var/lib/rook", ` +
	`"disruptionManagement": {"managePodBudgets": true}}`

// editedCluster returns a cluster with no findings, after a merge patch in YAML to its spec.
func editedCluster(t *testing.T, edit string) *cephv1.CephCluster {
	t.Helper()
	patch, err := yaml.YAMLToJSON([]byte("{" + edit + "}"))
	if err != nil {
		t.Fatal(err)
	}
	spec, err := jsonpatch.MergePatch([]byte(soundSpec), patch)
	if err != nil {
		t.Fatal(err)
	}
	cluster := &cephv1.CephCluster{}
	if err := yaml.UnmarshalStrict(spec, &cluster.Spec); err != nil {
		t.Fatal(err)
	}
	return cluster
}

// wantOnly takes want as "path" or "path: part of the cause or the fix".
func wantOnly(t *testing.T, got Findings, severity Severity, want string) {
	t.Helper()
	at, text, _ := strings.Cut(want, ": ")
	if len(got) != 1 || got[0].Severity != severity || got[0].Path != "spec."+at || !strings.Contains(got[0].String(), text) {
		t.Fatalf("got %q, want one %s at %s", got, severity, want)
	}
	if got[0].Cause == "" || got[0].Fix == "" {
		t.Errorf("%+v lacks a cause or a fix", got[0])
	}
}

const (
	dataTemplate = `{spec: {resources: {requests: {storage: 1Gi}}}}`
	threeZones   = `zones: [{name: a, arbiter: true}, {name: b}, {name: c}]`
)

func inDeviceSet(fields string) string {
	return `storage: {storageClassDeviceSets: [{` + fields + `}]}`
}

func TestSoundClustersHaveNoFindings(t *testing.T) {
	for _, edit := range []string{
		``,
		`dataDirHostPath: /rookery/`,
		`dataDirHostPath: "/srv/my disks/ceph"`,
		`dataDirHostPath: null, mon: {volumeClaimTemplate: {}}`,
		`external: {enable: true}, cephVersion: null, dataDirHostPath: null, disruptionManagement: null`,
		`mon: {count: 1, allowMultiplePerNode: true}, network: {provider: host}`,
		`mon: {count: 9}, mgr: {count: 5, modules: [{name: balancer, settings: {balancerMode: read}}]}`,
		`mon: {count: 5, stretchCluster: {` + threeZones + `}}`,
		`network: {provider: host, addressRanges: {public: [192.0.2.0/24, "2001:db8::/32"]}}`,
		`resources: {osd-nvme: {limits: {memory: 4Gi}, requests: {memory: 4096Mi, cpu: 2, example.test/fpga: 1}}, ` +
			`mon: {limits: {memory: 1Gi}}}`,
		`healthCheck: {daemonHealth: {mon: {timeout: "0", interval: 1m30s}}}`,
		`storage: {nearFullRatio: 0.8, fullRatio: 0.9, config: {encryptedDevice: "false", osdsPerDevice: "1", initialWeight: 0.5TiB}}`,
		`storage: {nodes: [{name: a, devices: [{name: sda}]}, {name: b, devices: [{name: sda}]}]}`,
		`placement: {all: {tolerations: [{operator: Exists}]}}, annotations: {all: {Example.test/note: "any text"}}`,
		inDeviceSet(`name: set.1, count: 3, volumeClaimTemplates: [` + dataTemplate + `]`),
	} {
		if got := Cluster(editedCluster(t, edit)); len(got) > 0 {
			t.Errorf("%s: %s", edit, got)
		}
	}
}

func TestClusterErrors(t *testing.T) {
	for _, c := range [][2]string{
		{`cephVersion: null`, "cephVersion.image"},
		{`cephVersion: {image: "ceph:v20 "}`, "cephVersion.image: white space"},
		{`dataDirHostPath: null`, "dataDirHostPath"},
		{`dataDirHostPath: null, mon: {volumeClaimTemplate: {}}, storage: {useAllNodes: true}`, "dataDirHostPath"},
		{`dataDirHostPath: var/lib/rook`, "dataDirHostPath: not an absolute"},
		{`dataDirHostPath: //`, "dataDirHostPath: reserved"},
		{`dataDirHostPath: /etc/ceph/rook`, "dataDirHostPath: reserved"},
		{`dataDirHostPath: /var/tmp/../lib/rook`, `dataDirHostPath: "/var/lib/rook"`},
		{`dataDirHostPath: "/var/lib/rook\n"`, "dataDirHostPath: control"},
		{`mon: {count: 11}`, "mon.count"},
		{`mon: {count: 10}`, "mon.count"},
		{`mon: {allowMultiplePerNode: true}, network: {provider: host}`, "mon.allowMultiplePerNode"},
		{`mon: {zones: [{name: a}, {name: a}]}`, "mon.zones[1].name: twice"},
		{`mon: {stretchCluster: {zones: [{name: a}, {name: b}, {name: c}]}}`, "mon.stretchCluster.zones: 0 arbiters"},
		{`mon: {count: 7, stretchCluster: {` + threeZones + `}}`, "mon.count: 3 or 5"},
		{`mgr: {count: 6}`, "mgr.count"},
		{`mgr: {modules: [{name: dashboard}]}`, "mgr.modules[0].name: spec.dashboard.enabled"},
		{`network: {provder: host}`, `network.provder: "provider"`},
		{`network: {provider: multus}`, "network.selectors"},
		{`network: {provider: multus, hostNetwork: true, selectors: {public: net}}`, "network.hostNetwork"},
		{`network: {addressRanges: {public: [192.0.2.0/24]}}`, "network.addressRanges"},
		{`network: {provider: host, addressRanges: {cluster: [192.0.2.1]}}`, "network.addressRanges.cluster[0]"},
		{`external: {enabled: true}`, `external.enabled: "enable"`},
		{`placement: {mons: {}}`, `placement.mons: "mon"`},
		{`placement: {osd: {toleration: []}}`, `placement.osd.toleration: "tolerations"`},
		{`placement: {all: {tolerations: [{key: a, operator: Exists, value: b}]}}`, "placement.all.tolerations[0].value"},
		{`placement: {all: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: ` +
			`{nodeSelectorTerms: [{matchExpressions: [{key: a, operator: In}]}]}}}}`,
			"placement.all.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution"},
		{`labels: {all: {team: "a b"}}`, "labels.all.team"},
		{`annotations: {mgr: {"a b": c}}`, "annotations.mgr.a b"},
		{`priorityClassNames: {OSD: high}`, `priorityClassNames.OSD: "osd"`},
		{`resources: {mgr: {requests: {cpu: 1500m}, limits: {cpu: 1}}}`, "resources.mgr.requests.cpu: above the limit"},
		{`resources: {mgr: {limits: {memroy: 1Gi}}}`, `resources.mgr.limits.memroy: "memory"`},
		{`storage: {nodes: [{name: a, resources: {requests: {memory: 8Gi}, limits: {memory: 8G}}}]}`,
			"storage.nodes[0].resources.requests.memory"},
		{`storage: {deviceFilter: "sd["}`, "storage.deviceFilter"},
		{`storage: {nodes: [{name: a, devicePathFilter: "*"}]}`, "storage.nodes[0].devicePathFilter"},
		{`disruptionManagement: {pgHealthyRegex: "("}`, "disruptionManagement.pgHealthyRegex"},
		{`storage: {nodes: [{}]}`, "storage.nodes[0].name"},
		{`storage: {devices: [{name: sda}, {fullpath: /dev/sda}]}`, "storage.devices[1].name: twice"},
		{`storage: {config: {encryptDevice: "true"}}`, `storage.config.encryptDevice: "encryptedDevice"`},
		{`storage: {devices: [{name: sda, config: {encryptedDevice: "Yes"}}]}`, "storage.devices[0].config.encryptedDevice"},
		{`storage: {config: {primaryAffinity: NaN}}`, "storage.config.primaryAffinity"},
		{`storage: {fullRatio: 95}`, "storage.fullRatio"},
		{`storage: {nearFullRatio: 0.9, fullRatio: 0.8}`, "storage.fullRatio: nearFullRatio"},
		{inDeviceSet(`name: a, count: 1`), "storage.storageClassDeviceSets[0].volumeClaimTemplates"},
		{inDeviceSet(`name: A, count: 1, volumeClaimTemplates: [` + dataTemplate + `]`), "storage.storageClassDeviceSets[0].name"},
		{inDeviceSet(`name: a, count: 1, volumeClaimTemplates: [{}]`),
			"storage.storageClassDeviceSets[0].volumeClaimTemplates[0].spec.resources.requests.storage"},
		{`healthCheck: {daemonHealth: {mon: {timeout: "600"}}}`, "healthCheck.daemonHealth.mon.timeout"},
		{`logCollector: {periodicity: 2d}`, "logCollector.periodicity"},
		{`monitoring: {externalMgrEndpoints: [{ip: "192.0.2.1:9283"}]}`, "monitoring.externalMgrEndpoints[0].ip"},
		{`security: {cephx: {allowedCiphers: [aes256k], csi: {keyType: aes}}}`, "security.cephx.csi.keyType"},
		{`cephConfig: {global: {"a\nb": c}}`, "cephConfig"},
		{`cephConfigFromSecret: {global: {a: {name: s, key: ""}}}`, "cephConfigFromSecret.global.a"},
	} {
		t.Run(c[1], func(t *testing.T) { wantOnly(t, Cluster(editedCluster(t, c[0])), Error, c[1]) })
	}
}

func TestClusterWarnings(t *testing.T) {
	for _, c := range [][2]string{
		{`mon: {count: 4}`, "mon.count: even"},
		{`resources: {mon: {limits: {memory: 1G}}}`, "resources.mon.limits.memory: 1Gi"},
		{`resources: {osd-hdd: {limits: {memory: 1Gi}}}`, "resources.osd-hdd.limits.memory: 2Gi"},
		{`disruptionManagement: {managePodBudgets: false}`, "disruptionManagement.managePodBudgets: unguarded"},
		{`network: {hostNetwork: true}`, "network.hostNetwork: legacy"},
		{`storage: {directories: [{path: /osd}]}`, "storage.directories: legacy"},
		{`storage: {config: {storeType: bluestore}}`, "storage.config.storeType: legacy"},
		{`cleanupPolicy: {deleteDataDirOnHosts: yes-really-destroy-data}`, "cleanupPolicy.deleteDataDirOnHosts: legacy"},
		{`cleanupPolicy: {confirmation: "yes"}`, "cleanupPolicy.confirmation: nothing will be erased"},
		{`cleanupPolicy: {confirmation: yes-really-destroy-data}`, "cleanupPolicy.confirmation: will erase"},
		{`mon: {floatingMon: {name: c}}`, "mon.floatingMon"},
		{`network: {multiClusterService: {enabled: true}}`, "network.multiClusterService"},
		{`security: {kms: {tokenSecretName: vault}}`, "security.kms"},
		{`security: {keyRotation: {enabled: true}}`, "security.keyRotation"},
		{`security: {cephx: {daemon: {keyGeneration: 2}}}`, "security.cephx.daemon.keyGeneration"},
		{`storage: {config: {databaseSizeMB: "512"}}`, "storage.config.databaseSizeMB: ignored"},
		{`storage: {useAllNodes: true, nodes: [{name: a}]}`, "storage.nodes"},
		{`placement: {rgw: {}}`, "placement.rgw"},
		{`resources: {all: {}}`, "resources.all"},
		{`healthCheck: {livenessProbe: {mon: {probe: {exec: {command: [x]}}}}}`, "healthCheck.livenessProbe.mon.probe: handler"},
		{`external: {enable: true}, storage: {useAllNodes: true}`, "storage: external"},
	} {
		t.Run(c[1], func(t *testing.T) { wantOnly(t, Cluster(editedCluster(t, c[0])), Warning, c[1]) })
	}
}

func TestReservedDirectoryIsRefusedInAnySpelling(t *testing.T) {
	cluster := editedCluster(t, "")
	separator := rapid.SampledFrom([]string{"/", "//", "/./", "/x/../"})
	rapid.Check(t, func(t *rapid.T) {
		dir, spelt := rapid.SampledFrom([]string{"/etc/ceph", "/rook", "/var/log/ceph"}).Draw(t, "dir"), ""
		for part := range strings.SplitSeq(dir[1:], "/") {
			spelt += separator.Draw(t, "separator") + part
		}
		cluster.Spec.DataDirHostPath = spelt + rapid.SampledFrom([]string{"", "/", "/."}).Draw(t, "end")
		if got := Cluster(cluster).Errors(); len(got) != 1 || !strings.Contains(got[0].Cause, path.Clean(dir)+`" is reserved`) {
			t.Fatalf("%s: got %q", cluster.Spec.DataDirHostPath, got)
		}
	})
}

func TestClusterChange(t *testing.T) {
	for _, c := range [][3]string{
		{``, `dataDirHostPath: /srv/rook`, "dataDirHostPath: /var/lib/rook"},
		{``, `external: {enable: true}`, "external.enable"},
		{`network: {hostNetwork: true}`, `network: {provider: multus}`, "network.provider"},
		{`security: {cephx: {csi: {keyGeneration: 3}}}`, ``, "security.cephx.csi.keyGeneration: 3 or more"},
	} {
		before, after := &editedCluster(t, c[0]).Spec, &editedCluster(t, c[1]).Spec
		wantOnly(t, ClusterChange(before, after), Error, c[2])
		if got := ClusterChange(after, after); len(got) > 0 {
			t.Errorf("no change gives %s", got)
		}
	}
}
