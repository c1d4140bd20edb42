package storage_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const onePool = `{replicated: {size: 1}}`

func external(w *sim.World) { connect(w, nil) }

var editBases = []editBase{
	{kind: "CephBlockPool", name: "p", spec: onePool, needs: external, more: []string{
		`{parameters: {pg_autoscale_mode: "off", pg_num: "4"}}`, `{parameters: {crush_rule: replicated_rule}}`,
		`{parameters: {allow_ec_overwrites: "true"}}`, `{deviceClass: hdd, enableCrushUpdates: true}`,
	}},
	{kind: "CephBlockPool", name: "p", spec: `{erasureCoded: {dataChunks: 3, codingChunks: 1}}`, needs: external, only: "erasureCoded.",
		more: []string{`{erasureCoded: {crushNumFailureDomains: 2, crushOSDsPerFailureDomain: 2}}`}},
	{kind: "CephBlockPool", name: "p", spec: `{replicated: {size: 2}, enableCrushUpdates: true}`, only: "failureDomain",
		needs: func(w *sim.World) { start(w, w.AddOSDDisks(1, "n2")) }, more: []string{`{parameters: {min_size: "2"}}`}},
	{kind: "CephClient", name: "app", spec: `{caps: {mon: allow r}}`, needs: external},
	{kind: "CephFilesystem", name: "myfs", needs: external,
		spec: `{metadataPool: ` + onePool + `, dataPools: [` + onePool + `], metadataServer: {activeCount: 1}}`},
	{kind: "CephObjectStore", name: storeName, needs: external, spec: storeSpec},
	{kind: "CephObjectStore", name: storeName, needs: func(w *sim.World) { start(w) }, spec: storeSpec, only: "none", more: []string{
		`{metadataPool: {replicated: {size: 2}}}`, `{metadataPool: {failureDomain: osd, enableCrushUpdates: true}}`,
	}},
	{kind: "CephObjectStoreUser", name: "u", spec: `{store: ` + storeName + `}`, needs: withBuckets},
	{kind: "CephObjectStoreAccount", name: "team", spec: `{store: ` + storeName + `}`, needs: withBuckets, describe: describeAccounts,
		values: map[string]string{"accountID": someID}},
	{kind: "CephBucketTopic", name: "events", needs: withBuckets, describe: describeEvents,
		spec: `{objectStoreName: ` + storeName + `, objectStoreNamespace: ` + sim.Namespace +
			`, endpoint: {http: {uri: "http://a.invalid"}}}`,
		values: map[string]string{"endpoint": `{http: null, amqp: {uri: "amqps://a.invalid", exchange: x, ackLevel: none}}`},
		more:   []string{`{endpoint: {http: {sendCloudEvents: true, disableVerifySSL: true}}}`}},
	{kind: "CephBucketNotification", name: "new", spec: `{topic: events}`, describe: describeEvents,
		needs: func(w *sim.World) {
			withBuckets(w)
			createTopic(w, sim.Namespace, "events")
			createTopic(w, sim.Namespace, "other")
			ask(createClaim(w, sim.Namespace, "data", claimSpec{StorageClassName: "delete", BucketName: "data"}).ready(), "new")
		},
		values: map[string]string{"events": `["s3:ObjectRemoved:*"]`, "Filters": `[{name: prefix, value: a}]`}},
	{kind: "ObjectBucketClaim", name: "c", spec: `{storageClassName: delete, bucketName: data}`, needs: withBuckets},
	{kind: "CephRBDMirror", name: "m", spec: `{count: 1}`, needs: external},
	{kind: "CephFilesystemMirror", name: "m", spec: `{}`, needs: external},
	{kind: "CephNFS", name: "share", spec: `{server: {active: 1}}`, needs: func(w *sim.World) { external(w); defaultToOneCopy(w) },
		values: map[string]string{
			"logLevel": "NIV_DEBUG", "port": "2050", "image": `"` + sim.Image("20.2.3") + `"`,
			"kerberos": `{keytabFile: {volumeSource: {secret: {secretName: given, items: [{key: k, path: krb5.keytab}]}}}}`,
			"sssd":     `{sidecar: {image: "` + sim.ImageWithoutCeph + `", sssdConfigFile: {volumeSource: {emptyDir: {}}}}}`,
		},
		describe: func(w *sim.World) []string { return graceMembers(w) }},
	{kind: "CephBlockPoolRadosNamespace", name: "n", spec: `{blockPoolName: replicapool}`,
		needs:  func(w *sim.World) { external(w); createPool(w, "replicapool", mirroredIn("image")).ready() },
		values: map[string]string{"mirroring": `{mode: image, snapshotSchedules: [{interval: 1h}]}`},
		more:   []string{`{mirroring: {mode: pool}}`, `{mirroring: {mode: image, remoteNamespace: far}}`}, describe: describeNamespaces},
	{kind: "CephFilesystemSubVolumeGroup", name: "g", spec: `{filesystemName: myfs}`, describe: describeGroups,
		needs: func(w *sim.World) {
			external(w)
			createFilesystem(w, func(s *cephv1.FilesystemSpec) { s.DataPools = append(s.DataPools, s.DataPools[0]) }).ready()
		},
		values: map[string]string{"quota": "1Gi", "dataPoolName": "myfs-data1", "distributed": "0", "random": "0.005"}},
	{kind: "CephCluster", name: sim.Namespace, needs: func(w *sim.World) { w.AddOSDDisks(1, "n1", "n2") }, describe: describeCluster,
		spec: `{cephVersion: {image: "` + sim.Image("20.2.4") + `"}, dataDirHostPath: /var/lib/rook, mon: {count: 1}, ` +
			`dashboard: {enabled: true}, storage: {nodes: [{name: n1, deviceFilter: ^sd}]}}`,
		values: clusterValues, differs: clusterDiffers, stride: 8, more: []string{
			`{healthCheck: {muteHealthWarning: {OSD_DOWN: {policy: mute}}}, storage: {fullRatio: 0.96}}`,
		}},
}

