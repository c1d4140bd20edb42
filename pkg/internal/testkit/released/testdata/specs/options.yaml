# The inputs of a pod that come from Secrets, ConfigMaps and rarer fields. The certificate was made up for this file.
apiVersion: v1
kind: Secret
metadata: {name: gateway-tls, namespace: rook-ceph}
data:
  tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJpRENDQVMrZ0F3SUJBZ0lVY1h2cjBkbzRDZjB4Q0E5M2k3THlYa1R4NUwwd0NnWUlLb1pJemowRUF3SXcKR2pFWU1CWUdBMVVFQXd3UFoyRjBaWGRoZVM1cGJuWmhiR2xrTUI0WERUSTJNVEl6TVRBeE1qQXlPRm9YRFRJMwpNREV3TVRBeE1qQXlPRm93R2pFWU1CWUdBMVVFQXd3UFoyRjBaWGRoZVM1cGJuWmhiR2xrTUZrd0V3WUhLb1pJCnpqMENBUVlJS29aSXpqMERBUWNEUWdBRVBnUEo4WmhiK0hETXMxaUlOTkJnU3hKc1N1N3BFZ0VwcCtod2pQVEgKZTdKTVJFSy94dmFPYmlDRy9xMHZXN0h2aDI1MVlXQXlwR2N0ZTVGc0JFOXNRNk5UTUZFd0hRWURWUjBPQkJZRQpGTGM5cXNxbWlpS3BQd0Zxc1diWUhDcUl4TDkxTUI4R0ExVWRJd1FZTUJhQUZMYzlxc3FtaWlLcFB3RnFzV2JZCkhDcUl4TDkxTUE4R0ExVWRFd0VCL3dRRk1BTUJBZjh3Q2dZSUtvWkl6ajBFQXdJRFJ3QXdSQUlnTHlKVSs2NlIKc3EzaFo1WS9sT0pheXBkMHlqWStYUDNjbXJUaHVNRWJiamNDSUQ0aDRPOFIzTnFJUlhCRmEwbHM2c1BSQlVpZQpPQm00ZXNEd2hQU1BrWlNJCi0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K
  tls.key: LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0tCk1JR0hBZ0VBTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEJHMHdhd0lCQVFRZ2R3b0dLUXRnSm4zWnp4Sm4Kbmd4U21LWjBRbnQ4aHA4cFQ5bnh6YU1BQWIraFJBTkNBQVErQThueG1GdjRjTXl6V0lnMDBHQkxFbXhLN3VrUwpBU21uNkhDTTlNZDdza3hFUXIvRzlvNXVJSWIrclM5YnNlK0hiblZoWURLa1p5MTdrV3dFVDJ4RAotLS0tLUVORCBQUklWQVRFIEtFWS0tLS0tCg==
  cabundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJpRENDQVMrZ0F3SUJBZ0lVY1h2cjBkbzRDZjB4Q0E5M2k3THlYa1R4NUwwd0NnWUlLb1pJemowRUF3SXcKR2pFWU1CWUdBMVVFQXd3UFoyRjBaWGRoZVM1cGJuWmhiR2xrTUI0WERUSTJNVEl6TVRBeE1qQXlPRm9YRFRJMwpNREV3TVRBeE1qQXlPRm93R2pFWU1CWUdBMVVFQXd3UFoyRjBaWGRoZVM1cGJuWmhiR2xrTUZrd0V3WUhLb1pJCnpqMENBUVlJS29aSXpqMERBUWNEUWdBRVBnUEo4WmhiK0hETXMxaUlOTkJnU3hKc1N1N3BFZ0VwcCtod2pQVEgKZTdKTVJFSy94dmFPYmlDRy9xMHZXN0h2aDI1MVlXQXlwR2N0ZTVGc0JFOXNRNk5UTUZFd0hRWURWUjBPQkJZRQpGTGM5cXNxbWlpS3BQd0Zxc1diWUhDcUl4TDkxTUI4R0ExVWRJd1FZTUJhQUZMYzlxc3FtaWlLcFB3RnFzV2JZCkhDcUl4TDkxTUE4R0ExVWRFd0VCL3dRRk1BTUJBZjh3Q2dZSUtvWkl6ajBFQXdJRFJ3QXdSQUlnTHlKVSs2NlIKc3EzaFo1WS9sT0pheXBkMHlqWStYUDNjbXJUaHVNRWJiamNDSUQ0aDRPOFIzTnFJUlhCRmEwbHM2c1BSQlVpZQpPQm00ZXNEd2hQU1BrWlNJCi0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K
---
apiVersion: v1
kind: ConfigMap
metadata: {name: rook-config-override, namespace: rook-ceph}
data: {config: "[global]\nosd_pool_default_size = 1\n"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: rook-config-override-n1, namespace: rook-ceph, labels: {node.config.rook.io/osd: ""}}
data: {config: "[osd]\nosd_max_backfills = 2\n"}
---
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {name: rook-ceph, namespace: rook-ceph}
spec:
  cephVersion: {image: "ceph.invalid/ceph:v20.2.4"}
  dataDirHostPath: /var/lib/rook
  mon: {count: 1}
  network:
    provider: multus
    selectors: {public: front, cluster: networks/back}
    addressRanges: {public: [203.0.113.0/25], cluster: [203.0.113.128/25]}
    dualStack: true
  placement:
    all:
      tolerations: [{key: storage, operator: Exists}]
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [n1]}]}]
  storage:
    nodes:
      - name: n1
        devices: [{name: sdb, config: {deviceClass: ssd}}]
        resources: {limits: {memory: 5Gi}}
---
apiVersion: ceph.rook.io/v1
kind: CephObjectStore
metadata: {name: objects, namespace: rook-ceph}
spec:
  metadataPool: {replicated: {size: 1}}
  dataPool: {replicated: {size: 1}}
  healthCheck: {readinessProbe: {probe: {periodSeconds: 7}}}
  gateway:
    securePort: 443
    sslCertificateRef: gateway-tls
    caBundleRef: gateway-tls
    disableMultisiteSyncTraffic: true
    additionalVolumeMounts: [{subPath: ldap, volumeSource: {secret: {secretName: gateway-tls}}}]
