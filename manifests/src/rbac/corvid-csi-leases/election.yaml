# Bound in the CSI driver's namespace, where its sidecars elect their leaders.
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [get, list, watch, create, update, delete]
