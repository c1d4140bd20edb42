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
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            properties:
              additionalState:
                additionalProperties:
                  type: string
                type: object
              authentication:
                type: object
              claimRef:
                properties:
                  apiVersion:
                    type: string
                  fieldPath:
                    type: string
                  kind:
                    type: string
                  name:
                    type: string
                  namespace:
                    type: string
                  resourceVersion:
                    type: string
                  uid:
                    type: string
                type: object
                x-kubernetes-map-type: atomic
                x-kubernetes-preserve-unknown-fields: true
              endpoint:
                properties:
                  additionalConfig:
                    additionalProperties:
                      type: string
                    type: object
                  bucketHost:
                    type: string
                  bucketName:
                    type: string
                  bucketPort:
                    format: int32
                    maximum: 65535
                    minimum: 0
                    type: integer
                  region:
                    type: string
                  subRegion:
                    type: string
                type: object
              reclaimPolicy:
                type: string
              storageClassName:
                type: string
            type: object
          status:
            properties:
              phase:
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
