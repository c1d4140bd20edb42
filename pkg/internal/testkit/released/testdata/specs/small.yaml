# The smallest cluster that stores data.
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {name: rook-ceph, namespace: rook-ceph}
spec:
  cephVersion: {image: "ceph.invalid/ceph:v20.2.4"}
  dataDirHostPath: /var/lib/rook
  mon: {count: 1}
  crashCollector: {disable: true}
  monitoring: {metricsDisabled: true}
  storage:
    nodes: [{name: n1, devices: [{name: sdb}]}]
