# Bound in the operator's namespace, where each node's pod lists its disks in a ConfigMap.
- apiGroups: [""]
  resources: [configmaps]
  verbs: [get, create, update]
