# Rook's other kinds block the deletion of their cluster, and are named at a takeover.
- apiGroups: [ceph.rook.io]
  resources:
    - cephbucketnotifications
    - cephbuckettopics
    - cephobjectstoreaccounts
  verbs: [list]
