# A filesystem whose snapshots are copied to another site. The Secret "backup-site" holds the token of a filesystem there.
apiVersion: ceph.rook.io/v1
kind: CephFilesystem
metadata:
  name: documents
  namespace: rook-ceph
spec:
  metadataPool:
    replicated:
      size: 3
  dataPools:
    - name: replicated
      replicated:
        size: 3
  preserveFilesystemOnDelete: true
  metadataServer:
    activeCount: 1
    activeStandby: true
    resources:
      requests: {memory: 1Gi}
      limits: {memory: 4Gi}
  mirroring:
    enabled: true
    peers:
      secretNames: [backup-site]
    snapshotSchedules:
      - {path: /projects, interval: 1h}
    snapshotRetention:
      - {path: /projects, duration: 24h7d}
---
apiVersion: ceph.rook.io/v1
kind: CephFilesystemMirror
metadata:
  name: my-fs-mirror
  namespace: rook-ceph
spec:
  resources:
    requests: {memory: 1Gi}
    limits: {memory: 2Gi}
