- apiGroups: [ceph.rook.io]
  resources: [cephbucketnotifications, cephbuckettopics, cephobjectstoreaccounts]
  verbs: [get, list, watch, update, patch]
- apiGroups: [ceph.rook.io]
  resources:
    - cephbucketnotifications/finalizers
    - cephbucketnotifications/status
    - cephbuckettopics/finalizers
    - cephbuckettopics/status
    - cephobjectstoreaccounts/finalizers
    - cephobjectstoreaccounts/status
  verbs: [update, patch]
