ceph:
  rook-ceph:
    ConfigKeys:
      corvid/dashboard-password: v1 uid-162 451
    ElectionEpoch: 6
    FSEpoch: 10
    Filesystems:
      files:
        Followers:
        - 4120
        Ranks:
        - 4119
    LastGID: 4124
    MgrEpoch: 7
    MgrMap:
      Active: a
      GIDs:
        a: 4115
        b: 4118
    MonEpoch: 3
    OSDEpoch: 46
    OSDMap:
      OSDs:
        "0":
          UpFrom: 45
        "1":
          UpFrom: 43
        "2":
          UpFrom: 46
        "3":
          UpFrom: 44
    Users:
      client.admin:
        Key: AgDPRG04AAk9ACAAtvGtJtTc4pP0NvOH7PT2KyvvLvnvdhFmi09a8tSXPkg=
        Retiring: AgCBQ204gNHwCCAAaSyIISEtIZDFJ8eGwWYlN/4fuKBjnMq07EDi7RQHU9k=
      client.ceph-exporter:
        Key: AgDPRG04AAk9ACAATM3O142hgx9pG3cQNuvVG/kYcVjxKgMY4yIEBkMQUU0=
      client.crash:
        Key: AgDPRG04AAk9ACAACR4z32M1MZ4kNzFLqfvgrxa08gBbNdomS0JMmU+KFdY=
      client.rgw.objects.a:
        Key: AgDPRG04AAk9ACAA7vyjZAphbiOsOxM8Y7FTHNbUb1MwH1+U8sZKFDRdbAo=
        Retiring: AgCEQ204gBe0LCAAMFN+l9JcHJAPZYYcjilWTU0/ORFmBCtOwG3OD9P/eUE=
      mds.files-a:
        Key: AgDPRG04AAk9ACAAOx3f8RvJoCJYe9cxW76R9lWNDKbn5WZEd0TAVRoaIhg=
        Retiring: AgCEQ204gBe0LCAAad0ORHde+EJa2/I30U8ZCz3vBWNHBOOWE7ipFR+gouQ=
      mds.files-b:
        Key: AgDPRG04AAk9ACAAEubPqNlhNgOpoXtgARB6lSU/qedHfbHtlICKEDlpKGc=
        Retiring: AgCEQ204gBe0LCAA+ZUGf6nDBdFlv62jP+UPme7nJFBlrI99coDlmXACC4Q=
      mgr.a:
        Key: AgDPRG04AAk9ACAAai3M61Ho0xej4CzdulPwMKClGORk6l3U+H+GPKyTEHM=
        Retiring: AgCCQ204AMLrCyAA7a+vzgK8xBqU9pwxCuu2jDCRNzSKs05S1FidxU9GwBc=
      mgr.b:
        Key: AgDPRG04AAk9ACAAI6OdzWt3QukCyTXF2ZXyGIFaULQRfBiLdtPmvpAl83Q=
        Retiring: AgCCQ204AMLrCyAAYN2woNXIg4KaAzFkhZ6oGw2KL9rlSag+8MUadHM/Iec=
      mon.:
        Key: AgDPRG04AAk9ACAAOiNnw+ILjDvna7zolAcGGRXknXPe1ArJVaJEgaLqxqI=
