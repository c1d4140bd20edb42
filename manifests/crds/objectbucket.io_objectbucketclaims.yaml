---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: objectbucketclaims.objectbucket.io
spec:
  group: objectbucket.io
  names:
    kind: ObjectBucketClaim
    listKind: ObjectBucketClaimList
    plural: objectbucketclaims
    shortNames:
    - obc
    - obcs
    singular: objectbucketclaim
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.storageClassName
      name: Storage-Class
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
        description: ObjectBucketClaim asks for an S3 bucket. A ConfigMap and a Secret
          of the same name say how to reach it.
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
              additionalConfig:
                additionalProperties:
                  type: string
                description: AdditionalConfig holds quotas and other settings, such
                  as maxObjects and maxSize.
                nullable: true
                type: object
              bucketName:
                description: BucketName is the bucket's exact name.
                nullable: true
                type: string
              generateBucketName:
                description: GenerateBucketName is the start of a generated name.
                nullable: true
                type: string
              objectBucketName:
                description: ObjectBucketName names the ObjectBucket that is bound
                  to the claim.
                nullable: true
                type: string
              storageClassName:
                description: StorageClassName names the StorageClass, which names
                  the object store.
                nullable: true
                type: string
            type: object
          status:
            default:
              observedGeneration: -1
            description: Status is what the operator last saw.
            properties:
              conditions:
                description: Conditions say what the claim waits for, or why it failed.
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
              message:
                description: Message says what the claim waits for, or why it failed.
                type: string
              observedGeneration:
                description: ObservedGeneration is the generation of the spec that
                  the status describes.
                format: int64
                type: integer
              phase:
                description: Phase is Pending, Bound, Released or Failed.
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
