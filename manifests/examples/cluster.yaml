# A production cluster: three or more nodes with the label corvid/storage=true, each with the same kind of blank disks.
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
    count: 3
  mgr:
    count: 2
  dashboard:
    enabled: true
    ssl: true
  logCollector:
    enabled: true
    maxLogSize: 500M
  crashCollector:
    daysToRetain: 30
  security:
    cephx:
      csi:
        # Kernels before 7.0 cannot use the newer key type.
        keyType: aes
  placement:
    all:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
            - matchExpressions:
                - {key: corvid/storage, operator: In, values: ["true"]}
  storage:
    useAllNodes: true
    # Only blank disks are taken. Narrow this to the ones that are meant for Ceph.
    deviceFilter: ^(sd[b-z]|nvme[1-9]n1)$
  disruptionManagement:
    managePodBudgets: true
  priorityClassNames:
    mon: system-node-critical
    osd: system-node-critical
    mgr: system-cluster-critical
  resources:
    mon:
      requests: {cpu: "1", memory: 2Gi}
      limits: {memory: 2Gi}
    mgr:
      requests: {cpu: 500m, memory: 1Gi}
      limits: {memory: 2Gi}
    osd:
      requests: {cpu: "1", memory: 4Gi}
      limits: {memory: 6Gi}
