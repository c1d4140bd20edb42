# Bound only with CSI_ENABLE_ENCRYPTION: the driver logs in to a tenant's Vault as that tenant's account.
- apiGroups: [""]
  resources: [serviceaccounts]
  verbs: [get]
- apiGroups: [""]
  resources: [serviceaccounts/token]
  verbs: [create]
