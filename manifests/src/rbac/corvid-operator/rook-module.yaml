# Only while the mgr's rook module is enabled, its ServiceAccount gets these two roles.
- apiGroups: [rbac.authorization.k8s.io]
  resources: [clusterrolebindings]
  verbs: [get, create, delete]
- apiGroups: [rbac.authorization.k8s.io]
  resources: [clusterroles]
  resourceNames: [corvid-mgr-rook-module, corvid-mgr-rook-module-cluster]
  verbs: [bind]
