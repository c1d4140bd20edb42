---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: cephobjectstoreaccounts.ceph.rook.io
spec:
  group: ceph.rook.io
  names:
    kind: CephObjectStoreAccount
    listKind: CephObjectStoreAccountList
    plural: cephobjectstoreaccounts
    singular: cephobjectstoreaccount
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.accountID
      name: Account
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.message
      name: Message
      priority: 1
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            properties:
              accountID:
                maxLength: 20
                pattern: ^RGW\d{17}$
                type: string
                x-kubernetes-validations:
                - message: accountID is immutable
                  rule: self == oldSelf
              name:
                maxLength: 2048
                pattern: ^[a-zA-Z0-9 ._-]+$
                type: string
              rootUser:
                properties:
                  displayName:
                    maxLength: 64
                    pattern: ^[\w+=,.@-]+$
                    type: string
                  skipCreate:
                    type: boolean
                type: object
              store:
                maxLength: 253
                minLength: 1
                type: string
                x-kubernetes-validations:
                - message: store is immutable
                  rule: self == oldSelf
            required:
            - store
            type: object
          status:
            properties:
              accountID:
                type: string
              conditions:
                items:
                  properties:
                    lastHeartbeatTime:
                      format: date-time
                      type: string
                    lastTransitionTime:
                      format: date-time
                      type: string
                    message:
                      type: string
                    observedGeneration:
                      format: int64
                      type: integer
                    reason:
                      type: string
                    status:
                      type: string
                    type:
                      type: string
                  type: object
                type: array
              info:
                additionalProperties:
                  type: string
                type: object
              message:
                type: string
              observedGeneration:
                format: int64
                type: integer
              phase:
                type: string
              rootAccountSecretName:
                type: string
              warnings:
                items:
                  properties:
                    component:
                      type: string
                    message:
                      type: string
                    reason:
                      type: string
                  type: object
                type: array
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
