- apiGroups: [ceph.rook.io]
  resources: [cephblockpools, cephclients, cephfilesystems, cephobjectstores, cephobjectstoreusers]
  verbs: [get, list, watch, update, patch]
- apiGroups: [ceph.rook.io]
  resources:
    - cephblockpools/finalizers
    - cephblockpools/status
    - cephclients/finalizers
    - cephclients/status
    - cephfilesystems/finalizers
    - cephfilesystems/status
    - cephobjectstores/finalizers
    - cephobjectstores/status
    - cephobjectstoreusers/finalizers
    - cephobjectstoreusers/status
  verbs: [update, patch]
- apiGroups: [ceph.rook.io]
  resources: [cephrbdmirrors]
  verbs: [get, list, watch, update, patch]
- apiGroups: [ceph.rook.io]
  resources: [cephrbdmirrors/finalizers, cephrbdmirrors/status]
  verbs: [update, patch]
- apiGroups: [ceph.rook.io]
  resources: [cephfilesystemmirrors, cephnfses]
  verbs: [get, list, watch, update, patch]
- apiGroups: [ceph.rook.io]
  resources: [cephfilesystemmirrors/finalizers, cephfilesystemmirrors/status, cephnfses/finalizers, cephnfses/status]
  verbs: [update, patch]
- apiGroups: [objectbucket.io]
  resources: [objectbucketclaims]
  verbs: [get, list, watch, update, patch]
- apiGroups: [objectbucket.io]
  resources: [objectbuckets]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [objectbucket.io]
  resources: [objectbucketclaims/finalizers, objectbucketclaims/status, objectbuckets/status]
  verbs: [update, patch]
# Nothing is destroyed for a resource that goes only because its CRD does.
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  verbs: [get]
