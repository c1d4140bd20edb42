---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: objectbuckets.objectbucket.io
spec:
  group: objectbucket.io
  names:
    kind: ObjectBucket
    listKind: ObjectBucketList
    plural: objectbuckets
    shortNames:
    - ob
    - obs
    singular: objectbucket
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.storageClassName
      name: Storage-Class
      type: string
    - jsonPath: .spec.claimRef.namespace
      name: Claim-Namespace
      type: string
    - jsonPath: .spec.claimRef.name
      name: Claim-Name
      type: string
    - jsonPath: .spec.reclaimPolicy
      name: Reclaim-Policy
      type: string
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: ObjectBucket records the bucket that was provided for a claim.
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
              additionalState:
                additionalProperties:
                  type: string
                description: AdditionalState holds cephUser, objectStoreName and objectStoreNamespace.
                nullable: true
                type: object
              authentication:
                description: 'Authentication is always empty: keys are in the claim''s
                  Secret.'
                nullable: true
                type: object
              claimRef:
                description: ClaimRef identifies the claim.
                nullable: true
                properties:
                  apiVersion:
                    description: API version of the referent.
                    nullable: true
                    type: string
                  fieldPath:
                    description: |-
                      If referring to a piece of an object instead of an entire object, this string
                      should contain a valid JSON/Go field access statement, such as desiredState.manifest.containers[2].
                    nullable: true
                    type: string
                  kind:
                    description: |-
                      Kind of the referent.
                      More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
                    nullable: true
                    type: string
                  name:
                    description: |-
                      Name of the referent.
                      More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names
                    nullable: true
                    type: string
                  namespace:
                    description: |-
                      Namespace of the referent.
                      More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/namespaces/
                    nullable: true
                    type: string
                  resourceVersion:
                    description: |-
                      Specific resourceVersion to which this reference is made, if any.
                      More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#concurrency-control-and-consistency
                    nullable: true
                    type: string
                  uid:
                    description: |-
                      UID of the referent.
                      More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#uids
                    nullable: true
                    type: string
                type: object
                x-kubernetes-map-type: atomic
                x-kubernetes-preserve-unknown-fields: true
              endpoint:
                description: Endpoint says where the bucket is.
                nullable: true
                properties:
                  additionalConfig:
                    additionalProperties:
                      type: string
                    description: AdditionalConfig holds the claim's settings as last
                      applied.
                    nullable: true
                    type: object
                  bucketHost:
                    description: BucketHost is the host name of the S3 service.
                    nullable: true
                    type: string
                  bucketName:
                    description: BucketName is the bucket's name.
                    nullable: true
                    type: string
                  bucketPort:
                    description: BucketPort is its port.
                    format: int32
                    maximum: 65535
                    minimum: 0
                    nullable: true
                    type: integer
                  region:
                    description: Region is the S3 region.
                    nullable: true
                    type: string
                  subRegion:
                    description: SubRegion is the S3 sub-region.
                    nullable: true
                    type: string
                type: object
              reclaimPolicy:
                description: 'ReclaimPolicy is Delete or Retain: what becomes of the
                  bucket when its claim is deleted.'
                nullable: true
                type: string
              storageClassName:
                description: StorageClassName names the claim's StorageClass.
                nullable: true
                type: string
            type: object
          status:
            description: Status is what the operator last saw.
            properties:
              phase:
                description: Phase is Bound, Released or Failed.
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
