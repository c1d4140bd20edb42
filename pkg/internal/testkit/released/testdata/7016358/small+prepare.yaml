ceph:
  rook-ceph:
    ElectionEpoch: 4
    FSEpoch: 3
    LastGID: 4106
    MgrEpoch: 4
    MgrMap:
      GIDs:
        a: 4106
    MonEpoch: 2
    OSDEpoch: 5
    OSDMap:
      OSDs:
        "0":
          UpFrom: 4
        "1":
          DB: ""
          Destroyed: false
          In: true
          Location: null
          UUID: ec9a7bdf-3b32-4b6f-b24e-7161b83a0c81
          Up: false
          UpFrom: 0
          WAL: ""
          Weightless: false
    Shares:
      "1":
        Class: ssd
        KiB: 10485760
        PrimaryAffinity: 1
        Weight: 0.009765625
    Users:
      osd.1:
        Caps:
          mgr: allow profile osd
          mon: allow profile osd
          osd: allow *
        Entity: osd.1
        Key: AgDQRG04gNHwCCAAVqhwGtATg8/R2InZqnvENf/wOi1oR/zj1BzUHapJxJI=
        Retiring: ""
disks:
  n2/sdb:
    label:
      role: main
      size: 10737418240
      uuid: ec9a7bdf-3b32-4b6f-b24e-7161b83a0c81
    size: 10737418240
