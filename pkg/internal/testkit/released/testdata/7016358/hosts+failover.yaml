ceph:
  rook-ceph:
    ConfigKeys:
      corvid/dashboard-password: v1 uid-162 528
    ElectionEpoch: 8
    FSEpoch: 11
    Filesystems:
      files:
        Followers:
        - 4127
        Ranks:
        - 4116
    LastGID: 4127
    MgrEpoch: 8
    MgrMap:
      GIDs:
        a: 4125
        b: 4118
    MonEpoch: 4
    MonMap:
      Members:
      - Address: 198.51.100.2:6789
        Location: null
        Name: b
      - Address: 198.51.100.3:6789
        Location: null
        Name: c
    OSDEpoch: 48
    OSDMap:
      OSDs:
        "0":
          Up: false
          UpFrom: 47
        "1":
          UpFrom: 44
        "2":
          UpFrom: 46
        "3":
          UpFrom: 45
    Versions:
      mon.a: null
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
      - lastHeartbeatTime: "2000-01-01T00:06:36Z"
        lastTransitionTime: "2000-01-01T00:05:36Z"
        message: Replacing mon a with mon d, because it has been out of quorum for
          1m0s. Waiting for pod rook-ceph-mon-d-canary to run on node n4
        observedGeneration: 1
        reason: PlacingMons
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
        message: 'pod rook-ceph-crashcollector-n1-00760 fits no node (0/4 nodes are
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
      - lastHeartbeatTime: "2000-01-01T00:06:36Z"
        lastTransitionTime: "2000-01-01T00:05:36Z"
        message: Replacing mon a with mon d, because it has been out of quorum for
          1m0s. Waiting for pod rook-ceph-mon-d-canary to run on node n4
        observedGeneration: 1
        reason: PlacingMons
        status: "False"
        type: Ready
      - lastHeartbeatTime: "2000-01-01T00:06:36Z"
        lastTransitionTime: "2000-01-01T00:05:36Z"
        message: Replacing mon a with mon d, because it has been out of quorum for
          1m0s. Waiting for pod rook-ceph-mon-d-canary to run on node n4
        observedGeneration: 1
        reason: ClusterProgressing
        status: "True"
        type: Progressing
      message: Replacing mon a with mon d, because it has been out of quorum for 1m0s.
        Waiting for pod rook-ceph-mon-d-canary to run on node n4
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
      record: '{"namesUsed":4,"change":{"add":{"id":"d","address":"198.51.100.8:6789","node":{"Name":"n4","Hostname":"n4","Address":"192.0.2.104"},"terms":"e0f5c437e8aa95dc0bd8926254d12b98","dataDir":"/var/lib/rook","host":"n4"},"remove":"a","cause":"it
        has been out of quorum for 1m0s","started":"2000-01-01T00:06:36.3Z"},"retired":[{"id":"a","ip":"198.51.100.1"}]}'
  configmaps/rook-ceph/corvid-osd-node-n1:
    data:
      record: '{"version":1,"value":{"host":"n1","inspected":"965309c3afcaf20303b6877706be374a","inputs":"965309c3afcaf20303b6877706be374a","job":"9e36184bb679bd4ae5c256446b78fdd2","made":["f1c71143-a67c-4aaf-b56a-6cadc70462ca"]}}'
      report: '{"version":1,"value":{"attempt":"239e5966-8446-4780-9e51-670ff9f4b964","session":"d7b95b6b-352f-4824-9a82-4cd9ceb0da1e","node":"n1","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"f1c71143-a67c-4aaf-b56a-6cadc70462ca","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","ready":true}}]}}'
  configmaps/rook-ceph/corvid-osd-node-n2:
    data:
      record: '{"version":1,"value":{"host":"n2","inspected":"6e0f55069345ded33631ecb81065cfec","inputs":"6e0f55069345ded33631ecb81065cfec","job":"4af74977d01cce622b698f940f7cef11","made":["bb7e14c6-9f91-4676-8375-f803aa893b63"]}}'
      report: '{"version":1,"value":{"attempt":"62765896-09d7-43f1-99fb-0b9d94333d5a","session":"c32e6d6a-b70c-468c-99f5-b395b25a7c4a","node":"n2","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"bb7e14c6-9f91-4676-8375-f803aa893b63","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","id":1,"ready":true}}]}}'
  configmaps/rook-ceph/corvid-osd-node-n3:
    data:
      record: '{"version":1,"value":{"host":"n3","inspected":"86f22991588d5f675c16d5883534ce3c","inputs":"86f22991588d5f675c16d5883534ce3c","job":"e4301cc763a51dd4c591422e4d51e07c","made":["8762a540-b70b-4f77-842f-a4e091cae81b"]}}'
      report: '{"version":1,"value":{"attempt":"2df6b5a1-cb7c-4f2b-8ad9-7e9f77d3633b","session":"bdc32340-9196-46d3-a97c-494ea04d9839","node":"n3","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"8762a540-b70b-4f77-842f-a4e091cae81b","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","id":2,"ready":true}}]}}'
  configmaps/rook-ceph/corvid-osd-node-n4:
    data:
      record: '{"version":1,"value":{"host":"n4","inspected":"dbee41023016de927e3ce5f948c6820f","inputs":"dbee41023016de927e3ce5f948c6820f","job":"8b9f1b22b602dceb315ab8ebcaeecf8b","made":["1ca8c3c3-1fd7-4598-981a-9c6bf7c1a987"]}}'
      report: '{"version":1,"value":{"attempt":"ee6a3746-b079-4ec0-a859-81b02b0b2944","session":"ec89d206-abc5-4ec4-ab27-c3c0b2f058da","node":"n4","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"1ca8c3c3-1fd7-4598-981a-9c6bf7c1a987","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","id":3,"ready":true}}]}}'
  configmaps/rook-ceph/rook-ceph-mon-endpoints:
    data:
      csi-cluster-config-json: '[{"clusterID":"rook-ceph","monitors":["198.51.100.2:6789","198.51.100.3:6789"]}]'
      data: b=198.51.100.2:6789,c=198.51.100.3:6789
      mapping: '{"node":{"b":{"Name":"n2","Hostname":"n2","Address":"192.0.2.102"},"c":{"Name":"n3","Hostname":"n3","Address":"192.0.2.103"}}}'
      maxMonId: "3"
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
            corvid/batch: 15d7d3f3-adf7-4870-a5ab-43bbb0beeb1e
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
            corvid/batch: 15d7d3f3-adf7-4870-a5ab-43bbb0beeb1e
        spec:
          tolerations:
          - effect: NoExecute
            key: node.kubernetes.io/unreachable
            operator: Exists
            tolerationSeconds: 5
  deployments.apps/rook-ceph/rook-ceph-mon-a: null
  endpointslices.discovery.k8s.io/rook-ceph/rook-ceph-active-mons-ipv4:
    endpoints:
    - addresses:
      - 198.51.100.2
      - 198.51.100.3
      conditions: {}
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
  secrets/rook-ceph/rook-ceph-config:
    data:
      mon_host: W3YyOjE5OC41MS4xMDAuMjozMzAwLHYxOjE5OC41MS4xMDAuMjo2Nzg5XSxbdjI6MTk4LjUxLjEwMC4zOjMzMDAsdjE6MTk4LjUxLjEwMC4zOjY3ODld
      mon_initial_members: Yixj
  services/rook-ceph/rook-ceph-mon-a: null
  services/rook-ceph/rook-ceph-mon-d:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        corvid/own-labels: app,ceph_daemon_id,mon,mon_cluster,rook_cluster
      creationTimestamp: "2000-01-01T00:06:35Z"
      generation: 1
      labels:
        app: rook-ceph-mon
        ceph_daemon_id: d
        mon: d
        mon_cluster: rook-ceph
        rook_cluster: rook-ceph
      name: rook-ceph-mon-d
      namespace: rook-ceph
      uid: uid-815
    spec:
      clusterIP: 198.51.100.8
      clusterIPs:
      - 198.51.100.8
      ports:
      - name: tcp-msgr2
        port: 3300
        protocol: TCP
        targetPort: 3300
      - name: tcp-msgr1
        port: 6789
        protocol: TCP
        targetPort: 6789
      publishNotReadyAddresses: true
      selector:
        app: rook-ceph-mon
        ceph_daemon_id: d
        mon: d
        mon_cluster: rook-ceph
        rook_cluster: rook-ceph
    status:
      loadBalancer: {}
revision: 829
time: "2000-01-01T00:06:37Z"
