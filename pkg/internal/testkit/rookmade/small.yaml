# One mon, one mgr and one OSD, with no more of Rook's fields than corvid reads. The keys are made up.
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata:
  name: rook-ceph
  namespace: rook-ceph
  finalizers: [cephcluster.ceph.rook.io]
spec:
  cephVersion: {image: "lab.invalid/ceph:v20.2.4"}
  dataDirHostPath: /var/lib/rook
  mon: {count: 1}
  mgr: {count: 1}
  crashCollector: {disable: true}
  monitoring: {metricsDisabled: true}
  # Rook writes its empty structs back.
  cleanupPolicy: {sanitizeDisks: {}}
  network: {multiClusterService: {}}
  storage:
    store: {}
    nodes: [{name: n1, resources: {}, devices: [{name: /dev/loop0}]}]
status:
  phase: Ready
  state: Created
  version: {image: "lab.invalid/ceph:v20.2.4", version: 20.2.4-0}
  ceph: {fsid: 3f1b7c52-9d04-4e6a-8b21-5a7c0e9d4f13, health: HEALTH_OK, capacity: {bytesTotal: 10737418240}}
  cephx: {mgr: {keyCephVersion: 20.2.4-0, keyGeneration: 1}}
  storage: {deviceClasses: [{name: hdd}], osd: {storeType: {bluestore: 1}}}
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {name: scratch, namespace: rook-ceph, finalizers: [cephblockpool.ceph.rook.io]}
spec:
  application: ""
  failureDomain: host
  erasureCoded: {codingChunks: 0, dataChunks: 0}
  replicated: {size: 1, requireSafeReplicaSize: false}
  statusCheck: {mirror: {}}
status: {phase: Ready, poolID: 2, info: {failureDomain: host, type: Replicated}}
---
apiVersion: ceph.rook.io/v1
kind: CephClient
metadata: {name: reader, namespace: rook-ceph, finalizers: [cephclient.ceph.rook.io]}
spec:
  caps: {mon: allow r}
status: {phase: Ready, info: {secretName: rook-ceph-client-reader}}
---
apiVersion: v1
kind: Secret
metadata:
  name: rook-ceph-mon
  namespace: rook-ceph
  ownerReferences: [{apiVersion: ceph.rook.io/v1, kind: CephCluster, name: rook-ceph, uid: 6e0d2a4c-1b7f-4c39-a5d8-2f9b3e7c1a60}]
  finalizers: [ceph.rook.io/disaster-protection]
type: kubernetes.io/rook
stringData:
  fsid: 3f1b7c52-9d04-4e6a-8b21-5a7c0e9d4f13
  mon-secret: AgAAAAAAAAAAACAAAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQE=
  ceph-username: client.admin
  ceph-secret: AgAAAAAAAAAAACAAAgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgI=
---
apiVersion: v1
kind: Secret
metadata:
  name: rook-ceph-mons-keyring
  namespace: rook-ceph
  ownerReferences: [{apiVersion: ceph.rook.io/v1, kind: CephCluster, name: rook-ceph, uid: 6e0d2a4c-1b7f-4c39-a5d8-2f9b3e7c1a60}]
type: kubernetes.io/rook
stringData:
  keyring: |
    [mon.]
      key = AgAAAAAAAAAAACAAAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQE=
      caps mon = "allow *"
    [client.admin]
      key = AgAAAAAAAAAAACAAAgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgI=
      caps mds = "allow *"
      caps mon = "allow *"
      caps osd = "allow *"
      caps mgr = "allow *"
---
apiVersion: v1
kind: Secret
metadata:
  name: rook-ceph-mgr-a-keyring
  namespace: rook-ceph
  ownerReferences: [{apiVersion: ceph.rook.io/v1, kind: CephCluster, name: rook-ceph, uid: 6e0d2a4c-1b7f-4c39-a5d8-2f9b3e7c1a60}]
type: kubernetes.io/rook
stringData:
  keyring: |
    [mgr.a]
      key = AgAAAAAAAAAAACAAAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwM=
      caps mon = "allow profile mgr"
      caps mds = "allow *"
      caps osd = "allow *"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: rook-ceph-mon-endpoints
  namespace: rook-ceph
  ownerReferences: [{apiVersion: ceph.rook.io/v1, kind: CephCluster, name: rook-ceph, uid: 6e0d2a4c-1b7f-4c39-a5d8-2f9b3e7c1a60}]
  finalizers: [ceph.rook.io/disaster-protection]
