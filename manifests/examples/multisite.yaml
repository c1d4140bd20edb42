# The first site of an object store that is kept at several. docs/multisite.md says what to change for each further one.
apiVersion: ceph.rook.io/v1
kind: CephObjectRealm
metadata:
  name: earth
  namespace: rook-ceph
# spec:
#   pull:
#     endpoint: https://s3.east.example.com
---
apiVersion: ceph.rook.io/v1
kind: CephObjectZoneGroup
metadata:
  name: europe
  namespace: rook-ceph
spec:
  realm: earth
---
apiVersion: ceph.rook.io/v1
kind: CephObjectZone
metadata:
  name: east
  namespace: rook-ceph
spec:
  zoneGroup: europe
  metadataPool:
    replicated:
      size: 3
  dataPool:
    replicated:
      size: 3
  # Where the other sites reach this one's gateways.
  customEndpoints:
    - https://s3.east.example.com
---
apiVersion: ceph.rook.io/v1
kind: CephObjectStore
metadata:
  name: objects
  namespace: rook-ceph
spec:
  zone:
    name: east
  gateway:
    port: 80
    instances: 2
