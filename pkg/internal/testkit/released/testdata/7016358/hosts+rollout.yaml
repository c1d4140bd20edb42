ceph:
  rook-ceph:
    ConfigKeys:
      corvid/dashboard-password: v1 uid-162 504
    ElectionEpoch: 12
    FSEpoch: 9
    Filesystems:
      files:
        Followers:
        - 4124
        Ranks:
        - 4115
    LastGID: 4129
    MgrEpoch: 11
    MgrMap:
      GIDs:
        a: 4129
        b: 4128
    MonEpoch: 3
    OSDEpoch: 45
    OSDMap:
      OSDs:
        "0":
          UpFrom: 45
        "1":
          UpFrom: 44
        "2":
          UpFrom: 43
        "3":
          UpFrom: 43
objects:
  cephclusters.ceph.rook.io/rook-ceph/rook-ceph:
    metadata:
      generation: 2
    spec:
      priorityClassNames:
        all: system-node-critical
    status:
      ceph:
        capacity:
          lastUpdated: "2000-01-01T00:05:57Z"
        lastChanged: "2000-01-01T00:05:57Z"
        lastChecked: "2000-01-01T00:05:57Z"
        versions:
          mgr:
            ceph version 20.2.4 (0000000000000000000000000000000000000000) tentacle (stable): 1
          overall:
            ceph version 20.2.4 (0000000000000000000000000000000000000000) tentacle (stable): 11
      conditions:
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: The spec is valid
        observedGeneration: 2
        reason: Settled
        status: "True"
        type: Accepted
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:00:02Z"
        message: Image ceph.invalid/ceph:v20.2.4 holds Ceph 20.2.4-0
        observedGeneration: 2
        reason: Settled
        status: "True"
        type: Image
      - lastHeartbeatTime: "2000-01-01T00:05:57Z"
        lastTransitionTime: "2000-01-01T00:05:57Z"
        message: 'In quorum: a, b, c'
        observedGeneration: 2
        reason: Settled
        status: "True"
        type: Mons
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:00:03Z"
        message: The daemons' keys are of generation 1
        observedGeneration: 2
        reason: Settled
        status: "True"
        type: Keys
      - lastHeartbeatTime: "2000-01-01T00:05:58Z"
        lastTransitionTime: "2000-01-01T00:00:04Z"
        message: mgr b is active
        observedGeneration: 2
        reason: Settled
        status: "True"
        type: Mgrs
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:00:04Z"
        message: the mgr's modules are as the spec lists them
        observedGeneration: 2
        reason: Settled
        status: "True"
        type: MgrModules
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:00:04Z"
        message: the dashboard is behind Service rook-ceph-mgr-dashboard; the password
          of user admin is in Secret rook-ceph-dashboard-password
        observedGeneration: 2
        reason: Settled
        status: "True"
        type: Dashboard
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: No OSD is being removed
        observedGeneration: 2
        reason: Settled
        status: "True"
        type: OSDRemoval
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:05:07Z"
        message: 4 OSDs are up
        observedGeneration: 2
        reason: Settled
        status: "True"
        type: OSDs
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:00:03Z"
        message: Ceph's options are as the spec has them
        observedGeneration: 2
        reason: Settled
        status: "True"
        type: CephConfig
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:00:03Z"
        message: the mons are published as clusterID rook-ceph in namespace rook-ceph
        observedGeneration: 2
        reason: Settled
        status: "True"
        type: CSI
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:00:02Z"
        message: monitoring.enabled is off, so there are no ServiceMonitors
        observedGeneration: 2
        reason: Settled
        status: "True"
        type: Monitoring
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:00:06Z"
        message: node daemons follow the cluster's Ceph pods
        observedGeneration: 2
        reason: Settled
        status: "True"
        type: NodeDaemons
      - lastHeartbeatTime: "2000-01-01T00:05:58Z"
        lastTransitionTime: "2000-01-01T00:05:36Z"
        message: mgrs 1 of 2; waiting for mgr.a to return
        observedGeneration: 2
        reason: Restarting
        status: "False"
        type: Rollout
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:00:04Z"
        message: Any one failure domain may be drained
        observedGeneration: 2
        reason: Settled
        status: "True"
        type: Drains
      - lastHeartbeatTime: "2000-01-01T00:05:58Z"
        lastTransitionTime: "2000-01-01T00:05:36Z"
        message: mgrs 1 of 2; waiting for mgr.a to return
        observedGeneration: 2
        reason: Restarting
        status: "False"
        type: Ready
      - lastHeartbeatTime: "2000-01-01T00:05:58Z"
        lastTransitionTime: "2000-01-01T00:05:36Z"
        message: mgrs 1 of 2; waiting for mgr.a to return
        observedGeneration: 2
        reason: Restarting
        status: "True"
        type: Updating
      - lastHeartbeatTime: "2000-01-01T00:05:58Z"
        lastTransitionTime: "2000-01-01T00:05:36Z"
        message: mgrs 1 of 2; waiting for mgr.a to return
        observedGeneration: 2
        reason: ClusterProgressing
        status: "True"
        type: Progressing
      message: mgrs 1 of 2; waiting for mgr.a to return
      observedGeneration: 2
      phase: Progressing
      rollout:
        pending: 13
        total: 20
      state: Creating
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
  configmaps/rook-ceph/corvid-accepted:
    data:
      record: '{"cluster":"uid-7","spec":{"cephVersion":{"image":"ceph.invalid/ceph:v20.2.4"},"dataDirHostPath":"/var/lib/rook","mon":{"count":3},"mgr":{"count":2,"modules":[{"name":"rook","enabled":true}]},"storage":{"deviceFilter":"^sd","useAllNodes":true},"dashboard":{"enabled":true,"ssl":true},"crashCollector":{"daysToRetain":30},"logCollector":{"enabled":true,"maxLogSize":"500M"},"disruptionManagement":{"managePodBudgets":true},"healthCheck":{"daemonHealth":{"mon":{"timeout":"60s"}}},"cephConfig":{"global":{"mon_max_pg_per_osd":"400"}},"priorityClassNames":{"all":"system-node-critical"}},"image":{"name":"ceph.invalid/ceph:v20.2.4","version":"20.2.4-0","uid":167,"gid":167,"hasExporter":true}}'
  configmaps/rook-ceph/corvid-osd-node-n1:
    data:
      record: '{"version":1,"value":{"host":"n1","inspected":"965309c3afcaf20303b6877706be374a","inputs":"965309c3afcaf20303b6877706be374a","job":"9e36184bb679bd4ae5c256446b78fdd2","made":["f1c71143-a67c-4aaf-b56a-6cadc70462ca"]}}'
      report: '{"version":1,"value":{"attempt":"171ff337-2a2b-4867-b8a6-70fa66e18cb8","session":"4bac2304-c255-4152-8862-9eeb2c0e4dea","node":"n1","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"f1c71143-a67c-4aaf-b56a-6cadc70462ca","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","ready":true}}]}}'
  configmaps/rook-ceph/corvid-osd-node-n2:
    data:
      record: '{"version":1,"value":{"host":"n2","inspected":"6e0f55069345ded33631ecb81065cfec","inputs":"6e0f55069345ded33631ecb81065cfec","job":"4af74977d01cce622b698f940f7cef11","made":["bb7e14c6-9f91-4676-8375-f803aa893b63"]}}'
      report: '{"version":1,"value":{"attempt":"6a66d389-212c-4eab-bcc5-c4a04c9e8487","session":"5782ac0c-abf4-426f-af5d-bc09bf7544b0","node":"n2","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"bb7e14c6-9f91-4676-8375-f803aa893b63","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","id":1,"ready":true}}]}}'
  configmaps/rook-ceph/corvid-osd-node-n3:
    data:
      record: '{"version":1,"value":{"host":"n3","inspected":"86f22991588d5f675c16d5883534ce3c","inputs":"86f22991588d5f675c16d5883534ce3c","job":"e4301cc763a51dd4c591422e4d51e07c","made":["8762a540-b70b-4f77-842f-a4e091cae81b"]}}'
      report: '{"version":1,"value":{"attempt":"75e2e39a-2378-4302-8d8c-8807fc42edb8","session":"fd58d6d9-1425-4f1a-81d7-eac7ac30ef94","node":"n3","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"8762a540-b70b-4f77-842f-a4e091cae81b","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","id":2,"ready":true}}]}}'
  configmaps/rook-ceph/corvid-osd-node-n4:
    data:
      record: '{"version":1,"value":{"host":"n4","inspected":"dbee41023016de927e3ce5f948c6820f","inputs":"dbee41023016de927e3ce5f948c6820f","job":"8b9f1b22b602dceb315ab8ebcaeecf8b","made":["1ca8c3c3-1fd7-4598-981a-9c6bf7c1a987"]}}'
      report: '{"version":1,"value":{"attempt":"f35bcb7c-50f8-47c1-a638-a31879ae96ce","session":"1c032f12-abb5-4d87-a9a5-56a3a1baeba1","node":"n4","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"1ca8c3c3-1fd7-4598-981a-9c6bf7c1a987","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","id":3,"ready":true}}]}}'
  configmaps/rook-ceph/corvid-rollout:
    apiVersion: v1
    data:
      record: '{"id":"44bb6fc6-844a-4b9c-b6e7-d159d66d6909","kind":"osd","members":[{"deployment":"rook-ceph-osd-0","uid":"uid-252","id":"0","life":46}],"started":"2000-01-01T00:05:58.954Z"}'
      version: "1"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:05:35Z"
      generation: 1
      labels:
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-rollout
      namespace: rook-ceph
      uid: uid-725
  cronjobs.batch/rook-ceph/rook-ceph-crashcollector-pruner:
    metadata:
      annotations:
        corvid/spec-hash: 6d3eb2f3725ef99ece8f47f4a8e47196
      generation: 2
    spec:
      jobTemplate:
        spec:
          template:
            spec:
              priorityClassName: system-node-critical
  deployments.apps/rook-ceph/rook-ceph-mgr-a:
    metadata:
      annotations:
        corvid/inputs: 3e140e0d98ae291ac5ad60c899a4bdf1
      generation: 2
    spec:
      template:
        metadata:
          annotations:
            corvid/batch: 21d7ea49-d416-4f36-8ce5-677d3e502f6c
        spec:
          priorityClassName: system-node-critical
  deployments.apps/rook-ceph/rook-ceph-mgr-b:
    metadata:
      annotations:
        corvid/inputs: 0d0a922ac31022ca9f97048d5eed9a92
      generation: 2
    spec:
      template:
        metadata:
          annotations:
            corvid/batch: 9f220df9-4db6-4362-ad2a-57c0ded114a4
        spec:
          priorityClassName: system-node-critical
  deployments.apps/rook-ceph/rook-ceph-mon-a:
    metadata:
      annotations:
        corvid/inputs: c8292bc63e3280e662396c2c1c59dc80
      generation: 2
    spec:
      template:
        metadata:
          annotations:
            corvid/batch: 82c220ab-8e10-4aba-af92-fc69fb7a1d00
        spec:
          priorityClassName: system-node-critical
  deployments.apps/rook-ceph/rook-ceph-mon-b:
    metadata:
      annotations:
        corvid/inputs: c8292bc63e3280e662396c2c1c59dc80
      generation: 2
    spec:
      template:
        metadata:
          annotations:
            corvid/batch: be8677ea-5d05-4ebf-97b2-62af4b1649b2
        spec:
          priorityClassName: system-node-critical
  deployments.apps/rook-ceph/rook-ceph-mon-c:
    metadata:
      annotations:
        corvid/inputs: c8292bc63e3280e662396c2c1c59dc80
      generation: 2
    spec:
      template:
        metadata:
          annotations:
            corvid/batch: 01c44e8e-75d4-4aa8-b2cf-b07c265d096f
        spec:
          priorityClassName: system-node-critical
  poddisruptionbudgets.policy/rook-ceph/rook-ceph-mon-pdb:
    metadata:
      generation: 7
  poddisruptionbudgets.policy/rook-ceph/rook-ceph-osd:
    metadata:
      annotations:
        corvid/drain: '{"version":1,"mode":"Shut","shutUntil":"2000-01-01T00:06:28Z"}'
      generation: 3
    spec:
      maxUnavailable: 0
revision: 813
time: "2000-01-01T00:05:59Z"
