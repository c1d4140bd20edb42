ceph:
  rook-ceph:
    ConfigKeys:
      corvid/dashboard-password: v1 uid-162 511
    ElectionEpoch: 7
    FSEpoch: 12
    Filesystems:
      files:
        Followers:
        - 4127
        Ranks:
        - 4124
    LastGID: 4127
    MgrEpoch: 9
    MgrMap:
      GIDs:
        a: 4126
        b: 4121
    MonEpoch: 3
    OSDEpoch: 44
    OSDMap:
      OSDs:
        "0":
          Up: false
          UpFrom: 43
        "1":
          UpFrom: 43
        "2":
          UpFrom: 43
        "3":
          UpFrom: 43
cut:
  n1: "2000-01-01T00:05:35Z"
objects:
  cephclusters.ceph.rook.io/rook-ceph/rook-ceph:
    status:
      ceph:
        capacity:
          lastUpdated: "2000-01-01T00:06:22Z"
        details:
          MON_DOWN:
            message: 1 mons down
            severity: HEALTH_WARN
          OSD_DOWN:
            message: 1 osds down
            severity: HEALTH_WARN
          PG_DEGRADED:
            message: 42 pgs degraded
            severity: HEALTH_WARN
        health: HEALTH_WARN
        lastChanged: "2000-01-01T00:05:36Z"
        lastChecked: "2000-01-01T00:06:22Z"
        previousHealth: HEALTH_OK
        versions:
          osd:
            ceph version 20.2.4 (0000000000000000000000000000000000000000) tentacle (stable): 3
          overall:
            ceph version 20.2.4 (0000000000000000000000000000000000000000) tentacle (stable): 11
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
      - lastHeartbeatTime: "2000-01-01T00:06:16Z"
        lastTransitionTime: "2000-01-01T00:05:36Z"
        message: 'Out of quorum: mon a on node n1 (its node is not ready). Unless
          it returns, mon a is replaced at 2000-01-01T00:06:35Z'
        observedGeneration: 1
        reason: MonOutOfQuorum
        status: "False"
        type: Mons
      - lastHeartbeatTime: "2000-01-01T00:00:03Z"
        lastTransitionTime: "2000-01-01T00:00:03Z"
        message: The daemons' keys are of generation 1
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Keys
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:00:04Z"
        message: mgr b is active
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
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:05:36Z"
        message: waiting for osd.0 to come up; if that lasts, see kubectl -n rook-ceph
          logs deploy/rook-ceph-osd-0
        observedGeneration: 1
        reason: OSDsDown
        status: "False"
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
      - lastHeartbeatTime: "2000-01-01T00:06:21Z"
        lastTransitionTime: "2000-01-01T00:06:21Z"
        message: 'pod rook-ceph-crashcollector-n1-00758 fits no node (0/4 nodes are
          available: none matches the pod''s affinity, tolerations and volumes.);
          correct its placement or resources, or add a node'
        observedGeneration: 1
        reason: NodeDaemonNotRunning
        status: "False"
        type: NodeDaemons
      - lastHeartbeatTime: "2000-01-01T00:00:02Z"
        lastTransitionTime: "2000-01-01T00:00:02Z"
        message: No restart is pending
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Rollout
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:05:36Z"
        message: 'No OSD may be evicted while these are down: osd.0 of host n1. Bring
          them back, or mark them out and let Ceph recover'
        observedGeneration: 1
        reason: OSDsDown
        status: "False"
        type: Drains
      - lastHeartbeatTime: "2000-01-01T00:06:16Z"
        lastTransitionTime: "2000-01-01T00:05:36Z"
        message: 'Out of quorum: mon a on node n1 (its node is not ready). Unless
          it returns, mon a is replaced at 2000-01-01T00:06:35Z'
        observedGeneration: 1
        reason: MonOutOfQuorum
        status: "False"
        type: Ready
      - lastHeartbeatTime: "2000-01-01T00:06:16Z"
        lastTransitionTime: "2000-01-01T00:05:36Z"
        message: 'Out of quorum: mon a on node n1 (its node is not ready). Unless
          it returns, mon a is replaced at 2000-01-01T00:06:35Z'
        observedGeneration: 1
        reason: ClusterProgressing
        status: "True"
        type: Progressing
      message: 'Out of quorum: mon a on node n1 (its node is not ready). Unless it
        returns, mon a is replaced at 2000-01-01T00:06:35Z'
      phase: Progressing
      state: Creating
  cephobjectstores.ceph.rook.io/rook-ceph/objects:
    status:
      conditions:
      - lastHeartbeatTime: "2000-01-01T00:06:21Z"
        lastTransitionTime: "2000-01-01T00:06:21Z"
        message: store objects is served at http://rook-ceph-rgw-objects.rook-ceph.svc:80
        observedGeneration: 1
        reason: Settled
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
  configmaps/rook-ceph/corvid-mons:
    data:
      record: '{"namesUsed":4,"change":{"add":{"id":"d","terms":"e0f5c437e8aa95dc0bd8926254d12b98","dataDir":"/var/lib/rook"},"remove":"a","cause":"it
        has been out of quorum for 1m0s"},"outSince":{"a":"2000-01-01T00:05:35.1Z"}}'
  configmaps/rook-ceph/corvid-osd-node-n1:
    data:
      record: '{"version":1,"value":{"host":"n1","inspected":"965309c3afcaf20303b6877706be374a","inputs":"965309c3afcaf20303b6877706be374a","job":"9e36184bb679bd4ae5c256446b78fdd2","made":["f1c71143-a67c-4aaf-b56a-6cadc70462ca"]}}'
      report: '{"version":1,"value":{"attempt":"7e5ad7d4-214b-4d98-b677-695e4b32f279","session":"2eee4e20-03df-4cb7-a01b-49fd407b90e8","node":"n1","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"f1c71143-a67c-4aaf-b56a-6cadc70462ca","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","ready":true}}]}}'
  configmaps/rook-ceph/corvid-osd-node-n2:
    data:
      record: '{"version":1,"value":{"host":"n2","inspected":"6e0f55069345ded33631ecb81065cfec","inputs":"6e0f55069345ded33631ecb81065cfec","job":"4af74977d01cce622b698f940f7cef11","made":["bb7e14c6-9f91-4676-8375-f803aa893b63"]}}'
      report: '{"version":1,"value":{"attempt":"3798911b-dac0-4a16-a443-93cc5d4cca6f","session":"f4cd4fd5-de88-466e-876a-eb13f3cb9141","node":"n2","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"bb7e14c6-9f91-4676-8375-f803aa893b63","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","id":1,"ready":true}}]}}'
  configmaps/rook-ceph/corvid-osd-node-n3:
    data:
      record: '{"version":1,"value":{"host":"n3","inspected":"86f22991588d5f675c16d5883534ce3c","inputs":"86f22991588d5f675c16d5883534ce3c","job":"e4301cc763a51dd4c591422e4d51e07c","made":["8762a540-b70b-4f77-842f-a4e091cae81b"]}}'
      report: '{"version":1,"value":{"attempt":"be4b03c4-61cc-4e4f-ac73-413a7869adab","session":"83493f78-58d0-4dff-8e8d-1f4f9b5dbb33","node":"n3","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"8762a540-b70b-4f77-842f-a4e091cae81b","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","id":2,"ready":true}}]}}'
  configmaps/rook-ceph/corvid-osd-node-n4:
    data:
      record: '{"version":1,"value":{"host":"n4","inspected":"dbee41023016de927e3ce5f948c6820f","inputs":"dbee41023016de927e3ce5f948c6820f","job":"8b9f1b22b602dceb315ab8ebcaeecf8b","made":["1ca8c3c3-1fd7-4598-981a-9c6bf7c1a987"]}}'
      report: '{"version":1,"value":{"attempt":"3c7d409e-b3e8-4f8b-b42a-340f4853fb58","session":"f9c181ef-2c4f-493a-8824-e39adf0dec31","node":"n4","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"1ca8c3c3-1fd7-4598-981a-9c6bf7c1a987","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","id":3,"ready":true}}]}}'
  configmaps/rook-ceph/rook-ceph-mon-endpoints:
    data:
      maxMonId: "3"
      outOfQuorum: a
  daemonsets.apps/corvid-system/rook-discover:
    status:
      numberReady: 3
  deployments.apps/rook-ceph/rook-ceph-crashcollector-n3:
    metadata:
      annotations:
        corvid/inputs: 5be855f1c6c030511a5396b302145b92
      generation: 2
    spec:
      template:
        metadata:
          annotations:
            corvid/batch: e0961a8e-4861-46f8-9e78-c74622f0e500
        spec:
          tolerations:
          - effect: NoExecute
            key: node.kubernetes.io/unreachable
            operator: Exists
            tolerationSeconds: 5
  deployments.apps/rook-ceph/rook-ceph-exporter-n3:
    metadata:
      annotations:
        corvid/inputs: 48192dbc577c7e721e2038fe7b7841d7
      generation: 2
    spec:
      template:
        metadata:
          annotations:
            corvid/batch: e0961a8e-4861-46f8-9e78-c74622f0e500
        spec:
          tolerations:
          - effect: NoExecute
            key: node.kubernetes.io/unreachable
            operator: Exists
            tolerationSeconds: 5
  nodes/n1:
    metadata:
      generation: 2
    spec:
      taints:
      - effect: NoSchedule
        key: node.kubernetes.io/unreachable
      - effect: NoExecute
        key: node.kubernetes.io/unreachable
    status:
      conditions:
      - lastHeartbeatTime: null
        lastTransitionTime: "2000-01-01T00:06:15Z"
        status: Unknown
        type: Ready
  poddisruptionbudgets.policy/rook-ceph/rook-ceph-mon-pdb:
    metadata:
      generation: 2
    spec:
      maxUnavailable: 0
  poddisruptionbudgets.policy/rook-ceph/rook-ceph-osd:
    metadata:
      annotations:
        corvid/drain: '{"version":1,"mode":"Shut"}'
      generation: 3
    spec:
      maxUnavailable: 0
  pods/rook-ceph/rook-ceph-mon-d-canary:
    apiVersion: v1
    kind: Pod
    metadata:
      annotations:
        corvid/canary-rules: 44136fa355b3678a1146ad16f7e8649e-true
        corvid/canary-spec: ebf1cfc5f337883a8982b3bd6819aa2a
      creationTimestamp: "2000-01-01T00:06:35Z"
      generation: 2
      labels:
        app: rook-ceph-mon-canary
        ceph_daemon_type: mon
        mon: d
        mon_canary: "true"
        mon_cluster: rook-ceph
        rook_cluster: rook-ceph
      name: rook-ceph-mon-d-canary
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-7
      uid: uid-812
    spec:
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - preference:
              matchFields:
              - key: metadata.name
                operator: NotIn
                values:
                - n1
            weight: 100
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchFields:
              - key: metadata.name
                operator: NotIn
                values:
                - n2
              - key: metadata.name
                operator: NotIn
                values:
                - n3
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchExpressions:
              - key: app
                operator: In
                values:
                - rook-ceph-mon
                - rook-ceph-mon-canary
              - key: mon
                operator: NotIn
                values:
                - a
            topologyKey: kubernetes.io/hostname
      automountServiceAccountToken: false
      containers:
      - args:
        - idle
        command:
        - /usr/local/bin/corvid
        - agent
        image: corvid:sim
        name: canary
        resources: {}
        securityContext:
          capabilities:
            drop:
            - NET_RAW
          privileged: false
          runAsUser: 0
        volumeMounts:
        - mountPath: /survey
          name: ceph-daemon-data
          readOnly: true
      enableServiceLinks: false
      initContainers:
      - args:
        - mon
        - survey
        command:
        - /usr/local/bin/corvid
        - agent
        image: corvid:sim
        name: survey
        resources: {}
        securityContext:
          capabilities:
            drop:
            - NET_RAW
          privileged: false
          runAsUser: 0
        volumeMounts:
        - mountPath: /survey
          name: ceph-daemon-data
          readOnly: true
      nodeName: n4
      restartPolicy: Never
      serviceAccountName: rook-ceph-default
      terminationGracePeriodSeconds: 0
      volumes:
      - hostPath:
          path: /var/lib/rook
          type: DirectoryOrCreate
        name: ceph-daemon-data
    status:
      conditions:
      - lastProbeTime: null
        lastTransitionTime: null
        status: "True"
        type: PodScheduled
      phase: Pending
  secrets/rook-ceph/rook-ceph-config:
    data:
      mon_host: W3YyOjE5OC41MS4xMDAuMjozMzAwLHYxOjE5OC41MS4xMDAuMjo2Nzg5XSxbdjI6MTk4LjUxLjEwMC4zOjMzMDAsdjE6MTk4LjUxLjEwMC4zOjY3ODld
      mon_initial_members: Yixj
revision: 813
time: "2000-01-01T00:06:36Z"
