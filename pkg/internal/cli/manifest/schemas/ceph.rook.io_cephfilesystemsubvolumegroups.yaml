---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: cephfilesystemsubvolumegroups.ceph.rook.io
spec:
  group: ceph.rook.io
  names:
    kind: CephFilesystemSubVolumeGroup
    listKind: CephFilesystemSubVolumeGroupList
    plural: cephfilesystemsubvolumegroups
    shortNames:
    - cephfssvg
    - cephsvg
    singular: cephfilesystemsubvolumegroup
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .spec.filesystemName
      name: Filesystem
      type: string
    - jsonPath: .spec.quota
      name: Quota
      type: string
    - jsonPath: .status.info.pinning
      name: Pinning
      priority: 1
      type: string
    - jsonPath: .status.info.clusterID
      name: ClusterID
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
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
              clusterID:
                maxLength: 36
                minLength: 1
                pattern: ^[a-zA-Z0-9_-]+$
                type: string
              csiMetadataRadosNamespace:
                maxLength: 1024
                minLength: 1
                type: string
              dataPoolName:
                type: string
              filesystemName:
                type: string
                x-kubernetes-validations:
                - message: filesystemName is immutable
                  rule: self == oldSelf
              name:
                type: string
              pinning:
                properties:
                  distributed:
                    maximum: 1
                    minimum: 0
                    type: integer
                  export:
                    maximum: 256
                    minimum: -1
                    type: integer
                  random:
                    maximum: 1
                    minimum: 0
                    type: number
                type: object
              quota:
                anyOf:
                - type: integer
                - type: string
                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                x-kubernetes-int-or-string: true
            required:
            - filesystemName
            type: object
            x-kubernetes-validations:
            - message: name is immutable
              rule: 'has(self.name) ? has(oldSelf.name) && self.name == oldSelf.name
                : !has(oldSelf.name)'
            - message: clusterID is immutable
              rule: 'has(self.clusterID) ? has(oldSelf.clusterID) && self.clusterID
                == oldSelf.clusterID : !has(oldSelf.clusterID)'
            - rule: 'has(self.csiMetadataRadosNamespace) ? has(oldSelf.csiMetadataRadosNamespace)
                && self.csiMetadataRadosNamespace == oldSelf.csiMetadataRadosNamespace
                : !has(oldSelf.csiMetadataRadosNamespace)'
          status:
            properties:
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
