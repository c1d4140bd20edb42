# A mon and an OSD on claims, and the inputs of a pod that are empty by default.
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {name: rook-ceph, namespace: rook-ceph}
spec:
  cephVersion: {image: "ceph.invalid/ceph:v19.2.3", imagePullPolicy: Always}
  dataDirHostPath: /srv/rook
  mon:
    count: 1
    allowMultiplePerNode: true
    volumeClaimTemplate:
      spec: {storageClassName: local, resources: {requests: {storage: 10Gi}}}
  mgr: {count: 1, allowMultiplePerNode: true}
  crashCollector: {disable: true}
  monitoring: {metricsDisabled: true, port: 9284}
  network:
    provider: host
    ipFamily: IPv4
    connections: {encryption: {enabled: true}, compression: {enabled: true}, requireMsgr2: true}
  annotations: {all: {example.test/owner: storage}}
  labels: {all: {example.test/tier: gold}}
  priorityClassNames: {all: system-node-critical}
  placement:
    all:
      tolerations: [{key: storage, operator: Exists}]
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: NotIn, values: [n4]}]}]
  resources:
    mon: {requests: {cpu: "1", memory: 2Gi}}
    mgr: {limits: {memory: 2Gi}}
    mgr-sidecar: {limits: {memory: 100Mi}}
    osd: {requests: {cpu: 500m, memory: 4Gi}, limits: {memory: 6Gi}}
  healthCheck:
    livenessProbe: {osd: {probe: {timeoutSeconds: 9}}}
    startupProbe: {mon: {disabled: true}}
  storage:
    storageClassDeviceSets:
      - name: set1
        count: 1
        portable: true
        tuneFastDeviceClass: true
        schedulerName: default-scheduler
        volumeClaimTemplates:
          - metadata: {name: data, annotations: {crushDeviceClass: nvme}}
            spec: {volumeMode: Block, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
          - metadata: {name: metadata}
            spec: {volumeMode: Block, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