data:
  data: a=198.18.7.10:6789
  mapping: '{"node":{"a":{"Name":"n1","Hostname":"n1","Address":"10.77.0.11"}}}'
  maxMonId: "0"
---
apiVersion: v1
kind: Service
metadata:
  name: rook-ceph-mon-a
  namespace: rook-ceph
  ownerReferences: [{apiVersion: ceph.rook.io/v1, kind: CephCluster, name: rook-ceph, uid: 6e0d2a4c-1b7f-4c39-a5d8-2f9b3e7c1a60}]
  labels: &labels {app: rook-ceph-mon, rook_cluster: rook-ceph, mon_cluster: rook-ceph, ceph_daemon_id: a, mon: a}
spec:
  clusterIP: 198.18.7.10
  selector: *labels
  ports: [{name: tcp-msgr1, port: 6789}, {name: tcp-msgr2, port: 3300}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: rook-ceph-mon-a
  namespace: rook-ceph
  ownerReferences: [{apiVersion: ceph.rook.io/v1, kind: CephCluster, name: rook-ceph, uid: 6e0d2a4c-1b7f-4c39-a5d8-2f9b3e7c1a60}]
  labels: &labels
    app: rook-ceph-mon
    rook_cluster: rook-ceph
    ceph_daemon_type: mon
    ceph_daemon_id: "a"
    mon: "a"
    mon_cluster: rook-ceph
    mon_daemon: "true"
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: rook-ceph-mon, rook_cluster: rook-ceph, mon_cluster: rook-ceph, ceph_daemon_id: a, mon: a}
  template:
    metadata: {labels: *labels}
    spec:
      nodeSelector: {kubernetes.io/hostname: n1}
      containers:
      - name: mon
        image: lab.invalid/ceph:v20.2.4
        command: [ceph-mon]
        args: [--fsid=3f1b7c52-9d04-4e6a-8b21-5a7c0e9d4f13, --id=a, --public-addr=198.18.7.10]
      volumes: [{name: ceph-daemon-data, hostPath: {path: /var/lib/rook/mon-a/data}}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: rook-ceph-mgr-a
  namespace: rook-ceph
  ownerReferences: [{apiVersion: ceph.rook.io/v1, kind: CephCluster, name: rook-ceph, uid: 6e0d2a4c-1b7f-4c39-a5d8-2f9b3e7c1a60}]
  labels: &labels
    app: rook-ceph-mgr
    rook_cluster: rook-ceph
    ceph_daemon_type: mgr
    ceph_daemon_id: "a"
    mgr: "a"
    instance: a
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: rook-ceph-mgr, rook_cluster: rook-ceph, ceph_daemon_id: a, instance: a, mgr: a}
  template:
    metadata: {labels: *labels}
    spec:
      containers:
      - name: mgr
        image: lab.invalid/ceph:v20.2.4
        command: [ceph-mgr]
        args: [--fsid=3f1b7c52-9d04-4e6a-8b21-5a7c0e9d4f13, --id=a]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: rook-ceph-osd-0
  namespace: rook-ceph
  ownerReferences: [{apiVersion: ceph.rook.io/v1, kind: CephCluster, name: rook-ceph, uid: 6e0d2a4c-1b7f-4c39-a5d8-2f9b3e7c1a60}]
  labels: &labels
    app: rook-ceph-osd
    rook_cluster: rook-ceph
    ceph_daemon_type: osd
    ceph_daemon_id: "0"
    osd: "0"
    ceph-osd-id: "0"
    device-class: hdd
    device-type: hdd
    encrypted: "false"
    failure-domain: n1
    osd-store: bluestore
    portable: "false"
    topology-location-host: n1
    topology-location-root: default
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: rook-ceph-osd, rook_cluster: rook-ceph, ceph-osd-id: "0"}
  template:
    metadata: {labels: *labels}
    spec:
      nodeSelector: {kubernetes.io/hostname: n1}
      containers:
      - name: osd
        image: lab.invalid/ceph:v20.2.4
        command: [ceph-osd]
        args: [--id, "0", --fsid, 3f1b7c52-9d04-4e6a-8b21-5a7c0e9d4f13, --crush-location=root=default host=n1]
        env:
        - {name: ROOK_OSD_ID, value: "0"}
        - {name: ROOK_OSD_UUID, value: 8c2e5f70-4a1d-4b96-9e33-7d6a1c0b5e24}
        - {name: ROOK_BLOCK_PATH, value: /dev/loop0}
        - {name: ROOK_CV_MODE, value: raw}
