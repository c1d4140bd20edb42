# With Vault's Kubernetes auth the operator logs in as a cluster's OSDs do, so its own token never leaves it.
- apiGroups: [""]
  resources: [serviceaccounts/token]
  resourceNames: [rook-ceph-osd]
  verbs: [create]