objects:
  cephclusters.ceph.rook.io/rook-ceph/rook-ceph:
    metadata:
      generation: 2
    spec:
      security:
        cephx:
          daemon:
            keyGeneration: 2
            keyRotationPolicy: KeyGeneration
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
  configmaps/rook-ceph/corvid-accepted:
    data:
      record: '{"cluster":"uid-7","spec":{"cephVersion":{"image":"ceph.invalid/ceph:v20.2.4"},"dataDirHostPath":"/var/lib/rook","mon":{"count":3},"mgr":{"count":2,"modules":[{"name":"rook","enabled":true}]},"storage":{"deviceFilter":"^sd","useAllNodes":true},"dashboard":{"enabled":true,"ssl":true},"crashCollector":{"daysToRetain":30},"logCollector":{"enabled":true,"maxLogSize":"500M"},"disruptionManagement":{"managePodBudgets":true},"healthCheck":{"daemonHealth":{"mon":{"timeout":"60s"}}},"security":{"cephx":{"daemon":{"keyRotationPolicy":"KeyGeneration","keyGeneration":2}}},"cephConfig":{"global":{"mon_max_pg_per_osd":"400"}}},"image":{"name":"ceph.invalid/ceph:v20.2.4","version":"20.2.4-0","uid":167,"gid":167,"hasExporter":true}}'
  configmaps/rook-ceph/corvid-keys:
    data:
      record: '{"generation":1,"groups":{"admin":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"},"cephExporter":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"},"crashCollector":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"},"mgr":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"},"mon":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"},"osd":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"}},"rotation":{"generation":2,"left":{"client.admin":"7f67e579caf63ee8cd52dc4f4e1ce65a","client.ceph-exporter":"528e58408ba7e90cc5f8fd5541fba6db","client.crash":"c8ffa44f58abc509b4eef21308141e57","client.rgw.objects.a":"66c945659b3e017159f6c33e8a2c1786","mds.files-a":"0ac91c6aceba21d7e30864bca61aedbc","mds.files-b":"6e781cdb6eb37338836bd00ec57b1ee0","mgr.a":"29a2e184f0868f04b6f6da64da2d8ab3","mgr.b":"97ce92d2b400745ddc5c4ee8acbf9695","mon.":"e990a724e4e6b7993588a70f3aab77e5","osd.0":"3be002709cc975dedba29ec48a165267","osd.1":"0f86c58ce0949b80bb9addff171f2d29","osd.2":"1504871cd4323e34914fe71844fa8906","osd.3":"10386b81ca92d482df581fc7c05565be"}}}'
  configmaps/rook-ceph/corvid-osd-node-n1:
    data:
      record: '{"version":1,"value":{"host":"n1","inspected":"965309c3afcaf20303b6877706be374a","inputs":"965309c3afcaf20303b6877706be374a","job":"9e36184bb679bd4ae5c256446b78fdd2","made":["f1c71143-a67c-4aaf-b56a-6cadc70462ca"]}}'
      report: '{"version":1,"value":{"attempt":"98dc3557-5c9a-4a9a-9f9b-810d8b5a4f6b","session":"25a61655-7369-4c01-abbd-d4e19a10d5fa","node":"n1","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"f1c71143-a67c-4aaf-b56a-6cadc70462ca","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","ready":true}}]}}'
  configmaps/rook-ceph/corvid-osd-node-n2:
    data:
      record: '{"version":1,"value":{"host":"n2","inspected":"6e0f55069345ded33631ecb81065cfec","inputs":"6e0f55069345ded33631ecb81065cfec","job":"4af74977d01cce622b698f940f7cef11","made":["bb7e14c6-9f91-4676-8375-f803aa893b63"]}}'
      report: '{"version":1,"value":{"attempt":"553d12a8-e666-48b8-9007-bcd1bfc6c1be","session":"9cd844b8-14ff-42df-8acd-bb9ae0824aa6","node":"n2","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"bb7e14c6-9f91-4676-8375-f803aa893b63","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","id":1,"ready":true}}]}}'
  configmaps/rook-ceph/corvid-osd-node-n3:
    data:
      record: '{"version":1,"value":{"host":"n3","inspected":"86f22991588d5f675c16d5883534ce3c","inputs":"86f22991588d5f675c16d5883534ce3c","job":"e4301cc763a51dd4c591422e4d51e07c","made":["8762a540-b70b-4f77-842f-a4e091cae81b"]}}'
      report: '{"version":1,"value":{"attempt":"e8ff2dc3-b089-4dd2-bbd4-112ca5acafe1","session":"9b69b506-ba87-4340-8433-d3012d793c67","node":"n3","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"8762a540-b70b-4f77-842f-a4e091cae81b","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","id":2,"ready":true}}]}}'
  configmaps/rook-ceph/corvid-osd-node-n4:
    data:
      record: '{"version":1,"value":{"host":"n4","inspected":"dbee41023016de927e3ce5f948c6820f","inputs":"dbee41023016de927e3ce5f948c6820f","job":"8b9f1b22b602dceb315ab8ebcaeecf8b","made":["1ca8c3c3-1fd7-4598-981a-9c6bf7c1a987"]}}'
      report: '{"version":1,"value":{"attempt":"4bd4fbf3-ba93-414f-a9e9-ebc4afd419c4","session":"e9bcda74-e4b9-4eb3-8b1b-938bd75c8232","node":"n4","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"1ca8c3c3-1fd7-4598-981a-9c6bf7c1a987","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","id":3,"ready":true}}]}}'
  configmaps/rook-ceph/corvid-rollout:
    apiVersion: v1
    data:
      record: '{"id":"3902ad06-6b15-486e-9c23-ea8099922d24","kind":"mgr","members":[{"deployment":"rook-ceph-mgr-b","uid":"uid-209","id":"b","life":4118}],"started":"2000-01-01T00:05:35.004Z"}'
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
      uid: uid-735
  secrets/rook-ceph/rook-ceph-admin-keyring:
    data:
      keyring: W2NsaWVudC5hZG1pbl0KCWtleSA9IEFnRFBSRzA0QUFrOUFDQUF0dkd0SnRUYzRwUDBOdk9IN1BUMkt5dnZMdm52ZGhGbWkwOWE4dFNYUGtnPQoJY2FwcyBtZHMgPSAiYWxsb3cgKiIKCWNhcHMgbWdyID0gImFsbG93ICoiCgljYXBzIG1vbiA9ICJhbGxvdyAqIgoJY2FwcyBvc2QgPSAiYWxsb3cgKiIK
  secrets/rook-ceph/rook-ceph-crash-collector-keyring:
    data:
      keyring: W2NsaWVudC5jcmFzaF0KCWtleSA9IEFnRFBSRzA0QUFrOUFDQUFDUjR6MzJNMU1aNGtOekZMcWZ2Z3J4YTA4Z0JiTmRvbVMwSk1tVStLRmRZPQoJY2FwcyBtZ3IgPSAiYWxsb3cgcnciCgljYXBzIG1vbiA9ICJhbGxvdyBwcm9maWxlIGNyYXNoIgo=
  secrets/rook-ceph/rook-ceph-exporter-keyring:
    data:
      keyring: W2NsaWVudC5jZXBoLWV4cG9ydGVyXQoJa2V5ID0gQWdEUFJHMDRBQWs5QUNBQVRNM08xNDJoZ3g5cEczY1FOdXZWRy9rWWNWanhLZ01ZNHlJRUJrTVFVVTA9CgljYXBzIG1kcyA9ICJhbGxvdyByIgoJY2FwcyBtZ3IgPSAiYWxsb3cgciIKCWNhcHMgbW9uID0gImFsbG93IHByb2ZpbGUgY2VwaC1leHBvcnRlciIKCWNhcHMgb3NkID0gImFsbG93IHIiCg==
  secrets/rook-ceph/rook-ceph-mds-files-a-keyring:
    data:
      keyring: W21kcy5maWxlcy1hXQoJa2V5ID0gQWdEUFJHMDRBQWs5QUNBQU94M2Y4UnZKb0NKWWU5Y3hXNzZSOWxXTkRLYm41V1pFZDBUQVZSb2FJaGc9CgljYXBzIG1kcyA9ICJhbGxvdyIKCWNhcHMgbW9uID0gImFsbG93IHByb2ZpbGUgbWRzIgoJY2FwcyBvc2QgPSAiYWxsb3cgKiIK
  secrets/rook-ceph/rook-ceph-mds-files-b-keyring:
    data:
      keyring: W21kcy5maWxlcy1iXQoJa2V5ID0gQWdEUFJHMDRBQWs5QUNBQUV1YlBxTmxoTmdPcG9YdGdBUkI2bFNVL3FlZEhmYkh0bElDS0VEbHBLR2M9CgljYXBzIG1kcyA9ICJhbGxvdyIKCWNhcHMgbW9uID0gImFsbG93IHByb2ZpbGUgbWRzIgoJY2FwcyBvc2QgPSAiYWxsb3cgKiIK
  secrets/rook-ceph/rook-ceph-mgr-a-keyring:
    data:
      keyring: W21nci5hXQoJa2V5ID0gQWdEUFJHMDRBQWs5QUNBQWFpM002MUhvMHhlajRDemR1bFB3TUtDbEdPUms2bDNVK0grR1BLeVRFSE09CgljYXBzIG1kcyA9ICJhbGxvdyAqIgoJY2FwcyBtb24gPSAiYWxsb3cgcHJvZmlsZSBtZ3IiCgljYXBzIG9zZCA9ICJhbGxvdyAqIgo=
  secrets/rook-ceph/rook-ceph-mgr-b-keyring:
    data:
      keyring: W21nci5iXQoJa2V5ID0gQWdEUFJHMDRBQWs5QUNBQUk2T2R6V3QzUXVrQ3lUWEYyWlh5R0lGYVVMUVJmQmlMZHRQbXZwQWw4M1E9CgljYXBzIG1kcyA9ICJhbGxvdyAqIgoJY2FwcyBtb24gPSAiYWxsb3cgcHJvZmlsZSBtZ3IiCgljYXBzIG9zZCA9ICJhbGxvdyAqIgo=
  secrets/rook-ceph/rook-ceph-mon:
    data:
      ceph-secret: QWdEUFJHMDRBQWs5QUNBQXR2R3RKdFRjNHBQME52T0g3UFQyS3l2dkx2bnZkaEZtaTA5YTh0U1hQa2c9
  secrets/rook-ceph/rook-ceph-mons-keyring:
    data:
      keyring: W21vbi5dCglrZXkgPSBBZ0NCUTIwNGdOSHdDQ0FBd2ZrL1B2QTZPbmNwVC8zOFVzRDJLbnA0eDUwRzJPaHVLb09xdkR5MWVjYz0KCWNhcHMgbW9uID0gImFsbG93ICoiCltjbGllbnQuYWRtaW5dCglrZXkgPSBBZ0RQUkcwNEFBazlBQ0FBdHZHdEp0VGM0cFAwTnZPSDdQVDJLeXZ2THZudmRoRm1pMDlhOHRTWFBrZz0KCWNhcHMgbWRzID0gImFsbG93ICoiCgljYXBzIG1nciA9ICJhbGxvdyAqIgoJY2FwcyBtb24gPSAiYWxsb3cgKiIKCWNhcHMgb3NkID0gImFsbG93ICoiCg==
  secrets/rook-ceph/rook-ceph-rgw-objects-a-keyring:
    data:
      keyring: W2NsaWVudC5yZ3cub2JqZWN0cy5hXQoJa2V5ID0gQWdEUFJHMDRBQWs5QUNBQTd2eWpaQXBoYmlPc094TThZN0ZUSE5iVWIxTXdIMStVOHNaS0ZEUmRiQW89CgljYXBzIG1vbiA9ICJhbGxvdyBydyIKCWNhcHMgb3NkID0gImFsbG93IHJ3eCIK
revision: 735
time: "2000-01-01T00:05:36Z"
