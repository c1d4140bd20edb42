---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: cephobjectstoreusers.ceph.rook.io
spec:
  group: ceph.rook.io
  names:
    kind: CephObjectStoreUser
    listKind: CephObjectStoreUserList
    plural: cephobjectstoreusers
    shortNames:
    - rcou
    - objectuser
    - cephosu
    singular: cephobjectstoreuser
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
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
        description: CephObjectStoreUser is an S3 user, whose keys are kept in a Secret.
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
              accountRef:
                description: AccountRef puts the user in an account, which owns its
                  buckets and says what it may do. A user cannot leave an account.
                nullable: true
                properties:
                  name:
                    description: Name names a CephObjectStoreAccount of the same namespace
                      and store.
                    nullable: true
                    type: string
                type: object
              capabilities:
                description: Capabilities give access to the admin API.
                nullable: true
                properties:
                  accounts:
                    allOf:
                    - enum:
                      - '*'
                      - read
                      - write
                      - read, write
                    description: Accounts covers accounts.
                    nullable: true
                    type: string
                  amz-cache:
                    allOf:
                    - enum:
                      - '*'
                      - read
                      - write
                      - read, write
                    description: AMZCache covers the cache API.
                    nullable: true
                    type: string
                  bilog:
                    allOf:
                    - enum:
                      - '*'
                      - read
                      - write
                      - read, write
                    description: Bilog covers bucket index logs.
                    nullable: true
                    type: string
                  bucket:
                    allOf:
                    - enum:
                      - '*'
                      - read
                      - write
                      - read, write
                    description: Bucket is another spelling of buckets.
                    nullable: true
                    type: string
                  buckets:
                    allOf:
                    - enum:
                      - '*'
                      - read
                      - write
                      - read, write
                    description: Buckets covers buckets.
                    nullable: true
                    type: string
                  datalog:
                    allOf:
                    - enum:
                      - '*'
                      - read
                      - write
                      - read, write
                    description: Datalog covers the data log.
                    nullable: true
                    type: string
                  info:
                    allOf:
                    - enum:
                      - '*'
                      - read
                      - write
                      - read, write
                    description: Info covers facts about the cluster.
                    nullable: true
                    type: string
                  mdlog:
                    allOf:
                    - enum:
                      - '*'
                      - read
                      - write
                      - read, write
                    description: Mdlog covers the metadata log.
                    nullable: true
                    type: string
                  metadata:
                    allOf:
                    - enum:
                      - '*'
                      - read
                      - write
                      - read, write
                    description: Metadata covers metadata.
                    nullable: true
                    type: string
                  oidc-provider:
                    allOf:
                    - enum:
                      - '*'
                      - read
                      - write
                      - read, write
                    description: OIDCProvider covers OpenID Connect providers.
                    nullable: true
                    type: string
                  ratelimit:
                    allOf:
                    - enum:
                      - '*'
                      - read
                      - write
                      - read, write
                    description: Ratelimit covers rate limits.
                    nullable: true
                    type: string
                  roles:
                    allOf:
                    - enum:
                      - '*'
                      - read
                      - write
                      - read, write
                    description: Roles covers roles.
                    nullable: true
                    type: string
                  usage:
                    allOf:
                    - enum:
                      - '*'
                      - read
                      - write
                      - read, write
                    description: Usage covers usage statistics.
                    nullable: true
                    type: string
                  user:
                    allOf:
                    - enum:
                      - '*'
                      - read
                      - write
                      - read, write
                    description: User is another spelling of users.
                    nullable: true
                    type: string
                  user-policy:
                    allOf:
                    - enum:
                      - '*'
                      - read
                      - write
                      - read, write
                    description: UserPolicy covers users' policies.
                    nullable: true
                    type: string
                  userInfoWithoutKeys:
                    allOf:
                    - enum:
                      - '*'
                      - read
                      - write
                      - read, write
                    description: UserInfoWithoutKeys covers users without their keys.
                    nullable: true
                    type: string
                  users:
                    allOf:
                    - enum:
                      - '*'
                      - read
                      - write
                      - read, write
                    description: Users covers users.
                    nullable: true
                    type: string
                  zone:
                    allOf:
                    - enum:
                      - '*'
                      - read
                      - write
                      - read, write
                    description: Zone covers zones.
                    nullable: true
                    type: string
                type: object
              clusterNamespace:
                description: ClusterNamespace is the store's namespace, if it is not
                  the user's.
                nullable: true
                type: string
              displayName:
                description: DisplayName is shown in listings. The default is the
                  resource's name.
                nullable: true
                type: string
              keys:
                description: Keys are the user's keys. By default one is generated.
                items:
                  description: UserKeySpec is an S3 key pair from Secrets.
                  properties:
                    accessKeyRef:
                      description: AccessKeyRef selects the access key.
                      nullable: true
                      properties:
                        key:
                          description: The key of the secret to select from.  Must
                            be a valid secret key.
                          type: string
                        name:
                          default: ""
                          description: |-
                            Name of the referent.
                            This field is effectively required, but due to backwards compatibility is
                            allowed to be empty. Instances of this type with an empty value here are
                            almost certainly wrong.
                            More info: https://kubernetes.
                          type: string
                        optional:
                          description: Specify whether the Secret or its key must
                            be defined
                          nullable: true
                          type: boolean
                      required:
                      - key
                      type: object
                      x-kubernetes-map-type: atomic
                    secretKeyRef:
                      description: SecretKeyRef selects the secret key.
                      nullable: true
                      properties:
                        key:
                          description: The key of the secret to select from.  Must
                            be a valid secret key.
                          type: string
                        name:
                          default: ""
                          description: |-
                            Name of the referent.
                            This field is effectively required, but due to backwards compatibility is
                            allowed to be empty. Instances of this type with an empty value here are
                            almost certainly wrong.
                            More info: https://kubernetes.
                          type: string
                        optional:
                          description: Specify whether the Secret or its key must
                            be defined
                          nullable: true
                          type: boolean
                      required:
                      - key
                      type: object
                      x-kubernetes-map-type: atomic
                  type: object
                nullable: true
                type: array
              opMask:
                description: OpMask are the operations that the user may do. Left
                  out, it allows all; empty, none.
                items:
                  enum:
                  - read
                  - write
                  - delete
                  type: string
                nullable: true
                type: array
              quotas:
                description: Quotas limit what the user stores.
                nullable: true
                properties:
                  maxBuckets:
                    description: MaxBuckets is the limit in buckets. The default is
                      1000.
                    nullable: true
                    type: integer
                  maxObjects:
                    description: MaxObjects is the limit in objects.
                    format: int64
                    nullable: true
                    type: integer
                  maxSize:
                    anyOf:
                    - type: integer
                    - type: string
                    description: MaxSize is the limit in bytes.
                    nullable: true
                    pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE][+-]?[0-9]{1,2}))?$
                    x-kubernetes-int-or-string: true
                type: object
              store:
                description: Store names the CephObjectStore.
                nullable: true
                type: string
            type: object
          status:
            default:
              observedGeneration: -1
            description: Status is what the operator last saw.
            properties:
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
