# A CephNVMeOFGateway gets only a status.
- apiGroups: [ceph.rook.io]
  resources: [cephnvmeofgateways]
  verbs: [get, list, watch, update, patch]
- apiGroups: [ceph.rook.io]
  resources: [cephnvmeofgateways/finalizers, cephnvmeofgateways/status]
  verbs: [update, patch]
