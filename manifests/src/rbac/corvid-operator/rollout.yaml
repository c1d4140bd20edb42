# Before it stops a daemon, the gate checks that the next pod is within the namespace's quotas.
- apiGroups: [""]
  resources: [resourcequotas]
  verbs: [list]
