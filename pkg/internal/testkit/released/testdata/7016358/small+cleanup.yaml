ceph:
  rook-ceph:
    ElectionEpoch: 5
    FSEpoch: 3
    LastGID: 4106
    MgrEpoch: 4
    MgrMap:
      Active: ""
      GIDs:
        a: null
    MonEpoch: 2
    OSDEpoch: 4
    OSDMap:
      OSDs:
        "0":
          UpFrom: 4
objects:
  cephclusters.ceph.rook.io/rook-ceph/rook-ceph:
    metadata:
      deletionTimestamp: "2000-01-01T00:05:35Z"
      generation: 3
    spec:
      cleanupPolicy:
        confirmation: yes-really-destroy-data
    status:
      ceph:
        capacity:
          lastUpdated: "2000-01-01T00:05:10Z"
        lastChecked: "2000-01-01T00:05:10Z"
  configmaps/rook-ceph/corvid-cleanup:
    apiVersion: v1
    data:
      record: '{"cluster":"uid-5","fsid":"267f6532-635c-4c91-9237-0f26192ea002","monKeyID":"fa9b61d55999d3ebc2e46adf2d13a8c0","dataDir":"/var/lib/rook","left":[{"host":"n1"}]}'
      version: "1"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:05:35Z"
      generation: 1
      labels:
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-cleanup
      namespace: rook-ceph
      uid: uid-158
  deployments.apps/rook-ceph/rook-ceph-mgr-a: null
  deployments.apps/rook-ceph/rook-ceph-mon-a: null
  deployments.apps/rook-ceph/rook-ceph-osd-0: null
  jobs.batch/rook-ceph/cluster-cleanup-job-n1:
    apiVersion: batch/v1
    kind: Job
    metadata:
      creationTimestamp: "2000-01-01T00:05:35Z"
      generation: 1
      labels:
        app: rook-ceph-cleanup
        rook-ceph-cleanup: "true"
        rook_cluster: rook-ceph
      name: cluster-cleanup-job-n1
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-5
      uid: uid-168
    spec:
      backoffLimit: 0
      template:
        metadata:
          labels:
            app: rook-ceph-cleanup
            rook-ceph-cleanup: "true"
            rook_cluster: rook-ceph
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - cleanup
            - --fsid=267f6532-635c-4c91-9237-0f26192ea002
            - --namespace=rook-ceph
            - --mon-key-id=fa9b61d55999d3ebc2e46adf2d13a8c0
            - --data-dir=/var/lib/rook
            - --host-disks=true
            - --passes=1
            - --random=false
            - --complete=false
            command:
            - /corvid/corvid
            - agent
            image: corvid:sim
            name: cleanup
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
            - mountPath: /dev
              name: devices
            - mountPath: /run/udev
              name: run-udev
            - mountPath: /var/lib/rook
              name: data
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
            kubernetes.io/hostname: n1
          restartPolicy: Never
          serviceAccountName: rook-ceph-default
          tolerations:
          - operator: Exists
          volumes:
          - emptyDir: {}
            name: corvid-agent
          - hostPath:
              path: /dev
              type: DirectoryOrCreate
            name: devices
          - hostPath:
              path: /run/udev
              type: DirectoryOrCreate
            name: run-udev
          - hostPath:
              path: /var/lib/rook
              type: DirectoryOrCreate
            name: data
    status:
      active: 1
      startTime: "2000-01-01T00:05:35Z"
  pods/rook-ceph/cluster-cleanup-job-n1-00169:
    apiVersion: v1
    kind: Pod
    metadata:
      annotations:
        sim/template: f79dcfbb0258c772e45f64bf32afc390
      creationTimestamp: "2000-01-01T00:05:35Z"
      generateName: cluster-cleanup-job-n1-
      generation: 2
      labels:
        app: rook-ceph-cleanup
        batch.kubernetes.io/job-name: cluster-cleanup-job-n1
        job-name: cluster-cleanup-job-n1
        rook-ceph-cleanup: "true"
        rook_cluster: rook-ceph
      name: cluster-cleanup-job-n1-00169
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ""
        controller: true
        kind: Job
        name: cluster-cleanup-job-n1
        uid: uid-168
      uid: uid-169
    spec:
      affinity: {}
      automountServiceAccountToken: false
      containers:
      - args:
        - cleanup
        - --fsid=267f6532-635c-4c91-9237-0f26192ea002
        - --namespace=rook-ceph
        - --mon-key-id=fa9b61d55999d3ebc2e46adf2d13a8c0
        - --data-dir=/var/lib/rook
        - --host-disks=true
        - --passes=1
        - --random=false
        - --complete=false
        command:
        - /corvid/corvid
        - agent
        image: corvid:sim
        name: cleanup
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
        - mountPath: /dev
          name: devices
        - mountPath: /run/udev
          name: run-udev
        - mountPath: /var/lib/rook
          name: data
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
      nodeName: n1
      nodeSelector:
        kubernetes.io/hostname: n1
      restartPolicy: Never
      serviceAccountName: rook-ceph-default
      tolerations:
      - operator: Exists
      volumes:
      - emptyDir: {}
        name: corvid-agent
      - hostPath:
          path: /dev
          type: DirectoryOrCreate
        name: devices
      - hostPath:
          path: /run/udev
          type: DirectoryOrCreate
        name: run-udev
      - hostPath:
          path: /var/lib/rook
          type: DirectoryOrCreate
        name: data
    status:
      conditions:
      - lastProbeTime: null
        lastTransitionTime: null
        status: "True"
        type: PodScheduled
      phase: Pending
revision: 171
time: "2000-01-01T00:05:36Z"
