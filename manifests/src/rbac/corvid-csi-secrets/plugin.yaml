# Bound to node plugins only while a volume is encrypted or has an RBD key of another name. A key store's Secret may be in any namespace.
- apiGroups: [""]
  resources: [secrets]
  verbs: [get]
