# The sidecar keeps its pod's mgr_role label true.
- apiGroups: [""]
  resources: [pods]
  verbs: [get, list, watch, patch]