const storeSpec = `{metadataPool: ` + onePool + `, dataPool: ` + onePool + `, gateway: {port: 80}}`

// editValues has a value for each field, by the end of its path, that its type alone does not suggest.
var editValues = map[string]string{
	"capabilities": "{usage: read, users: write}", "sslOptions": "{tlsv1_2: false, noCompression: false}",
	"failureDomain": "osd", "deviceClass": "hdd", "crushRoot": "default", "compressionMode": "force", "maxSize": "1Gi",
	"parameters":      `{bulk: "true", pg_autoscale_mode: "off", pg_num_min: "2"}`,
	"imagePullPolicy": "Always",
	"algorithm":       "jerasure", "stripeUnit": "16Ki", "keyType": "aes", "keyRotationPolicy": "KeyGeneration",
	"caps":       `{osd: profile rbd}`,
	"resources":  `{limits: {memory: 4Gi}}`,
	"placement":  `{tolerations: [{operator: Exists}]}`,
	"Probe":      `{probe: {periodSeconds: 7}}`,
	"Factor":     "0.25",
	"dataPools":  `[{name: first, replicated: {size: 1}}, ` + onePool + `]`,
	"rgwConfig":  `{rgw_enable_usage_log: "false", rgw_other: "1"}`,
	"enableAPIs": "[s3, admin]", "readAffinity.type": "balance", "opMask": "[read]",
	"additionalVolumeMounts": `[{subPath: a, volumeSource: {emptyDir: {}}}]`,
	"additionalConfig":       `{maxSize: 1Gi, maxObjects: "7"}`,
	"keys":                   `[{accessKeyRef: {name: given, key: k}, secretKeyRef: {name: given, key: k}}]`,
}

var clusterValues = map[string]string{
	"cephConfig": `{global: {osd_max_scrubs: "2"}}`, "cephConfigFromSecret": `{mgr: {mgr/a/b: {name: given, key: k}}}`,
	"placement": `{all: {tolerations: [{operator: Exists}]}}`, "resources": `{osd: {limits: {memory: 4Gi}}, mon: {limits: {cpu: "1"}}}`,
	"annotations": `{all: {a: b}}`, "labels": `{all: {a: b}}`, "priorityClassNames": `{all: other}`,
	"Probe": `{osd: {probe: {periodSeconds: 7}}}`, "muteHealthWarning": `{OSD_DOWN: {policy: mute}}`,
	"dataDirHostPath": "/var/lib/other", "mon.count": "3", "modules": `[{name: stats, enabled: true}]`,
	"port": "9000", "urlPrefix": "/ceph", "prometheusEndpoint": `"http://prometheus.invalid"`, "interval": "20s", "timeout": "20m",
	"periodicity": "weekly", "maxLogSize": "100M", "schedule": `"@daily"`, "allowedCiphers": "[aes256k]",
	"fullRatio": "0.96", "backfillFullRatio": "0.88", "nearFullRatio": "0.8", "storage.config": `{deviceClass: fast}`,
	"nodes": `[{name: n1, deviceFilter: ^sd}, {name: n2, deviceFilter: ^sd}]`, "provider": "host", "ipFamily": "IPv4",
	"public": "[192.0.2.0/24]", "addressRanges.cluster": "[192.0.2.0/24]", "method": "complete", "dataSource": "random",
	"volumeClaimTemplate": `{spec: {resources: {requests: {storage: 10Gi}}}}`,
	"cephVersion.image":   `"` + sim.Image("20.2.5") + `"`,
	"kernelMountOptions":  "ms_mode=crc", "store.type": "bluestore",
}

