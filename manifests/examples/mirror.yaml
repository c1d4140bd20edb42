# A pool that is mirrored to another site. Apply it at both, and give each the other's token: see docs/mirroring.md.
apiVersion: ceph.rook.io/v1
kind: CephRBDMirror
metadata:
  name: rbd-mirror
  namespace: rook-ceph
spec:
  count: 1
  resources:
    requests:
      memory: 512Mi
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata:
  name: mirrored
  namespace: rook-ceph
spec:
  failureDomain: host
  replicated:
    size: 3
  mirroring:
    enabled: true
    mode: image
    snapshotSchedules:
      - interval: 5m
    peers:
      secretNames:
        - other-site
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPoolRadosNamespace
metadata:
  name: archive
  namespace: rook-ceph
spec:
  blockPoolName: mirrored
  mirroring:
    mode: image
    snapshotSchedules:
      - interval: 1d
        startTime: "02:00:00"