objects:
  cephclusters.ceph.rook.io/rook-ceph/rook-ceph:
    metadata:
      generation: 2
    spec:
      storage:
        nodes:
        - devices:
          - name: sdb
          name: n1
        - deviceFilter: ^sd
          name: n2
    status:
      ceph:
        capacity:
          lastUpdated: "2000-01-01T00:05:10Z"
        lastChecked: "2000-01-01T00:05:10Z"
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
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:00:03Z"
        message: 'In quorum: a'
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
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:00:04Z"
        message: mgr a is active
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
        lastTransitionTime: "2000-01-01T00:00:02Z"
        message: the dashboard is off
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
        lastTransitionTime: "2000-01-01T00:05:36Z"
        message: preparing the disks of node n2
        observedGeneration: 2
        reason: PreparingOSDs
        status: "False"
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
        lastTransitionTime: "2000-01-01T00:00:02Z"
        message: no node daemon is wanted
        observedGeneration: 2
        reason: Settled
        status: "True"
        type: NodeDaemons
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:00:02Z"
        message: No restart is pending
        observedGeneration: 2
        reason: Settled
        status: "True"
        type: Rollout
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: 'Drains are not guarded: spec.disruptionManagement.managePodBudgets
          is off'
        observedGeneration: 2
        reason: Settled
        status: "True"
        type: Drains
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:05:36Z"
        message: preparing the disks of node n2
        observedGeneration: 2
        reason: PreparingOSDs
        status: "False"
        type: Ready
      - lastHeartbeatTime: "2000-01-01T00:05:36Z"
        lastTransitionTime: "2000-01-01T00:05:36Z"
        message: preparing the disks of node n2
        observedGeneration: 2
        reason: ClusterProgressing
        status: "True"
        type: Progressing
      message: preparing the disks of node n2
      observedGeneration: 2
      phase: Progressing
      state: Creating
  configmaps/rook-ceph/corvid-accepted:
    data:
      record: '{"cluster":"uid-5","spec":{"cephVersion":{"image":"ceph.invalid/ceph:v20.2.4"},"dataDirHostPath":"/var/lib/rook","mon":{"count":1},"storage":{"nodes":[{"devices":[{"name":"sdb"}],"name":"n1"},{"deviceFilter":"^sd","name":"n2"}]},"monitoring":{"metricsDisabled":true},"crashCollector":{"disable":true}},"image":{"name":"ceph.invalid/ceph:v20.2.4","version":"20.2.4-0","uid":167,"gid":167,"hasExporter":true}}'
  configmaps/rook-ceph/corvid-hosts:
    data:
      record: '["n1","n2"]'
  configmaps/rook-ceph/corvid-osd-node-n2:
    apiVersion: v1
    data:
      attempt: 224a14bf-a549-41b1-877e-6ab30fa7f946
      orders: '{"version":1,"value":{"session":"d7a6b86e-333a-4e20-a22b-02810636f400","fsid":"267f6532-635c-4c91-9237-0f26192ea002","formats":[{"uuid":"ec9a7bdf-3b32-4b6f-b24e-7161b83a0c81","id":1,"data":"sdb"}]}}'
      outcomes: '{"version":1,"value":null}'
      record: '{"version":1,"value":{"host":"n2","inputs":"93401479cf5ffdb85e64cb27a69f5d5a","job":"4af74977d01cce622b698f940f7cef11","deadline":"2000-01-01T00:16:06.15Z","intents":[{"uuid":"ec9a7bdf-3b32-4b6f-b24e-7161b83a0c81","disk":"sdb","size":10737418240}]}}'
      report: '{"version":1,"value":{"attempt":"224a14bf-a549-41b1-877e-6ab30fa7f946","session":"d7a6b86e-333a-4e20-a22b-02810636f400","node":"n2","disks":[{"name":"sdb","type":"disk","size":10737418240}]}}'
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:05:35Z"
      generation: 1
      labels:
        app: corvid-osd-disks
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-osd-node-n2
      namespace: rook-ceph
      uid: uid-158
  jobs.batch/rook-ceph/rook-ceph-osd-prepare-n2:
    apiVersion: batch/v1
    kind: Job
    metadata:
      creationTimestamp: "2000-01-01T00:05:35Z"
      generation: 1
      labels:
        app: rook-ceph-osd-prepare
        corvid/attempt: 224a14bf-a549-41b1-877e-6ab30fa7f946
        rook_cluster: rook-ceph
      name: rook-ceph-osd-prepare-n2
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-5
      uid: uid-159
    spec:
      backoffLimit: 0
      template:
        metadata:
          labels:
            app: rook-ceph-osd-prepare
            corvid/attempt: 224a14bf-a549-41b1-877e-6ab30fa7f946
            rook_cluster: rook-ceph
        spec:
          affinity: {}
          automountServiceAccountToken: true
          containers:
          - args:
            - osd
            - prepare
            - --namespace=rook-ceph
            - --configmap=corvid-osd-node-n2
            - --attempt=224a14bf-a549-41b1-877e-6ab30fa7f946
            - --node=$(NODE_NAME)
            command:
            - /corvid/corvid
            - agent
            env:
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            envFrom:
            - configMapRef:
                name: rook-ceph-osd-env-override
                optional: true
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: provision
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: true
              runAsUser: 0
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /dev
              name: devices
            - mountPath: /run/udev
              name: run-udev
          enableServiceLinks: false
          initContainers:
          - args:
            - install
            - /corvid/corvid
            command:
            - /usr/local/bin/corvid
            - agent
            image: corvid:sim
            name: install-agent
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
          nodeSelector:
            kubernetes.io/hostname: n2
          restartPolicy: Never
          serviceAccountName: rook-ceph-osd
          volumes:
          - emptyDir: {}
            name: corvid-agent
          - name: rook-config-override
            projected:
              sources:
              - configMap:
                  items:
                  - key: config
                    mode: 292
                    path: ceph.conf
                  name: rook-config-override
                  optional: true
          - hostPath:
              path: /dev
              type: DirectoryOrCreate
            name: devices
          - hostPath:
              path: /run/udev
              type: DirectoryOrCreate
            name: run-udev
    status:
      active: 1
      startTime: "2000-01-01T00:05:35Z"
  pods/rook-ceph/rook-ceph-osd-prepare-n2-00160:
    apiVersion: v1
    kind: Pod
    metadata:
      annotations:
        sim/template: 8743b0ddf06e47d87e1cddec79b386a0
      creationTimestamp: "2000-01-01T00:05:35Z"
      generateName: rook-ceph-osd-prepare-n2-
      generation: 2
      labels:
        app: rook-ceph-osd-prepare
        batch.kubernetes.io/job-name: rook-ceph-osd-prepare-n2
        corvid/attempt: 224a14bf-a549-41b1-877e-6ab30fa7f946
        job-name: rook-ceph-osd-prepare-n2
        rook_cluster: rook-ceph
      name: rook-ceph-osd-prepare-n2-00160
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ""
        controller: true
        kind: Job
        name: rook-ceph-osd-prepare-n2
        uid: uid-159
      uid: uid-160
    spec:
      affinity: {}
      automountServiceAccountToken: true
      containers:
      - args:
        - osd
        - prepare
        - --namespace=rook-ceph
        - --configmap=corvid-osd-node-n2
        - --attempt=224a14bf-a549-41b1-877e-6ab30fa7f946
        - --node=$(NODE_NAME)
        command:
        - /corvid/corvid
        - agent
        env:
        - name: NODE_NAME
          valueFrom:
            fieldRef:
              fieldPath: spec.nodeName
        envFrom:
        - configMapRef:
            name: rook-ceph-osd-env-override
            optional: true
        image: ceph.invalid/ceph:v20.2.4
        imagePullPolicy: IfNotPresent
        name: provision
        resources: {}
        securityContext:
          capabilities:
            drop:
            - NET_RAW
          privileged: true
          runAsUser: 0
        volumeMounts:
        - mountPath: /corvid
          name: corvid-agent
        - mountPath: /etc/ceph
          name: rook-config-override
          readOnly: true
        - mountPath: /dev
          name: devices
        - mountPath: /run/udev
          name: run-udev
      enableServiceLinks: false
      initContainers:
      - args:
        - install
        - /corvid/corvid
        command:
        - /usr/local/bin/corvid
        - agent
        image: corvid:sim
        name: install-agent
        resources: {}
        securityContext:
          capabilities:
            drop:
            - NET_RAW
          privileged: false
          runAsUser: 0
        volumeMounts:
        - mountPath: /corvid
          name: corvid-agent
      nodeName: n2
      nodeSelector:
        kubernetes.io/hostname: n2
      restartPolicy: Never
      serviceAccountName: rook-ceph-osd
      volumes:
      - emptyDir: {}
        name: corvid-agent
      - name: rook-config-override
        projected:
          sources:
          - configMap:
              items:
              - key: config
                mode: 292
                path: ceph.conf
              name: rook-config-override
              optional: true
      - hostPath:
          path: /dev
          type: DirectoryOrCreate
        name: devices
      - hostPath:
          path: /run/udev
          type: DirectoryOrCreate
        name: run-udev
    status:
      conditions:
      - lastProbeTime: null
        lastTransitionTime: null
        status: "True"
        type: PodScheduled
      - lastProbeTime: null
        lastTransitionTime: null
        status: "True"
        type: Ready
      containerStatuses:
      - image: ceph.invalid/ceph:v20.2.4
        imageID: ""
        lastState: {}
        name: provision
        ready: true
        restartCount: 0
        state:
          running:
            startedAt: "2000-01-01T00:05:36Z"
      hostIP: 192.0.2.102
      initContainerStatuses:
      - image: corvid:sim
        imageID: ""
        lastState: {}
        name: install-agent
        ready: false
        restartCount: 0
        state:
          terminated:
            exitCode: 0
            finishedAt: null
            reason: Completed
            startedAt: null
      phase: Running
      podIP: 203.0.113.161
revision: 168
time: "2000-01-01T00:05:37Z"