// clusterDiffers has what an edit leaves on purpose, and that is not worth a word in status.
var clusterDiffers = func() map[string]string {
	const mgrPod, replacedMon = `^rook-ceph-mgr-a `, `rook-ceph-mon-[a-z] |-n[234] `
	return map[string]string{
		// A key outlives the daemon or the token that used it.
		"crashCollector": `crash-collector-keyring|client\.crash `, "rbdMirrorPeer": `cluster-peer-token|client\.rbd-mirror-peer `,
		// A mgr is not restarted for a port's name, a scrape annotation or its peers. An option that is unset gets its default.
		"metricsDisabled": mgrPod + `|exporter-keyring|client\.ceph-exporter `, "mgr: {count": mgrPod,
		"dashboard: {port": mgrPod + `|/ssl_server_port \["8443"`, "urlPrefix": `/url_prefix \[""`,
		// Once the spec names no class, any will do.
		"{deviceClass": `^rook-ceph-osd-0 `,
		// A mon is replaced by one of another name, on another node.
		"mon: {volumeClaimTemplate": replacedMon, "network: {hostNetwork": replacedMon, "network: {provider": replacedMon,
	}
}()

func describeCluster(w *sim.World) (lines []string) {
	w.Ceph().With(func(s *cephtest.State) {
		m := s.OSDMap
		modules := maps.Clone(s.MgrMap.Modules)
		maps.DeleteFunc(modules, func(_ string, enabled bool) bool { return !enabled })
		lines = []string{
			fmt.Sprint("mons ", len(s.MonMap.Members), s.MonMap.Ciphers, s.MonMap.Strategy), fmt.Sprint("modules ", modules),
			fmt.Sprint("OSDs ", len(m.OSDs)), fmt.Sprint("mutes ", s.Mutes),
			fmt.Sprint("ratios ", m.FullRatio, m.BackfillFullRatio, m.NearFullRatio),
		}
	})
	return append(lines, describeCSI(w))
}

func describeAccounts(w *sim.World) (lines []string) {
	editStore(w, func(s *rgwtest.State) {
		for id, account := range s.Accounts {
			lines = append(lines, fmt.Sprint(account.Name, id == someID))
		}
	})
	return lines
}

func describeEvents(w *sim.World) (lines []string) {
	for _, name := range topics(w) {
		lines = append(lines, random.ReplaceAllString(fmt.Sprint(name, topicNamed(w, name).Attributes), "*"))
	}
	for _, name := range buckets(w) {
		lines = append(lines, fmt.Sprint(bucketNamed(w, name).Notifications))
	}
	return lines
}

func describeCSI(w *sim.World) string {
	config, found := lookUp(w, w.Kube.ConfigMaps, sim.Namespace, "rook-ceph-csi-config")
	if !found {
		return ""
	}
	return random.ReplaceAllString(config.Data["csi-cluster-config-json"], "*")
}

func describeNamespaces(w *sim.World) []string {
	lines := []string{describeCSI(w)}
	for _, name := range rbdNamespaces(w) {
		space := ceph.ImageSpace{Pool: "replicapool", Namespace: name[len("name_"):]}
		w.Ceph().With(func(s *cephtest.State) {
			mirroring, schedules := s.Mirroring(space), slices.Concat(slices.Collect(maps.Values(s.MirrorSchedules(space.Pool)))...)
			lines = append(lines, fmt.Sprint(space, mirroring.Mode, schedules))
			if mirroring.Mode != ceph.MirrorDisabled {
				lines = append(lines, mirroring.Remote)
			}
		})
	}
	return lines
}

func describeGroups(w *sim.World) []string {
	lines := []string{describeCSI(w)}
	w.Ceph().With(func(s *cephtest.State) {
		fs := s.Filesystems()["myfs"]
		for _, name := range slices.Sorted(maps.Keys(fs.Subvolumes)) {
			group := fs.Group(name)
			pins := maps.Clone(group.Pins)
			maps.DeleteFunc(pins, func(_, value string) bool { return value == "0" || value == "-1" })
			lines = append(lines, fmt.Sprint(name, cmp.Or(group.DataPool, "myfs-data0"), group.Quota, pins))
		}
	})
	return lines
}
