# One node with one blank disk, for trying corvid out. It keeps one copy of everything, so a failed disk loses it all.
# To use the storage examples on it, change each "size: 3" in them to "size: 1".
# Make its namespace first, apart from this file, so that deleting the file's objects does not delete it:
#   kubectl create namespace rook-ceph
#   kubectl label namespace rook-ceph pod-security.kubernetes.io/enforce=privileged
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata:
  name: rook-ceph
  namespace: rook-ceph
spec:
  cephVersion:
    image: quay.io/ceph/ceph:v20.2.4
  dataDirHostPath: /var/lib/rook
  mon:
    count: 1
  mgr:
    count: 1
  crashCollector:
    disable: true
  disruptionManagement:
    managePodBudgets: true
  storage:
    useAllNodes: true
    # Every disk that is blank becomes an OSD.
    useAllDevices: true
  cephConfig:
    global:
      osd_pool_default_size: "1"
      mon_warn_on_pool_no_redundancy: "false"
