# An S3 store, a user of it, and a claim. An application takes the ConfigMap and the Secret "photos" with envFrom.
apiVersion: ceph.rook.io/v1
kind: CephObjectStore
metadata:
  name: my-store
  namespace: rook-ceph
spec:
  metadataPool:
    replicated:
      size: 3
  dataPool:
    replicated:
      size: 3
  preservePoolsOnDelete: true
  gateway:
    port: 80
    instances: 2
---
apiVersion: ceph.rook.io/v1
kind: CephObjectStoreUser
metadata:
  name: backup
  namespace: rook-ceph
spec:
  store: my-store
  quotas:
    maxBuckets: 10
    maxSize: 100Gi
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: rook-ceph-bucket
# The part before .ceph.rook.io is the cluster's namespace.
provisioner: rook-ceph.ceph.rook.io/bucket
reclaimPolicy: Delete
parameters:
  objectStoreName: my-store
  objectStoreNamespace: rook-ceph
---
apiVersion: objectbucket.io/v1alpha1
kind: ObjectBucketClaim
metadata:
  name: photos
  namespace: default
spec:
  storageClassName: rook-ceph-bucket
  generateBucketName: photos
  additionalConfig:
    maxSize: 10Gi
