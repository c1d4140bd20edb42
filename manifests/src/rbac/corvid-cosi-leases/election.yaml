# Bound in the COSI driver's namespace, where its sidecar elects its leader.
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [get, create, update]
