# Pods that inspect or prepare disks report in ConfigMaps.
- apiGroups: [""]
  resources: [configmaps]
  verbs: [get, create, update, patch]
