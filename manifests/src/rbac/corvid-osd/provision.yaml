# A prepare Job reports in a ConfigMap, and watches it for orders.
- apiGroups: [""]
  resources: [configmaps]
  verbs: [get, watch, update]
