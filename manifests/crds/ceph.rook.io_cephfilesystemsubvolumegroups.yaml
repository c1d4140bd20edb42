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
        description: CephFilesystemSubVolumeGroup is a directory of a filesystem that
          holds volumes, with its own quota, pool and pinning.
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
              clusterID:
                description: |-
                  ClusterID is what a StorageClass gives as its clusterID. The default is a hash, which status.info shows. It
                  cannot change.
                maxLength: 36
                minLength: 1
                nullable: true
                pattern: ^[a-zA-Z0-9_-]+$
                type: string
              csiMetadataRadosNamespace:
                description: |-
                  CSIMetadataRadosNamespace is the namespace of the metadata pool in which ceph-csi keeps its journal. The
                  default is csi. It cannot change.
                maxLength: 1024
                minLength: 1
                nullable: true
                type: string
              dataPoolName:
                description: DataPoolName is the name in Ceph of the data pool for
                  new volumes. The default is the filesystem's first.
                nullable: true
                type: string
              filesystemName:
                description: FilesystemName names the CephFilesystem. It cannot change.
                type: string
                x-kubernetes-validations:
                - message: filesystemName is immutable
                  rule: self == oldSelf
              name:
                description: Name is the group's name in Ceph. The default is the
                  resource's name. It cannot change.
                nullable: true
                type: string
              pinning:
                description: 'Pinning spreads the group over the active MDSs. The
                  default is distributed: 1.'
                nullable: true
                properties:
                  distributed:
                    description: Distributed spreads the group's volumes over all
                      ranks if it is 1.
                    maximum: 1
                    minimum: 0
                    nullable: true
                    type: integer
                  export:
                    description: Export pins the group to one rank, or with -1 to
                      none.
                    maximum: 256
                    minimum: -1
                    nullable: true
                    type: integer
                  random:
                    description: |-
                      Random is the share of directories that are pinned to a random rank. Ceph allows 0.01 at most, unless
                      mds_export_ephemeral_random_max is raised.
                    maximum: 1
                    minimum: 0
                    nullable: true
                    type: number
                type: object
              quota:
                anyOf:
                - type: integer
                - type: string
                description: Quota limits what the group holds, such as 10Gi.
                nullable: true
                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE][+-]?[0-9]{1,2}))?$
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
