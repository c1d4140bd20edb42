# Mons and OSDs on hosts, every type of daemon, and every kind of storage.
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {name: rook-ceph, namespace: rook-ceph}
spec:
  cephVersion: {image: "ceph.invalid/ceph:v20.2.4"}
  dataDirHostPath: /var/lib/rook
  mon: {count: 3}
  mgr:
    count: 2
    modules: [{name: rook, enabled: true}]
  dashboard: {enabled: true, ssl: true}
  logCollector: {enabled: true, maxLogSize: 500M}
  crashCollector: {daysToRetain: 30}
  cephConfig:
    global: {mon_max_pg_per_osd: "400"}
  healthCheck:
    daemonHealth:
      mon: {timeout: 60s}
  disruptionManagement: {managePodBudgets: true}
  storage: {useAllNodes: true, deviceFilter: ^sd}
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {name: blocks, namespace: rook-ceph}
spec:
  replicated: {size: 3}
  parameters: {compression_mode: aggressive}
  quotas: {maxSize: 10Gi}
---
apiVersion: ceph.rook.io/v1
kind: CephFilesystem
metadata: {name: files, namespace: rook-ceph}
spec:
  metadataPool: {replicated: {size: 3}}
  dataPools: [{name: data, replicated: {size: 3}}]
  metadataServer:
    activeCount: 1
    activeStandby: true
    resources: {limits: {memory: 4Gi}}
---
apiVersion: ceph.rook.io/v1
kind: CephObjectStore
metadata: {name: objects, namespace: rook-ceph}
spec:
  metadataPool: {replicated: {size: 3}}
  dataPool: {erasureCoded: {dataChunks: 2, codingChunks: 1}}
  gateway:
    port: 80
    instances: 1
    opsLogSidecar: {}
    rgwCommandFlags: {rgw_thread_pool_size: "256"}
---
apiVersion: ceph.rook.io/v1
kind: CephObjectStoreUser
metadata: {name: backup, namespace: rook-ceph}
spec: {store: objects, quotas: {maxBuckets: 10}}
---
apiVersion: ceph.rook.io/v1
kind: CephClient
metadata: {name: app, namespace: rook-ceph}
spec:
  caps: {mon: profile rbd, osd: profile rbd pool=blocks}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: buckets}
provisioner: rook-ceph.ceph.rook.io/bucket
reclaimPolicy: Delete
parameters: {objectStoreName: objects, objectStoreNamespace: rook-ceph}
---
apiVersion: objectbucket.io/v1alpha1
kind: ObjectBucketClaim
metadata: {name: photos, namespace: default}
spec: {storageClassName: buckets, generateBucketName: photos, additionalConfig: {maxSize: 10Gi}}
