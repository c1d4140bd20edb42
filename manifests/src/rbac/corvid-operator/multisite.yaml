- apiGroups: [ceph.rook.io]
  resources: [cephobjectrealms, cephobjectzonegroups, cephobjectzones]
  verbs: [get, list, watch, update, patch]
- apiGroups: [ceph.rook.io]
  resources:
    - cephobjectrealms/finalizers
    - cephobjectrealms/status
    - cephobjectzonegroups/finalizers
    - cephobjectzonegroups/status
    - cephobjectzones/finalizers
    - cephobjectzones/status
  verbs: [update, patch]
