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
        description: CephObjectStoreAccount is an account of an object store, whose
          root user makes further users through the IAM API.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.
            type: string
          metadata:
            type: object
          spec:
            description: Spec is what the user asks for.
            properties:
              accountID:
                description: AccountID is RGW and 17 digits. By default one is generated.
                  It cannot change.
                maxLength: 20
                nullable: true
                pattern: ^RGW\d{17}$
                type: string
                x-kubernetes-validations:
                - message: accountID is immutable
                  rule: self == oldSelf
              name:
                description: Name is the account's name, which is unique in the store.
                  The default is the resource's name.
                maxLength: 2048
                nullable: true
                pattern: ^[a-zA-Z0-9 ._-]+$
                type: string
              rootUser:
                description: RootUser is the user who may do everything in the account.
                nullable: true
                properties:
                  displayName:
                    description: DisplayName is the user's name in IAM. The default
                      is root-<the resource's name>.
                    maxLength: 64
                    nullable: true
                    pattern: ^[\w+=,.@-]+$
                    type: string
                  skipCreate:
                    description: SkipCreate does without the user. One that corvid
                      has made is removed, with its Secret.
                    nullable: true
                    type: boolean
                type: object
              store:
                description: Store names a CephObjectStore of the same namespace.
                  It cannot change.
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
            default:
              observedGeneration: -1
            description: Status is what the operator last saw.
            properties:
              accountID:
                description: AccountID is the account's id.
                type: string
              conditions:
                description: Conditions say what the resource waits for, or why it
                  failed.
                items:
                  description: Condition is one aspect of a resource's state.
                  properties:
                    lastHeartbeatTime:
                      description: LastHeartbeatTime is when the condition was last
                        written.
                      format: date-time
                      type: string
                    lastTransitionTime:
                      description: LastTransitionTime is when its status last changed.
                      format: date-time
                      type: string
                    message:
                      description: Message names the object, the cause and the next
                        step.
                      type: string
                    observedGeneration:
                      description: ObservedGeneration is the generation of the spec
                        that the condition describes.
                      format: int64
                      type: integer
                    reason:
                      description: Reason is the cause, as one word for programs.
                      type: string
                    status:
                      description: Status is True, False or Unknown.
                      type: string
                    type:
                      description: Type names the aspect.
                      type: string
                  type: object
                type: array
              info:
                additionalProperties:
                  type: string
                description: Info holds facts for the resource's users, such as the
                  name of its Secret.
                type: object
              message:
                description: Message says what the resource waits for, or why it failed.
                type: string
              observedGeneration:
                description: ObservedGeneration is the generation of the spec that
                  the status describes.
                format: int64
                type: integer
              phase:
                description: Phase sums the resource up in one word.
                type: string
              rootAccountSecretName:
                description: RootAccountSecretName names the Secret with the root
                  user's key.
                type: string
              warnings:
                description: Warnings deserve attention but stop nothing.
                items:
                  description: Warning is something that deserves attention but stops
                    nothing.
                  properties:
                    component:
                      description: Component is the part of the operator that warns.
                      type: string
                    message:
                      description: Message names the object, the cause and the next
                        step.
                      type: string
                    reason:
                      description: Reason is the cause, as one word for programs.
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
