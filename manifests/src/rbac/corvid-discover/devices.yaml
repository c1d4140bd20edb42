# Bound in the operator's namespace, where each node's pod lists its disks in a ConfigMap.
# The admission policy corvid-discover keeps it from writing any other.
- apiGroups: [""]
  resources: [configmaps]
  verbs: [get, create, update]
