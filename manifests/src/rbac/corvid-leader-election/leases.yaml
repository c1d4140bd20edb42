- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [get, create, update]
