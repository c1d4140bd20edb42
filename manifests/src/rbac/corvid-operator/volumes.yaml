- apiGroups: [ceph.rook.io]
  resources: [cephblockpoolradosnamespaces, cephfilesystemsubvolumegroups]
  verbs: [get, list, watch, update, patch]
- apiGroups: [ceph.rook.io]
  resources:
    - cephblockpoolradosnamespaces/finalizers
    - cephblockpoolradosnamespaces/status
    - cephfilesystemsubvolumegroups/finalizers
    - cephfilesystemsubvolumegroups/status
  verbs: [update, patch]
# A finalizer keeps a lost node's volumes from attaching elsewhere until its clients are blocklisted.
- apiGroups: [storage.k8s.io]
  resources: [volumeattachments]
  verbs: [patch]
# The volume of a mon or OSD is set to Retain, so that it outlives its claim's namespace.
- apiGroups: [""]
  resources: [persistentvolumes]
  verbs: [patch]
