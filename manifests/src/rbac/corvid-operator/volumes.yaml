# The volumes of mons and OSDs have the reclaim policy Retain for as long as their data is wanted.
- apiGroups: [""]
  resources: [persistentvolumes]
  verbs: [patch]
