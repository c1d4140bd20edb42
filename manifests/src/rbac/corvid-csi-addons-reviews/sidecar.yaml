# Bound only with CSI_ENABLE_CSIADDONS.
- apiGroups: [authentication.k8s.io]
  resources: [tokenreviews]
  verbs: [create]
- apiGroups: [replication.storage.openshift.io]
  resources: [volumegroupreplicationclasses, volumegroupreplicationcontents]
  verbs: [get, list, watch]
