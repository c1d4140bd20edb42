ceph:
  rook-ceph:
    ConfigKeys:
      corvid/dashboard-password: v1 uid-162 493
    ElectionEpoch: 6
    FSEpoch: 9
    Filesystems:
      files:
        Followers:
        - 4122
        Ranks:
        - 4116
    LastGID: 4124
    MgrEpoch: 6
    MgrMap:
      Active: a
      GIDs:
        a: 4117
        b: 4118
    MonEpoch: 3
    OSDEpoch: 46
    OSDMap:
      BucketFlags:
        n4:
        - noout
      OSDs:
        "0":
          UpFrom: 43
        "1":
          UpFrom: 44
        "2":
          UpFrom: 43
        "3":
          Up: false
          UpFrom: 43
objects:
  cephclusters.ceph.rook.io/rook-ceph/rook-ceph:
    status:
      ceph:
        capacity:
          lastUpdated: "2000-01-01T00:05:13Z"
        lastChecked: "2000-01-01T00:05:13Z"
      conditions:
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: The spec is valid
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Accepted
      - lastHeartbeatTime: "2000-01-01T00:00:02Z"
        lastTransitionTime: "2000-01-01T00:00:02Z"
        message: Image ceph.invalid/ceph:v20.2.4 holds Ceph 20.2.4-0
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Image
      - lastHeartbeatTime: "2000-01-01T00:00:03Z"
        lastTransitionTime: "2000-01-01T00:00:03Z"
        message: 'In quorum: a, b, c'
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Mons
      - lastHeartbeatTime: "2000-01-01T00:00:03Z"
        lastTransitionTime: "2000-01-01T00:00:03Z"
        message: The daemons' keys are of generation 1
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Keys
      - lastHeartbeatTime: "2000-01-01T00:05:06Z"
        lastTransitionTime: "2000-01-01T00:00:04Z"
        message: mgr a is active
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Mgrs
      - lastHeartbeatTime: "2000-01-01T00:00:04Z"
        lastTransitionTime: "2000-01-01T00:00:04Z"
        message: the mgr's modules are as the spec lists them
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: MgrModules
      - lastHeartbeatTime: "2000-01-01T00:00:04Z"
        lastTransitionTime: "2000-01-01T00:00:04Z"
        message: the dashboard is behind Service rook-ceph-mgr-dashboard; the password
          of user admin is in Secret rook-ceph-dashboard-password
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Dashboard
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: No OSD is being removed
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: OSDRemoval
      - lastHeartbeatTime: "2000-01-01T00:05:07Z"
        lastTransitionTime: "2000-01-01T00:05:07Z"
        message: 4 OSDs are up
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: OSDs
      - lastHeartbeatTime: "2000-01-01T00:00:03Z"
        lastTransitionTime: "2000-01-01T00:00:03Z"
        message: Ceph's options are as the spec has them
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: CephConfig
      - lastHeartbeatTime: "2000-01-01T00:00:03Z"
        lastTransitionTime: "2000-01-01T00:00:03Z"
        message: the mons are published as clusterID rook-ceph in namespace rook-ceph
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: CSI
      - lastHeartbeatTime: "2000-01-01T00:00:02Z"
        lastTransitionTime: "2000-01-01T00:00:02Z"
        message: monitoring.enabled is off, so there are no ServiceMonitors
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Monitoring
      - lastHeartbeatTime: "2000-01-01T00:00:06Z"
        lastTransitionTime: "2000-01-01T00:00:06Z"
        message: node daemons follow the cluster's Ceph pods
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: NodeDaemons
      - lastHeartbeatTime: "2000-01-01T00:00:02Z"
        lastTransitionTime: "2000-01-01T00:00:02Z"
        message: No restart is pending
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Rollout
      - lastHeartbeatTime: "2000-01-01T00:00:04Z"
        lastTransitionTime: "2000-01-01T00:00:04Z"
        message: Any one failure domain may be drained
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Drains
      - lastHeartbeatTime: "2000-01-01T00:05:07Z"
        lastTransitionTime: "2000-01-01T00:05:07Z"
        message: The cluster is ready
        observedGeneration: 1
        reason: ClusterCreated
        status: "True"
        type: Ready
  configmaps/corvid-system/local-device-n1:
    data:
      devices: '[{"name":"sdb","parent":"","hasChildren":false,"devLinks":"","size":10737418240,"uuid":"","serial":"","type":"disk","rotational":false,"readOnly":false,"Partitions":null,"filesystem":"ceph_bluestore","mountpoint":"","vendor":"","model":"","wwn":"","wwnVendorExtension":"","empty":false,"real-path":"/dev/sdb","kernel-name":"sdb"}]'
  configmaps/corvid-system/local-device-n2:
    data:
      devices: '[{"name":"sdb","parent":"","hasChildren":false,"devLinks":"","size":10737418240,"uuid":"","serial":"","type":"disk","rotational":false,"readOnly":false,"Partitions":null,"filesystem":"ceph_bluestore","mountpoint":"","vendor":"","model":"","wwn":"","wwnVendorExtension":"","empty":false,"real-path":"/dev/sdb","kernel-name":"sdb"}]'
  configmaps/corvid-system/local-device-n3:
    data:
      devices: '[{"name":"sdb","parent":"","hasChildren":false,"devLinks":"","size":10737418240,"uuid":"","serial":"","type":"disk","rotational":false,"readOnly":false,"Partitions":null,"filesystem":"ceph_bluestore","mountpoint":"","vendor":"","model":"","wwn":"","wwnVendorExtension":"","empty":false,"real-path":"/dev/sdb","kernel-name":"sdb"}]'
  configmaps/corvid-system/local-device-n4:
    data:
      devices: '[{"name":"sdb","parent":"","hasChildren":false,"devLinks":"","size":10737418240,"uuid":"","serial":"","type":"disk","rotational":false,"readOnly":false,"Partitions":null,"filesystem":"ceph_bluestore","mountpoint":"","vendor":"","model":"","wwn":"","wwnVendorExtension":"","empty":false,"real-path":"/dev/sdb","kernel-name":"sdb"}]'
  configmaps/rook-ceph/corvid-noout:
    apiVersion: v1
    data:
      record: '{"bucket":"n4","since":"2000-01-01T00:05:35Z","phase":"Set"}'
      version: "1"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:05:35Z"
      generation: 1
      labels:
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-noout
      namespace: rook-ceph
      uid: uid-729
  configmaps/rook-ceph/corvid-osd-node-n1:
    data:
      record: '{"version":1,"value":{"host":"n1","inspected":"965309c3afcaf20303b6877706be374a","inputs":"965309c3afcaf20303b6877706be374a","job":"9e36184bb679bd4ae5c256446b78fdd2","made":["f1c71143-a67c-4aaf-b56a-6cadc70462ca"]}}'
      report: '{"version":1,"value":{"attempt":"a66415ee-6d6e-4f41-aaf2-1dbf0b822a76","session":"2ab19c06-52c7-4e25-9f68-5c02688e06b4","node":"n1","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"f1c71143-a67c-4aaf-b56a-6cadc70462ca","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","ready":true}}]}}'
  configmaps/rook-ceph/corvid-osd-node-n2:
    data:
      record: '{"version":1,"value":{"host":"n2","inspected":"6e0f55069345ded33631ecb81065cfec","inputs":"6e0f55069345ded33631ecb81065cfec","job":"4af74977d01cce622b698f940f7cef11","made":["bb7e14c6-9f91-4676-8375-f803aa893b63"]}}'
      report: '{"version":1,"value":{"attempt":"fa728ad3-febe-46a6-be03-5c32208fb7b3","session":"35ab10e1-1e0e-436e-8584-ed376b16c787","node":"n2","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"bb7e14c6-9f91-4676-8375-f803aa893b63","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","id":1,"ready":true}}]}}'
  configmaps/rook-ceph/corvid-osd-node-n3:
    data:
      record: '{"version":1,"value":{"host":"n3","inspected":"86f22991588d5f675c16d5883534ce3c","inputs":"86f22991588d5f675c16d5883534ce3c","job":"e4301cc763a51dd4c591422e4d51e07c","made":["8762a540-b70b-4f77-842f-a4e091cae81b"]}}'
      report: '{"version":1,"value":{"attempt":"a7581276-646e-4810-b95b-d332ff6ae45e","session":"b38b88ec-8eb4-4217-a698-69305d9b55fe","node":"n3","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"8762a540-b70b-4f77-842f-a4e091cae81b","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","id":2,"ready":true}}]}}'
  configmaps/rook-ceph/corvid-osd-node-n4:
    data:
      record: '{"version":1,"value":{"host":"n4","inspected":"dbee41023016de927e3ce5f948c6820f","inputs":"dbee41023016de927e3ce5f948c6820f","job":"8b9f1b22b602dceb315ab8ebcaeecf8b","made":["1ca8c3c3-1fd7-4598-981a-9c6bf7c1a987"]}}'
      report: '{"version":1,"value":{"attempt":"92eed5b5-d663-44bd-ad2a-bb1fba575df3","session":"d6fcb7ac-5054-401e-bfc4-a4ab93181bf9","node":"n4","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"1ca8c3c3-1fd7-4598-981a-9c6bf7c1a987","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","id":3,"ready":true}}]}}'
  nodes/n4:
    metadata:
      generation: 2
    spec:
      unschedulable: true
  poddisruptionbudgets.policy/rook-ceph/rook-ceph-osd:
    metadata:
      annotations:
        corvid/drain: '{"version":1,"mode":"Draining","domain":{"type":"host","name":"n4"},"open":[3]}'
      generation: 3
    spec:
      maxUnavailable: 0
      selector:
        matchExpressions:
        - key: ceph-osd-id
          operator: NotIn
          values:
          - "3"
revision: 735
time: "2000-01-01T00:05:36Z"
