ceph:
  rook-ceph:
    Config:
      client.rgw.objects.a:
        rgw_enable_usage_log: "true"
        rgw_log_nonexistent_bucket: "true"
        rgw_log_object_name_utc: "true"
        rgw_run_sync_thread: "true"
        rgw_zone: objects
        rgw_zonegroup: objects
      global:
        log_to_file: "true"
        mon_allow_pool_delete: "true"
        mon_allow_pool_size_one: "true"
        mon_cluster_log_file: ""
        mon_max_pg_per_osd: "400"
      mds.files-a:
        mds_cache_memory_limit: "2147483648"
        mds_join_fs: files
      mds.files-b:
        mds_cache_memory_limit: "2147483648"
        mds_join_fs: files
      mon:
        auth_allow_insecure_global_id_reclaim: "false"
    ConfigKeys:
      corvid/dashboard-password: v1 uid-162 162
      mgr/dashboard/crt: |
        -----BEGIN CERTIFICATE-----
        MIIDmTCCAoGgAwIBAgIUfS/jW1nqSPnXi+pc6XqHLfOHoFIwDQYJKoZIhvcNAQEL
        BQAwMzEPMA0GA1UEChMGY29ydmlkMSAwHgYDVQQDExdyb29rLWNlcGgtbWdyLWRh
        c2hib2FyZDAeFw05OTEyMzEyMzAwMDJaFw0xMDAxMDEwMDAwMDJaMDMxDzANBgNV
        BAoTBmNvcnZpZDEgMB4GA1UEAxMXcm9vay1jZXBoLW1nci1kYXNoYm9hcmQwggEi
        MA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQC/8aKJpFS/EmVsCO/hpSv5ufrp
        HHuAeYH0in+n8T6QuZXCJMUX5t4gFFhcmezI282N9udZDE/mQTLYlDDfflWlQTMx
        ViO+epX7YvxI5Ovm7U2t2ZrDzK5Oyd5z57jC5wu9JBEd9J8yKNZzboQ9La8+ebQj
        pGEXSMjHQkyfWm7bYNcHeqDYY7Kj35WLdIMzzABvwpO8bi2XLFYgru//TqB7g6Ed
        qtxIkWxEMZrbcliU6laVzBqbObxRvCfDRFGFcwGMFQ5osid6Lbwwm8WdN5JNAMWQ
        OsUv3k8eD9t7lVLtb5XoWRQsLFJwi/qZMQYi51KE9FF6dtRZZCa1bHEdqwfdAgMB
        AAGjgaQwgaEwDgYDVR0PAQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMBMAwG
        A1UdEwEB/wQCMAAwbAYDVR0RBGUwY4IXcm9vay1jZXBoLW1nci1kYXNoYm9hcmSC
        IXJvb2stY2VwaC1tZ3ItZGFzaGJvYXJkLnJvb2stY2VwaIIlcm9vay1jZXBoLW1n
        ci1kYXNoYm9hcmQucm9vay1jZXBoLnN2YzANBgkqhkiG9w0BAQsFAAOCAQEAvEFk
        9w3zawD9iipHlf8Lx0MU5jwDujs94N3/moQcASoqWID1mSCcKHkUXsWn5114ekre
        WZriXFq+Zd0OImo/Fmpkts8kEpE6gLlwftpjxcaeELPCm5WQJgO7qmn2myA+9f2W
        W0tiXlURA4iJTOBVv85i+Dyk/8coAlYrFnEIiA8PezGXwdKFzjbOoFQISZj5gG5/
        wWp463nOi8odAifIGJVIMgIZFBOKl3t4EF6yQaxyqZmgThhxBJ06xl2WiC4b2nZx
        29g5xgYAFTmXFK8e1XXDB69B4LDwCRKCQQv0eyZHH7E2FnTnvtD22QXf7JnNCyFA
        VfFTQOHcUPBwkvmcig==
        -----END CERTIFICATE-----
      mgr/dashboard/key: |
        -----BEGIN RSA PRIVATE KEY-----
        MIIEpAIBAAKCAQEAv/GiiaRUvxJlbAjv4aUr+bn66Rx7gHmB9Ip/p/E+kLmVwiTF
        F+beIBRYXJnsyNvNjfbnWQxP5kEy2JQw335VpUEzMVYjvnqV+2L8SOTr5u1Nrdma
        w8yuTsnec+e4wucLvSQRHfSfMijWc26EPS2vPnm0I6RhF0jIx0JMn1pu22DXB3qg
        2GOyo9+Vi3SDM8wAb8KTvG4tlyxWIK7v/06ge4OhHarcSJFsRDGa23JYlOpWlcwa
        mzm8Ubwnw0RRhXMBjBUOaLInei28MJvFnTeSTQDFkDrFL95PHg/be5VS7W+V6FkU
        LCxScIv6mTEGIudShPRRenbUWWQmtWxxHasH3QIDAQABAoIBABQe6mDvXwrgjM00
        aqEGxYNaIZlKKRAgrKTL1/Hs8hgNvEsru5Vz2BkYyOJ8KDwt/nBBT6MgDUgf0Yqu
        jij/f07hdNJZK0oOY6aEi9nAVZJRkfEFfJnF3QfZVX5k7hNQUQS0wS6YtA94BHL5
        RNd88H/mFiIeWycrtBBfPNT/j9tjLn7AkCog5jl0BfrMnjJuD79b2okuD1KMLASq
        smEZPlD6xHW4JxKbTXPIijDqeMRNkgdwnD+E68I6N52ilnwM6FPitM0VmLf7x4yW
        Q7q+r2r72UJE8xqiY/5I/dd3BR/vs2SZjfxDhlfmf/zAlKu2ZUzHIneLPEuiESz+
        uAA7T4ECgYEA/hvLmXevahoro45+hF6ixiYOFNBq/hAoL82/Xb8lmYMjFJyWVJwU
        zDZyIvsHBCA2D7CSFmhNrQBlnnGjQ9FTmZ6wgD68FFE0sgUu0O2rzDZDb5VL/LFK
        YeGDRR69oE/ElaRunAeZcyVHBXYrdrlWg7bU2OrhMUd0QNUBTmi6dS0CgYEAwV9i
        dJvDsoCG4KrPWnY0QEWL4e4Aog17TBPvFcxcBoPG0hgfmt+ZKrU10Wdc4i1ejv/1
        PVsyltbkJLaH7vmHp7FcLsb5gqsA9P2GIlVHRwhiGxl7JAdtmLKjPSMNVctSfPAJ
        rJ3Y56mWytVX7xgRZ1FsVhqpsNM/FwZbTHsh63ECgYEApfoTz8c8XaqAbJGrk9yY
        p6K9udy0tgRpq2fRonMzJQViCZmKG/PjJcw+WxjqaUh851ym31n7uo+y0H5bbPWy
        jHn5wZq4kPDF4a2++Zr0hyu+eojjHEfVVP/PFXvR0n+n4TKJSQMxuONVc3zPQPoo
        R1pJxvIMa3rHtX0sIEIJ4HUCgYEAhPiccWczOSoclZ2fnKsv3wpz2FabZNQ0duo2
        PB0dIvW24H3qLcuYPcACVA7p1jYwkdD8yMZPkV4P4BcMfo5kdDIIG7qDlREWRWGY
        vT87FmNzYwMwpGPfP2OH0OCrqNV50aQWYvbgUt1RbgUqxKUeQpfBEaygB5IcDi82
        1O7PMmECgYA62MVAgcY9bKWlPVSKHoyObnLzUH6NSojewD4PwccgzYDsxjfW4fcl
        4Q5s/sOJbx1xZdj777KgnJMW/glHQio7PQzIf0u380lEjfPm+cUvlDB12APoFTu4
        YD2YHfXJ2NvT4BfuZ6Ew45/wpe0N77AB03fWEqednw1RoIqeUjxUpw==
        -----END RSA PRIVATE KEY-----
    ElectionEpoch: 3
    FSEpoch: 7
    FSID: e7d4300c-660d-4555-8c96-20133ee294bc
    Filesystems:
      files:
        Failed: false
        Followers:
        - 4111
        MaxMDS: 1
        MixedVersions: false
        Pools:
        - 3
        - 2
        Ranks:
        - 4110
        StandbyReplay: true
        StandbysWanted: 1
        Subvolumes:
          csi: null
    LastGID: 4112
    LastRuleID: 11
    MgrEpoch: 5
    MgrMap:
      Active: b
      GIDs:
        a: 4105
        b: 4104
      Modules:
        dashboard: true
        iostat: true
        nfs: true
        prometheus: true
      Services:
        dashboard: https://mgr:8443/
    MonEpoch: 2
    MonMap:
      Ciphers:
        Allowed:
        - aes
        - aes256k
        Preferred: aes256k
        Service: aes256k
      Members:
      - Address: 198.51.100.1:6789
        Location: null
        Name: a
      - Address: 198.51.100.2:6789
        Location: null
        Name: b
      - Address: 198.51.100.3:6789
        Location: null
        Name: c
      MinRelease: 20
      Strategy: 1
      StretchMode: false
      Tiebreaker: ""
    MonStores:
      a: true
      b: true
      c: true
    OSDEpoch: 42
    OSDMap:
      BackfillFullRatio: 0.8999999761581421
      BucketFlags: {}
      CrushVersion: 16
      Flags:
        pglog_hardlimit: true
        purged_snapdirs: true
        recovery_deletes: true
        sortbitwise: true
      FullRatio: 0.949999988079071
      LastPoolID: 12
      MinCompatClient: luminous
      NearFullRatio: 0.8500000238418579
      OSDs:
        "0":
          DB: ""
          Destroyed: false
          In: true
          Location:
            host: n1
            root: default
          UUID: f1c71143-a67c-4aaf-b56a-6cadc70462ca
          Up: true
          UpFrom: 8
          WAL: ""
          Weightless: false
        "1":
          DB: ""
          Destroyed: false
          In: true
          Location:
            host: n2
            root: default
          UUID: bb7e14c6-9f91-4676-8375-f803aa893b63
          Up: true
          UpFrom: 7
          WAL: ""
          Weightless: false
        "2":
          DB: ""
          Destroyed: false
          In: true
          Location:
            host: n3
            root: default
          UUID: 8762a540-b70b-4f77-842f-a4e091cae81b
          Up: true
          UpFrom: 6
          WAL: ""
          Weightless: false
        "3":
          DB: ""
          Destroyed: false
          In: true
          Location:
            host: n4
            root: default
          UUID: 1ca8c3c3-1fd7-4598-981a-9c6bf7c1a987
          Up: true
          UpFrom: 9
          WAL: ""
          Weightless: false
      Pools:
        .mgr:
          Applications:
          - mgr
          CrushRule: 0
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: ""
          ID: 1
          MinSize: 2
          Name: .mgr
          PGNum: 32
          Size: 3
        .rgw.root:
          Applications:
          - rgw
          CrushRule: 5
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 6
          MinSize: 2
          Name: .rgw.root
          PGNum: 2
          Size: 3
        blocks:
          Applications:
          - rbd
          CrushRule: 11
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 12
          MinSize: 2
          Name: blocks
          PGNum: 2
          Size: 3
        files-data:
          Applications:
          - cephfs
          CrushRule: 1
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 2
          MinSize: 2
          Name: files-data
          PGNum: 2
          Size: 3
        files-metadata:
          Applications:
          - cephfs
          CrushRule: 2
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 3
          MinSize: 2
          Name: files-metadata
          PGNum: 2
          Size: 3
        objects.rgw.buckets.data:
          Applications:
          - rgw
          CrushRule: 3
          Erasure: true
          ErasureCodeProfile: objects.rgw.buckets.data_ecprofile
          FailureDomain: host
          ID: 4
          MinSize: 2
          Name: objects.rgw.buckets.data
          PGNum: 2
          Size: 3
        objects.rgw.buckets.index:
          Applications:
          - rgw
          CrushRule: 6
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 7
          MinSize: 2
          Name: objects.rgw.buckets.index
          PGNum: 2
          Size: 3
        objects.rgw.buckets.non-ec:
          Applications:
          - rgw
          CrushRule: 9
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 9
          MinSize: 2
          Name: objects.rgw.buckets.non-ec
          PGNum: 2
          Size: 3
        objects.rgw.control:
          Applications:
          - rgw
          CrushRule: 4
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 5
          MinSize: 2
          Name: objects.rgw.control
          PGNum: 2
          Size: 3
        objects.rgw.log:
          Applications:
          - rgw
          CrushRule: 8
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 11
          MinSize: 2
          Name: objects.rgw.log
          PGNum: 2
          Size: 3
        objects.rgw.meta:
          Applications:
          - rgw
          CrushRule: 7
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 8
          MinSize: 2
          Name: objects.rgw.meta
          PGNum: 2
          Size: 3
        objects.rgw.otp:
          Applications:
          - rgw
          CrushRule: 10
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 10
          MinSize: 2
          Name: objects.rgw.otp
          PGNum: 2
          Size: 3
      RequireOSDRelease: tentacle
      StretchMode: false
    Passwords:
      admin: SZ4FVYGROMGIJ4XUX32W
    Placements:
      Profiles:
        default:
          k: "2"
          m: "2"
          plugin: isa
        objects.rgw.buckets.data_ecprofile:
          crush-failure-domain: host
          crush-root: default
          k: "2"
          m: "1"
          plugin: isa
      Rules:
        .rgw.root:
          rule_id: 5
          rule_name: .rgw.root
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 1
        blocks:
          rule_id: 11
          rule_name: blocks
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 1
        files-data:
          rule_id: 1
          rule_name: files-data
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 1
        files-metadata:
          rule_id: 2
          rule_name: files-metadata
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 1
        objects.rgw.buckets.data:
          rule_id: 3
          rule_name: objects.rgw.buckets.data
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 3
        objects.rgw.buckets.index:
          rule_id: 6
          rule_name: objects.rgw.buckets.index
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 1
        objects.rgw.buckets.non-ec:
          rule_id: 9
          rule_name: objects.rgw.buckets.non-ec
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 1
        objects.rgw.control:
          rule_id: 4
          rule_name: objects.rgw.control
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 1
        objects.rgw.log:
          rule_id: 8
          rule_name: objects.rgw.log
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 1
        objects.rgw.meta:
          rule_id: 7
          rule_name: objects.rgw.meta
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 1
        objects.rgw.otp:
          rule_id: 10
          rule_name: objects.rgw.otp
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 1
        replicated_rule:
          rule_id: 0
          rule_name: replicated_rule
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 1
    Pools:
      "1":
        Objects: {}
        Properties: {}
        Snapshots: null
      "2":
        Objects: {}
        Properties: {}
        Snapshots: null
      "3":
        Objects:
          /mds0_inotable: null
        Properties: {}
        Snapshots: null
      "4":
        Objects: {}
        Properties:
          allow_ec_overwrites: "true"
        Snapshots: null
      "5":
        Objects: {}
        Properties: {}
        Snapshots: null
      "6":
        Objects:
          /realms_names.objects: null
        Properties: {}
        Snapshots: null
      "7":
        Objects: {}
        Properties: {}
        Snapshots: null
      "8":
        Objects: {}
        Properties: {}
        Snapshots: null
      "9":
        Objects: {}
        Properties: {}
        Snapshots: null
      "10":
        Objects: {}
        Properties: {}
        Snapshots: null
      "11":
        Objects: {}
        Properties: {}
        Snapshots: null
      "12":
        Objects:
          /rbd_info: null
        Properties:
          compression_mode: aggressive
          max_bytes: "10737418240"
        Snapshots: null
    Shares:
      "0":
        Class: ssd
        KiB: 10485760
        PrimaryAffinity: 1
        Weight: 0.009765625
      "1":
        Class: ssd
        KiB: 10485760
        PrimaryAffinity: 1
        Weight: 0.009765625
      "2":
        Class: ssd
        KiB: 10485760
        PrimaryAffinity: 1
        Weight: 0.009765625
      "3":
        Class: ssd
        KiB: 10485760
        PrimaryAffinity: 1
        Weight: 0.009765625
    Users:
      client.admin:
        Caps:
          mds: allow *
          mgr: allow *
          mon: allow *
          osd: allow *
        Entity: client.admin
        Key: AgCBQ204gNHwCCAAaSyIISEtIZDFJ8eGwWYlN/4fuKBjnMq07EDi7RQHU9k=
        Retiring: ""
      client.app:
        Caps:
          mon: profile rbd
          osd: profile rbd pool=blocks
        Entity: client.app
        Key: AgCCQ204gLLmDiAAVhtShE9DviaPjyK+l6ARMgO61RxHAceI+l/su/r0qxo=
        Retiring: ""
      client.ceph-exporter:
        Caps:
          mds: allow r
          mgr: allow r
          mon: allow profile ceph-exporter
          osd: allow r
        Entity: client.ceph-exporter
        Key: AgCFQ204AOmkNSAAOPo9zkD7E0/L3uWiSrFkb9J1rr8mfjOYVHTKNhIK9Hg=
        Retiring: ""
      client.crash:
        Caps:
          mgr: allow rw
          mon: allow profile crash
        Entity: client.crash
        Key: AgCFQ204AOmkNSAAINU/Qvo03QATeLAOCg22/hvuPtX5/yT2BHZi6dMdyWs=
        Retiring: ""
      client.csi-cephfs-node.1:
        Caps:
          mds: allow rw
          mgr: allow rw
          mon: allow r
          osd: allow rwx tag cephfs metadata=*, allow rw tag cephfs data=*
        Entity: client.csi-cephfs-node.1
        Key: AQCCQ204AMLrCxAACw4oxBI/+6wlbhQ6D6b6FQ==
        Retiring: ""
      client.csi-cephfs-provisioner.1:
        Caps:
          mds: allow *
          mgr: allow rw
          mon: allow r, allow command 'osd blocklist'
          osd: allow rw tag cephfs metadata=*
        Entity: client.csi-cephfs-provisioner.1
        Key: AQCCQ204AMLrCxAADDmpl0o9MxM33wXVvuKjiA==
        Retiring: ""
      client.csi-rbd-node.1:
        Caps:
          mgr: allow rw
          mon: profile rbd
          osd: profile rbd
        Entity: client.csi-rbd-node.1
        Key: AQCCQ204AMLrCxAAUbQNN375+cjn2/frTQ+3/Q==
        Retiring: ""
      client.csi-rbd-provisioner.1:
        Caps:
          mgr: allow rw
          mon: profile rbd, allow command 'osd blocklist'
          osd: profile rbd
        Entity: client.csi-rbd-provisioner.1
        Key: AQCCQ204AMLrCxAArTsUjhnjGBvzKMUhYxzgtQ==
        Retiring: ""
      client.rgw.objects.a:
        Caps:
          mon: allow rw
          osd: allow rwx
        Entity: client.rgw.objects.a
        Key: AgCEQ204gBe0LCAAMFN+l9JcHJAPZYYcjilWTU0/ORFmBCtOwG3OD9P/eUE=
        Retiring: ""
      mds.files-a:
        Caps:
          mds: allow
          mon: allow profile mds
          osd: allow *
        Entity: mds.files-a
        Key: AgCEQ204gBe0LCAAad0ORHde+EJa2/I30U8ZCz3vBWNHBOOWE7ipFR+gouQ=
        Retiring: ""
      mds.files-b:
        Caps:
          mds: allow
          mon: allow profile mds
          osd: allow *
        Entity: mds.files-b
        Key: AgCEQ204gBe0LCAA+ZUGf6nDBdFlv62jP+UPme7nJFBlrI99coDlmXACC4Q=
        Retiring: ""
      mgr.a:
        Caps:
          mds: allow *
          mon: allow profile mgr
          osd: allow *
        Entity: mgr.a
        Key: AgCCQ204AMLrCyAA7a+vzgK8xBqU9pwxCuu2jDCRNzSKs05S1FidxU9GwBc=
        Retiring: ""
      mgr.b:
        Caps:
          mds: allow *
          mon: allow profile mgr
          osd: allow *
        Entity: mgr.b
        Key: AgCCQ204AMLrCyAAYN2woNXIg4KaAzFkhZ6oGw2KL9rlSag+8MUadHM/Iec=
        Retiring: ""
      mon.:
        Caps:
          mon: allow *
        Entity: mon.
        Key: AgCBQ204gNHwCCAAwfk/PvA6OncpT/38UsD2Knp4x50G2OhuKoOqvDy1ecc=
        Retiring: ""
      osd.0:
        Caps:
          mgr: allow profile osd
          mon: allow profile osd
          osd: allow *
        Entity: osd.0
        Key: AgCCQ204AMLrCyAAH8dLL72nvtGDKIY7vGa8Hh5npCnwmxhHvsAnspCRxMQ=
        Retiring: ""
      osd.1:
        Caps:
          mgr: allow profile osd
          mon: allow profile osd
          osd: allow *
        Entity: osd.1
        Key: AgCCQ204AMLrCyAAJROwPDLjq9eWNZmNHK+acde4lXHlh7e6XjInrGX0n3s=
        Retiring: ""
      osd.2:
        Caps:
          mgr: allow profile osd
          mon: allow profile osd
          osd: allow *
        Entity: osd.2
        Key: AgCCQ204AMLrCyAAhHUzgJRYXPNkYJSMumoJ7XD5h8CHcrHz6bqbntPodes=
        Retiring: ""
      osd.3:
        Caps:
          mgr: allow profile osd
          mon: allow profile osd
          osd: allow *
        Entity: osd.3
        Key: AgCCQ204AMLrCyAACGdADuS7JZWKnnXLU2MO1N4NMhRlJF/t9Wr3BiOMkNI=
        Retiring: ""
    Versions:
      client.rgw.objects.a: 20.2.4-0
      mds.files-a: 20.2.4-0
      mds.files-b: 20.2.4-0
      mgr.a: 20.2.4-0
      mgr.b: 20.2.4-0
      mon.a: 20.2.4-0
      mon.b: 20.2.4-0
      mon.c: 20.2.4-0
      osd.0: 20.2.4-0
      osd.1: 20.2.4-0
      osd.2: 20.2.4-0
      osd.3: 20.2.4-0
disks:
  n1/sdb:
    label:
      fsid: e7d4300c-660d-4555-8c96-20133ee294bc
      ready: true
      role: main
      size: 10737418240
      uuid: f1c71143-a67c-4aaf-b56a-6cadc70462ca
    size: 10737418240
  n2/sdb:
    label:
      fsid: e7d4300c-660d-4555-8c96-20133ee294bc
      id: 1
      ready: true
      role: main
      size: 10737418240
      uuid: bb7e14c6-9f91-4676-8375-f803aa893b63
    size: 10737418240
  n3/sdb:
    label:
      fsid: e7d4300c-660d-4555-8c96-20133ee294bc
      id: 2
      ready: true
      role: main
      size: 10737418240
      uuid: 8762a540-b70b-4f77-842f-a4e091cae81b
    size: 10737418240
  n4/sdb:
    label:
      fsid: e7d4300c-660d-4555-8c96-20133ee294bc
      id: 3
      ready: true
      role: main
      size: 10737418240
      uuid: 1ca8c3c3-1fd7-4598-981a-9c6bf7c1a987
    size: 10737418240
monStores:
  n1:/var/lib/rook/mon-a/data:
    allowedCiphers:
    - aes
    - aes256k
    cipher: aes256k
    format: 1
    fsid: e7d4300c-660d-4555-8c96-20133ee294bc
    mons:
      a: 198.51.100.1:6789
      b: 198.51.100.2:6789
      c: 198.51.100.3:6789
  n2:/var/lib/rook/mon-b/data:
    allowedCiphers:
    - aes
    - aes256k
    cipher: aes256k
    format: 1
    fsid: e7d4300c-660d-4555-8c96-20133ee294bc
    mons:
      a: 198.51.100.1:6789
      b: 198.51.100.2:6789
      c: 198.51.100.3:6789
  n3:/var/lib/rook/mon-c/data:
    allowedCiphers:
    - aes
    - aes256k
    cipher: aes256k
    format: 1
    fsid: e7d4300c-660d-4555-8c96-20133ee294bc
    mons:
      a: 198.51.100.1:6789
      b: 198.51.100.2:6789
      c: 198.51.100.3:6789
objectStores:
  rook-ceph/objects:
    Buckets:
      photos-uid-14:
        Documents: {}
        Owner: obc-default-photos-uid-14
        Quota:
          QuotaType: ""
          bucket: ""
          check_on_raw: false
          enabled: null
          max_objects: null
          max_size: null
          max_size_kb: null
          user_id: ""
    Made:
      period: true
      realm: true
      zone: true
      zonegroup: true
    Users:
      backup:
        AccountRoot: null
        GenerateKey: null
        GenerateStat: null
        KeyType: ""
        PurgeData: null
        Tenant: ""
        UserCaps: ""
        account_id: ""
        bucket_quota:
          QuotaType: ""
          bucket: ""
          check_on_raw: false
          enabled: null
          max_objects: null
          max_size: null
          max_size_kb: null
          user_id: ""
        caps: null
        default_placement: ""
        default_storage_class: ""
        display_name: backup
        email: ""
        keys:
        - GenerateKey: null
          KeyType: ""
          SubUser: ""
          UID: ""
          access_key: AC2PKSDCX447DA4FGWLMWD3DAN
          secret_key: NBQJ2QZVDDRQD5OD5DXAMNZHY6
          user: backup
        max_buckets: 10
        mfa_ids: null
        op_mask: read, write, delete
        placement_tags: null
        stats:
          num_objects: null
          size: null
          size_rounded: null
        subusers: null
        suspended: null
        swift_keys: null
        temp_url_keys: null
        type: ""
        user_id: backup
        user_quota:
          QuotaType: ""
          bucket: ""
          check_on_raw: false
          enabled: null
          max_objects: null
          max_size: null
          max_size_kb: null
          user_id: ""
      obc-default-photos-uid-14:
        AccountRoot: null
        GenerateKey: null
        GenerateStat: null
        KeyType: ""
        PurgeData: null
        Tenant: ""
        UserCaps: ""
        account_id: ""
        bucket_quota:
          QuotaType: ""
          bucket: ""
          check_on_raw: false
          enabled: null
          max_objects: null
          max_size: null
          max_size_kb: null
          user_id: ""
        caps: null
        default_placement: ""
        default_storage_class: ""
        display_name: obc-default-photos-uid-14
        email: ""
        keys:
        - GenerateKey: null
          KeyType: ""
          SubUser: ""
          UID: ""
          access_key: 6LOJJHS3PPS3BCIKDY3BPY5SVA
          secret_key: HKTGRRNVNK7H6PP525HB6XJRKT
          user: obc-default-photos-uid-14
        max_buckets: 1
        mfa_ids: null
        op_mask: read, write, delete
        placement_tags: null
        stats:
          num_objects: null
          size: null
          size_rounded: null
        subusers: null
        suspended: null
        swift_keys: null
        temp_url_keys: null
        type: ""
        user_id: obc-default-photos-uid-14
        user_quota:
          QuotaType: ""
          bucket: ""
          check_on_raw: false
          enabled: true
          max_objects: -1
          max_size: 10737418240
          max_size_kb: null
          user_id: ""
      rgw-admin-ops-user:
        AccountRoot: null
        GenerateKey: null
        GenerateStat: null
        KeyType: ""
        PurgeData: null
        Tenant: ""
        UserCaps: ""
        account_id: ""
        bucket_quota:
          QuotaType: ""
          bucket: ""
          check_on_raw: false
          enabled: null
          max_objects: null
          max_size: null
          max_size_kb: null
          user_id: ""
        caps:
        - perm: '*'
          type: accounts
        - perm: '*'
          type: buckets
        - perm: '*'
          type: users
        - perm: read
          type: usage
        - perm: read
          type: metadata
        - perm: read
          type: zone
        default_placement: ""
        default_storage_class: ""
        display_name: rgw-admin-ops-user
        email: ""
        keys:
        - GenerateKey: null
          KeyType: ""
          SubUser: ""
          UID: ""
          access_key: TKTBLLFVGMF7UHLWHIEXX6OEBZ
          secret_key: FLGGVNH24UQZNUYJOUVTTPZUCC
          user: rgw-admin-ops-user
        - GenerateKey: null
          KeyType: ""
          SubUser: ""
          UID: ""
          access_key: CORVID4BMNUYXKDOU47W
          secret_key: UW6VMP4EDWHMN5TPTOJLZBCYXMCJCZL2I5EBPXIL
          user: rgw-admin-ops-user
        max_buckets: 1000
        mfa_ids: null
        op_mask: read, write, delete
        placement_tags: null
        stats:
          num_objects: null
          size: null
          size_rounded: null
        subusers: null
        suspended: null
        swift_keys: null
        temp_url_keys: null
        type: ""
        user_id: rgw-admin-ops-user
        user_quota:
          QuotaType: ""
          bucket: ""
          check_on_raw: false
          enabled: null
          max_objects: null
          max_size: null
          max_size_kb: null
          user_id: ""
objects:
  cephblockpools.ceph.rook.io/rook-ceph/blocks:
    apiVersion: ceph.rook.io/v1
    kind: CephBlockPool
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      finalizers:
      - cephblockpool.ceph.rook.io
      generation: 1
      name: blocks
      namespace: rook-ceph
      uid: uid-8
    spec:
      parameters:
        compression_mode: aggressive
      quotas:
        maxSize: 10Gi
      replicated:
        size: 3
    status:
      conditions:
      - lastHeartbeatTime: "2000-01-01T00:00:04Z"
        lastTransitionTime: "2000-01-01T00:00:04Z"
        message: pool blocks is ready
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Ready
      info:
        failureDomain: host
        type: Replicated
      message: pool blocks is ready
      observedGeneration: 1
      phase: Ready
      poolID: 12
  cephclients.ceph.rook.io/rook-ceph/app:
    apiVersion: ceph.rook.io/v1
    kind: CephClient
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      finalizers:
      - cephclient.ceph.rook.io
      generation: 1
      name: app
      namespace: rook-ceph
      uid: uid-12
    spec:
      caps:
        mon: profile rbd
        osd: profile rbd pool=blocks
    status:
      cephx:
        keyCephVersion: 20.2.4-0
        keyGeneration: 1
        keyType: aes256k
      conditions:
      - lastHeartbeatTime: "2000-01-01T00:00:02Z"
        lastTransitionTime: "2000-01-01T00:00:02Z"
        message: client.app is ready
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Ready
      info:
        entity: client.app
        secretName: rook-ceph-client-app
      message: client.app is ready
      observedGeneration: 1
      phase: Ready
  cephclusters.ceph.rook.io/rook-ceph/rook-ceph:
    apiVersion: ceph.rook.io/v1
    kind: CephCluster
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      finalizers:
      - cephcluster.ceph.rook.io
      generation: 1
      name: rook-ceph
      namespace: rook-ceph
      uid: uid-7
    spec:
      cephConfig:
        global:
          mon_max_pg_per_osd: "400"
      cephVersion:
        image: ceph.invalid/ceph:v20.2.4
      crashCollector:
        daysToRetain: 30
      dashboard:
        enabled: true
        ssl: true
      dataDirHostPath: /var/lib/rook
      disruptionManagement:
        managePodBudgets: true
      healthCheck:
        daemonHealth:
          mon:
            timeout: 60s
      logCollector:
        enabled: true
        maxLogSize: 500M
      mgr:
        count: 2
        modules:
        - enabled: true
          name: rook
      mon:
        count: 3
      storage:
        deviceFilter: ^sd
        useAllNodes: true
    status:
      ceph:
        capacity:
          bytesAvailable: 425201762304
          bytesTotal: 429496729600
          bytesUsed: 4294967296
          lastUpdated: "2000-01-01T00:04:12Z"
        fsid: e7d4300c-660d-4555-8c96-20133ee294bc
        health: HEALTH_OK
        lastChanged: "2000-01-01T00:00:04Z"
        lastChecked: "2000-01-01T00:04:12Z"
        previousHealth: HEALTH_WARN
        versions:
          mds:
            ceph version 20.2.4 (0000000000000000000000000000000000000000) tentacle (stable): 2
          mgr:
            ceph version 20.2.4 (0000000000000000000000000000000000000000) tentacle (stable): 2
          mon:
            ceph version 20.2.4 (0000000000000000000000000000000000000000) tentacle (stable): 3
          osd:
            ceph version 20.2.4 (0000000000000000000000000000000000000000) tentacle (stable): 4
          overall:
            ceph version 20.2.4 (0000000000000000000000000000000000000000) tentacle (stable): 12
          rgw:
            ceph version 20.2.4 (0000000000000000000000000000000000000000) tentacle (stable): 1
      cephx:
        admin:
          keyCephVersion: 20.2.4-0
          keyGeneration: 1
          keyType: aes256k
        cephExporter:
          keyCephVersion: 20.2.4-0
          keyGeneration: 1
          keyType: aes256k
        crashCollector:
          keyCephVersion: 20.2.4-0
          keyGeneration: 1
          keyType: aes256k
        csi:
          keyCephVersion: 20.2.4-0
          keyGeneration: 1
          keyType: aes
        mgr:
          keyCephVersion: 20.2.4-0
          keyGeneration: 1
          keyType: aes256k
        mon:
          keyCephVersion: 20.2.4-0
          keyGeneration: 1
          keyType: aes256k
        osd:
          keyCephVersion: 20.2.4-0
          keyGeneration: 1
          keyType: aes256k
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
      - lastHeartbeatTime: "2000-01-01T00:00:04Z"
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
      - lastHeartbeatTime: "2000-01-01T00:00:05Z"
        lastTransitionTime: "2000-01-01T00:00:05Z"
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
      - lastHeartbeatTime: "2000-01-01T00:00:05Z"
        lastTransitionTime: "2000-01-01T00:00:05Z"
        message: The cluster is ready
        observedGeneration: 1
        reason: ClusterCreated
        status: "True"
        type: Ready
      message: The cluster is ready
      observedGeneration: 1
      phase: Ready
      state: Created
      storage:
        deviceClasses:
        - name: ssd
        disks:
          osds: 4
          total: 4
        osd:
          storeType:
            bluestore: 4
      version:
        image: ceph.invalid/ceph:v20.2.4
        version: 20.2.4-0
      warnings:
      - component: CSI
        message: no Ceph CSI driver is installed, so no volume can be provisioned;
          install ceph-csi-operator and create a Driver, as corvid's docs/csi.md shows
        reason: NoCSIDriver
      - component: MgrModules
        message: module "rook" is kept off on Ceph 20.2.2 to 20.2.4; use another release,
          or take it out of spec.mgr.modules
        reason: ModuleRefused
  cephfilesystems.ceph.rook.io/rook-ceph/files:
    apiVersion: ceph.rook.io/v1
    kind: CephFilesystem
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      finalizers:
      - cephfilesystem.ceph.rook.io
      generation: 1
      name: files
      namespace: rook-ceph
      uid: uid-9
    spec:
      dataPools:
      - name: data
        replicated:
          size: 3
      metadataPool:
        replicated:
          size: 3
      metadataServer:
        activeCount: 1
        activeStandby: true
        resources:
          limits:
            memory: 4Gi
    status:
      cephx:
        daemon:
          keyCephVersion: 20.2.4-0
          keyGeneration: 1
          keyType: aes256k
      conditions:
      - lastHeartbeatTime: "2000-01-01T00:00:05Z"
        lastTransitionTime: "2000-01-01T00:00:05Z"
        message: filesystem files is served
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Ready
      message: filesystem files is served
      observedGeneration: 1
      phase: Ready
  cephobjectstores.ceph.rook.io/rook-ceph/objects:
    apiVersion: ceph.rook.io/v1
    kind: CephObjectStore
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      finalizers:
      - cephobjectstore.ceph.rook.io
      generation: 1
      name: objects
      namespace: rook-ceph
      uid: uid-10
    spec:
      dataPool:
        erasureCoded:
          codingChunks: 1
          dataChunks: 2
      gateway:
        instances: 1
        opsLogSidecar: {}
        port: 80
        rgwCommandFlags:
          rgw_thread_pool_size: "256"
      metadataPool:
        replicated:
          size: 3
    status:
      cephx:
        daemon:
          keyCephVersion: 20.2.4-0
          keyGeneration: 1
          keyType: aes256k
      conditions:
      - lastHeartbeatTime: "2000-01-01T00:00:07Z"
        lastTransitionTime: "2000-01-01T00:00:07Z"
        message: store objects is served at http://rook-ceph-rgw-objects.rook-ceph.svc:80
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Ready
      endpoints:
        insecure:
        - http://rook-ceph-rgw-objects.rook-ceph.svc:80
      info:
        endpoint: http://rook-ceph-rgw-objects.rook-ceph.svc:80
      message: store objects is served at http://rook-ceph-rgw-objects.rook-ceph.svc:80
      observedGeneration: 1
      phase: Ready
      replicas: 1
      selector: app=rook-ceph-rgw,ceph_daemon_id=objects,rgw=objects,rook_cluster=rook-ceph,rook_object_store=objects
  cephobjectstoreusers.ceph.rook.io/rook-ceph/backup:
    apiVersion: ceph.rook.io/v1
    kind: CephObjectStoreUser
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      finalizers:
      - cephobjectstoreuser.ceph.rook.io
      generation: 1
      name: backup
      namespace: rook-ceph
      uid: uid-11
    spec:
      quotas:
        maxBuckets: 10
      store: objects
    status:
      conditions:
      - lastHeartbeatTime: "2000-01-01T00:00:07Z"
        lastTransitionTime: "2000-01-01T00:00:07Z"
        message: user backup is ready
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Ready
      info:
        secretName: rook-ceph-object-user-objects-backup
        store: rook-ceph/objects
      message: user backup is ready
      observedGeneration: 1
      phase: Ready
  configmaps/corvid-system/local-device-n1:
    apiVersion: v1
    data:
      devices: '[{"name":"sdb","parent":"","hasChildren":false,"devLinks":"","size":10737418240,"uuid":"","serial":"","type":"disk","rotational":false,"readOnly":false,"Partitions":null,"filesystem":"","mountpoint":"","vendor":"","model":"","wwn":"","wwnVendorExtension":"","empty":true,"real-path":"/dev/sdb","kernel-name":"sdb"}]'
    kind: ConfigMap
    metadata:
      annotations:
        corvid/node: n1
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      labels:
        app: rook-discover
        rook.io/node: n1
      name: local-device-n1
      namespace: corvid-system
      uid: uid-84
  configmaps/corvid-system/local-device-n2:
    apiVersion: v1
    data:
      devices: '[{"name":"sdb","parent":"","hasChildren":false,"devLinks":"","size":10737418240,"uuid":"","serial":"","type":"disk","rotational":false,"readOnly":false,"Partitions":null,"filesystem":"","mountpoint":"","vendor":"","model":"","wwn":"","wwnVendorExtension":"","empty":true,"real-path":"/dev/sdb","kernel-name":"sdb"}]'
    kind: ConfigMap
    metadata:
      annotations:
        corvid/node: n2
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      labels:
        app: rook-discover
        rook.io/node: n2
      name: local-device-n2
      namespace: corvid-system
      uid: uid-100
  configmaps/corvid-system/local-device-n3:
    apiVersion: v1
    data:
      devices: '[{"name":"sdb","parent":"","hasChildren":false,"devLinks":"","size":10737418240,"uuid":"","serial":"","type":"disk","rotational":false,"readOnly":false,"Partitions":null,"filesystem":"","mountpoint":"","vendor":"","model":"","wwn":"","wwnVendorExtension":"","empty":true,"real-path":"/dev/sdb","kernel-name":"sdb"}]'
    kind: ConfigMap
    metadata:
      annotations:
        corvid/node: n3
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      labels:
        app: rook-discover
        rook.io/node: n3
      name: local-device-n3
      namespace: corvid-system
      uid: uid-82
  configmaps/corvid-system/local-device-n4:
    apiVersion: v1
    data:
      devices: '[{"name":"sdb","parent":"","hasChildren":false,"devLinks":"","size":10737418240,"uuid":"","serial":"","type":"disk","rotational":false,"readOnly":false,"Partitions":null,"filesystem":"","mountpoint":"","vendor":"","model":"","wwn":"","wwnVendorExtension":"","empty":true,"real-path":"/dev/sdb","kernel-name":"sdb"}]'
    kind: ConfigMap
    metadata:
      annotations:
        corvid/node: n4
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      labels:
        app: rook-discover
        rook.io/node: n4
      name: local-device-n4
      namespace: corvid-system
      uid: uid-99
  configmaps/corvid-system/rook-ceph-operator-config:
    apiVersion: v1
    data:
      ROOK_ENABLE_DISCOVERY_DAEMON: "true"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      name: rook-ceph-operator-config
      namespace: corvid-system
      uid: uid-5
  configmaps/default/photos:
    apiVersion: v1
    data:
      BUCKET_HOST: rook-ceph-rgw-objects.rook-ceph.svc
      BUCKET_NAME: photos-uid-14
      BUCKET_PORT: "80"
      BUCKET_REGION: ""
      BUCKET_SUBREGION: ""
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:07Z"
      finalizers:
      - objectbucket.io/finalizer
      generation: 1
      labels:
        bucket-provisioner: rook-ceph.ceph.rook.io-bucket
      name: photos
      namespace: default
      ownerReferences:
      - apiVersion: objectbucket.io/v1alpha1
        controller: true
        kind: ObjectBucketClaim
        name: photos
        uid: uid-14
      uid: uid-424
  configmaps/rook-ceph/corvid-accepted:
    apiVersion: v1
    data:
      record: '{"cluster":"uid-7","spec":{"cephVersion":{"image":"ceph.invalid/ceph:v20.2.4"},"dataDirHostPath":"/var/lib/rook","mon":{"count":3},"mgr":{"count":2,"modules":[{"name":"rook","enabled":true}]},"storage":{"deviceFilter":"^sd","useAllNodes":true},"dashboard":{"enabled":true,"ssl":true},"crashCollector":{"daysToRetain":30},"logCollector":{"enabled":true,"maxLogSize":"500M"},"disruptionManagement":{"managePodBudgets":true},"healthCheck":{"daemonHealth":{"mon":{"timeout":"60s"}}},"cephConfig":{"global":{"mon_max_pg_per_osd":"400"}}},"image":{"name":"ceph.invalid/ceph:v20.2.4","version":"20.2.4-0","uid":167,"gid":167,"hasExporter":true}}'
      version: "1"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-accepted
      namespace: rook-ceph
      uid: uid-30
  configmaps/rook-ceph/corvid-ceph-config:
    apiVersion: v1
    data:
      record: '{"options":[{"who":"global","name":"mon_max_pg_per_osd"}]}'
      version: "1"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-ceph-config
      namespace: rook-ceph
      uid: uid-200
  configmaps/rook-ceph/corvid-filesystem-files:
    apiVersion: v1
    data:
      record: '{"options":{"mds.files-a":["mds_cache_memory_limit","mds_join_fs"],"mds.files-b":["mds_cache_memory_limit","mds_join_fs"]}}'
      version: "1"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:04Z"
      generation: 1
      labels:
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-filesystem-files
      namespace: rook-ceph
      uid: uid-306
  configmaps/rook-ceph/corvid-hosts:
    apiVersion: v1
    data:
      record: '["n1","n2","n3","n4"]'
      version: "1"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-hosts
      namespace: rook-ceph
      uid: uid-202
  configmaps/rook-ceph/corvid-keys:
    apiVersion: v1
    data:
      record: '{"generation":1,"groups":{"admin":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"},"cephExporter":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"},"crashCollector":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"},"mgr":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"},"mon":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"},"osd":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"}}}'
      version: "1"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-keys
      namespace: rook-ceph
      uid: uid-203
  configmaps/rook-ceph/corvid-mons:
    apiVersion: v1
    data:
      record: '{"namesUsed":3}'
      version: "1"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-mons
      namespace: rook-ceph
      uid: uid-31
  configmaps/rook-ceph/corvid-objectstore-objects:
    apiVersion: v1
    data:
      record: '{"options":{"client.rgw.objects.a":["rgw_enable_usage_log","rgw_log_nonexistent_bucket","rgw_log_object_name_utc","rgw_run_sync_thread","rgw_zone","rgw_zonegroup"]},"zone":"3b8d63c9807987b2e9cce32d61be8ebbe6fa0274dd901b6f6adee9526bfc4a26"}'
      version: "1"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:05Z"
      generation: 1
      labels:
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-objectstore-objects
      namespace: rook-ceph
      uid: uid-352
  configmaps/rook-ceph/corvid-osd-node-n1:
    apiVersion: v1
    data:
      attempt: ""
      outcomes: '{"version":1,"value":[{"device":"sdb","reason":"OSD","message":"holds
        osd.0"}]}'
      record: '{"version":1,"value":{"host":"n1","inspected":"29d82a34814f34c8dec83ad6ccec4009","inputs":"29d82a34814f34c8dec83ad6ccec4009","job":"9e36184bb679bd4ae5c256446b78fdd2","made":["f1c71143-a67c-4aaf-b56a-6cadc70462ca"]}}'
      report: '{"version":1,"value":{"attempt":"7ba09c71-5188-47ef-9f4e-f0b4c95acddc","session":"f7c15182-8013-4e1e-8d59-a03dc3161ae3","node":"n1","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"f1c71143-a67c-4aaf-b56a-6cadc70462ca","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","ready":true}}],"done":true}}'
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        app: corvid-osd-disks
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-osd-node-n1
      namespace: rook-ceph
      uid: uid-41
  configmaps/rook-ceph/corvid-osd-node-n2:
    apiVersion: v1
    data:
      attempt: ""
      outcomes: '{"version":1,"value":[{"device":"sdb","reason":"OSD","message":"holds
        osd.1"}]}'
      record: '{"version":1,"value":{"host":"n2","inspected":"8b5f2daadaeb8c64e0331a4518e66bd2","inputs":"8b5f2daadaeb8c64e0331a4518e66bd2","job":"4af74977d01cce622b698f940f7cef11","made":["bb7e14c6-9f91-4676-8375-f803aa893b63"]}}'
      report: '{"version":1,"value":{"attempt":"e504d971-c6f7-497e-8b5e-95f2dc26d9d7","session":"4b8de046-7e9b-4288-a7da-aed058663db8","node":"n2","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"bb7e14c6-9f91-4676-8375-f803aa893b63","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","id":1,"ready":true}}],"done":true}}'
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        app: corvid-osd-disks
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-osd-node-n2
      namespace: rook-ceph
      uid: uid-45
  configmaps/rook-ceph/corvid-osd-node-n3:
    apiVersion: v1
    data:
      attempt: ""
      outcomes: '{"version":1,"value":[{"device":"sdb","reason":"OSD","message":"holds
        osd.2"}]}'
      record: '{"version":1,"value":{"host":"n3","inspected":"527d536395eb4b7f58b53ed506865018","inputs":"527d536395eb4b7f58b53ed506865018","job":"e4301cc763a51dd4c591422e4d51e07c","made":["8762a540-b70b-4f77-842f-a4e091cae81b"]}}'
      report: '{"version":1,"value":{"attempt":"0c64eea9-e856-4bb2-9705-8410555c6106","session":"85c11542-03a1-4dd9-be56-9e12454543df","node":"n3","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"8762a540-b70b-4f77-842f-a4e091cae81b","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","id":2,"ready":true}}],"done":true}}'
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        app: corvid-osd-disks
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-osd-node-n3
      namespace: rook-ceph
      uid: uid-47
  configmaps/rook-ceph/corvid-osd-node-n4:
    apiVersion: v1
    data:
      attempt: ""
      outcomes: '{"version":1,"value":[{"device":"sdb","reason":"OSD","message":"holds
        osd.3"}]}'
      record: '{"version":1,"value":{"host":"n4","inspected":"5d04b60ebe7d615b020e8405f8b81c49","inputs":"5d04b60ebe7d615b020e8405f8b81c49","job":"8b9f1b22b602dceb315ab8ebcaeecf8b","made":["1ca8c3c3-1fd7-4598-981a-9c6bf7c1a987"]}}'
      report: '{"version":1,"value":{"attempt":"8a94d668-32ce-410a-8336-336555f4dfdc","session":"ca3cba63-2ce9-4c3e-b10d-1c87a6df8d69","node":"n4","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"1ca8c3c3-1fd7-4598-981a-9c6bf7c1a987","role":"main","size":10737418240,"fsid":"e7d4300c-660d-4555-8c96-20133ee294bc","id":3,"ready":true}}],"done":true}}'
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        app: corvid-osd-disks
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-osd-node-n4
      namespace: rook-ceph
      uid: uid-52
  configmaps/rook-ceph/corvid-pool-blocks:
    apiVersion: v1
    data:
      record: '{"properties":{"blocks":["compression_mode","max_bytes"]}}'
      version: "1"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:04Z"
      generation: 1
      labels:
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-pool-blocks
      namespace: rook-ceph
      uid: uid-310
  configmaps/rook-ceph/rook-ceph-csi-config:
    apiVersion: v1
    data:
      csi-cluster-config-json: '[{"cephFS":{"controllerPublishSecretRef":{"name":"rook-csi-cephfs-provisioner","namespace":"rook-ceph"},"fuseMountOptions":"","kernelMountOptions":""},"clusterID":"rook-ceph","monitors":["198.51.100.1:6789","198.51.100.2:6789","198.51.100.3:6789"],"namespace":"rook-ceph","rbd":{"controllerPublishSecretRef":{"name":"rook-csi-rbd-provisioner","namespace":"rook-ceph"},"nodePublishSecretRef":{"name":"rook-csi-rbd-node","namespace":"rook-ceph"}},"readAffinity":{"enabled":false}}]'
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      name: rook-ceph-csi-config
      namespace: rook-ceph
      uid: uid-163
  configmaps/rook-ceph/rook-ceph-csi-mapping-config:
    apiVersion: v1
    data:
      csi-mapping-config-json: '[]'
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      name: rook-ceph-csi-mapping-config
      namespace: rook-ceph
      uid: uid-164
  configmaps/rook-ceph/rook-ceph-mon-endpoints:
    apiVersion: v1
    data:
      csi-cluster-config-json: '[{"clusterID":"rook-ceph","monitors":["198.51.100.1:6789","198.51.100.2:6789","198.51.100.3:6789"]}]'
      data: a=198.51.100.1:6789,b=198.51.100.2:6789,c=198.51.100.3:6789
      externalMons: ""
      mapping: '{"node":{"a":{"Name":"n1","Hostname":"n1","Address":"192.0.2.101"},"b":{"Name":"n2","Hostname":"n2","Address":"192.0.2.102"},"c":{"Name":"n3","Hostname":"n3","Address":"192.0.2.103"}}}'
      maxMonId: "2"
      outOfQuorum: ""
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      finalizers:
      - ceph.rook.io/disaster-protection
      generation: 1
      name: rook-ceph-mon-endpoints
      namespace: rook-ceph
      uid: uid-106
  configmaps/rook-ceph/rook-ceph-rgw-objects-mime-types:
    apiVersion: v1
    data:
      mime.types: |
        application/gzip gz
        application/json json
        application/pdf pdf
        application/wasm wasm
        application/x-tar tar
        application/xml xml
        application/zip zip
        audio/mpeg mp3
        image/gif gif
        image/jpeg jpeg jpg
        image/png png
        image/svg+xml svg
        image/webp webp
        text/css css
        text/csv csv
        text/html html htm
        text/javascript js mjs
        text/plain txt
        video/mp4 mp4
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:05Z"
      generation: 1
      name: rook-ceph-rgw-objects-mime-types
      namespace: rook-ceph
      uid: uid-355
  configmaps/rook-ceph/rook-config-override:
    apiVersion: v1
    data:
      config: ""
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      name: rook-config-override
      namespace: rook-ceph
      uid: uid-28
  cronjobs.batch/rook-ceph/rook-ceph-crashcollector-pruner:
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      annotations:
        corvid/own-labels: app,rook_cluster
        corvid/spec-hash: 7d28cd45bc012541bab137f643ae6b1c
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      labels:
        app: rook-ceph-crashcollector-pruner
        rook_cluster: rook-ceph
      name: rook-ceph-crashcollector-pruner
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-7
      uid: uid-167
    spec:
      concurrencyPolicy: Forbid
      jobTemplate:
        metadata: {}
        spec:
          activeDeadlineSeconds: 600
          template:
            metadata:
              labels:
                app: rook-ceph-crashcollector-pruner
                rook_cluster: rook-ceph
            spec:
              affinity: {}
              automountServiceAccountToken: false
              containers:
              - args:
                - run
                - --
                - ceph
                - crash
                - prune
                - "30"
                command:
                - /corvid/corvid
                - agent
                env:
                - name: ROOK_CEPH_MON_HOST
                  valueFrom:
                    secretKeyRef:
                      key: mon_host
                      name: rook-ceph-config
                - name: ROOK_CEPH_MON_INITIAL_MEMBERS
                  valueFrom:
                    secretKeyRef:
                      key: mon_initial_members
                      name: rook-ceph-config
                - name: CEPH_ARGS
                  value: -m $(ROOK_CEPH_MON_HOST) -n client.crash -k /etc/ceph/crash-collector-keyring-store/keyring
                    --log-to-file=false
                image: ceph.invalid/ceph:v20.2.4
                imagePullPolicy: IfNotPresent
                name: ceph-crash-pruner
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
                - mountPath: /etc/ceph
                  name: rook-config-override
                  readOnly: true
                - mountPath: /etc/ceph/crash-collector-keyring-store
                  name: keyring
                  readOnly: true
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
              restartPolicy: Never
              serviceAccountName: rook-ceph-default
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
              - name: keyring
                secret:
                  secretName: rook-ceph-crash-collector-keyring
      schedule: 0 0 * * *
      startingDeadlineSeconds: 60
    status: {}
  daemonsets.apps/corvid-system/rook-discover:
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      annotations:
        corvid/own-labels: app
        corvid/spec-hash: 8a69616f84a164adb88338078b461f2d
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        app: rook-discover
      name: rook-discover
      namespace: corvid-system
      uid: uid-54
    spec:
      selector:
        matchLabels:
          app: rook-discover
      template:
        metadata:
          labels:
            app: rook-discover
        spec:
          containers:
          - args:
            - discover
            - --node=$(NODE_NAME)
            - --namespace=corvid-system
            - --interval=1h0m0s
            - --ignore=(?i)dm-[0-9]+
            - --ignore=(?i)rbd[0-9]+
            - --ignore=(?i)nbd[0-9]+
            command:
            - /usr/local/bin/corvid
            - agent
            env:
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            image: corvid:sim
            name: rook-discover
            resources: {}
            securityContext:
              privileged: true
              runAsUser: 0
            volumeMounts:
            - mountPath: /dev
              name: dev
            - mountPath: /run/udev
              name: udev
              readOnly: true
          enableServiceLinks: false
          serviceAccountName: corvid-discover
          volumes:
          - hostPath:
              path: /dev
            name: dev
          - hostPath:
              path: /run/udev
            name: udev
      updateStrategy:
        rollingUpdate:
          maxUnavailable: 100%
        type: RollingUpdate
    status:
      currentNumberScheduled: 0
      desiredNumberScheduled: 0
      numberMisscheduled: 0
      numberReady: 4
  deployments.apps/rook-ceph/rook-ceph-crashcollector-n1:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 5be855f1c6c030511a5396b302145b92
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,crashcollector,kubernetes.io/hostname,node_name,rook-version,rook.io/operator-namespace,rook_cluster
      creationTimestamp: "2000-01-01T00:00:05Z"
      generation: 1
      labels:
        app: rook-ceph-crashcollector
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: n1
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-crashcollector
        app.kubernetes.io/part-of: rook-ceph
        ceph-version: 20.2.4-0
        ceph_daemon_id: crash
        ceph_daemon_type: crashcollector
        crashcollector: crash
        kubernetes.io/hostname: n1
        node_name: n1
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
      name: rook-ceph-crashcollector-n1
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-7
      uid: uid-344
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-crashcollector
          kubernetes.io/hostname: n1
          node_name: n1
      strategy:
        type: Recreate
      template:
        metadata:
          labels:
            app: rook-ceph-crashcollector
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: n1
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-crashcollector
            app.kubernetes.io/part-of: rook-ceph
            ceph_daemon_id: crash
            ceph_daemon_type: crashcollector
            crashcollector: crash
            kubernetes.io/hostname: n1
            node_name: n1
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - collect-crashes
            - /etc/ceph-mons/mon_host
            - /etc/ceph/crash-collector-keyring-store/keyring
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: ceph-crash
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
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/crash-collector-keyring-store
              name: keyring
              readOnly: true
            - mountPath: /etc/ceph-mons
              name: mon-host
              readOnly: true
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
          restartPolicy: Always
          serviceAccountName: rook-ceph-default
          tolerations:
          - effect: NoExecute
            key: node.kubernetes.io/unreachable
            operator: Exists
            tolerationSeconds: 5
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
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-crash-collector-keyring
          - name: mon-host
            secret:
              secretName: rook-ceph-config
    status: {}
  deployments.apps/rook-ceph/rook-ceph-crashcollector-n2:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 5be855f1c6c030511a5396b302145b92
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,crashcollector,kubernetes.io/hostname,node_name,rook-version,rook.io/operator-namespace,rook_cluster
      creationTimestamp: "2000-01-01T00:00:05Z"
      generation: 1
      labels:
        app: rook-ceph-crashcollector
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: n2
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-crashcollector
        app.kubernetes.io/part-of: rook-ceph
        ceph-version: 20.2.4-0
        ceph_daemon_id: crash
        ceph_daemon_type: crashcollector
        crashcollector: crash
        kubernetes.io/hostname: n2
        node_name: n2
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
      name: rook-ceph-crashcollector-n2
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-7
      uid: uid-360
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-crashcollector
          kubernetes.io/hostname: n2
          node_name: n2
      strategy:
        type: Recreate
      template:
        metadata:
          labels:
            app: rook-ceph-crashcollector
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: n2
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-crashcollector
            app.kubernetes.io/part-of: rook-ceph
            ceph_daemon_id: crash
            ceph_daemon_type: crashcollector
            crashcollector: crash
            kubernetes.io/hostname: n2
            node_name: n2
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - collect-crashes
            - /etc/ceph-mons/mon_host
            - /etc/ceph/crash-collector-keyring-store/keyring
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: ceph-crash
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
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/crash-collector-keyring-store
              name: keyring
              readOnly: true
            - mountPath: /etc/ceph-mons
              name: mon-host
              readOnly: true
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
          restartPolicy: Always
          serviceAccountName: rook-ceph-default
          tolerations:
          - effect: NoExecute
            key: node.kubernetes.io/unreachable
            operator: Exists
            tolerationSeconds: 5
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
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-crash-collector-keyring
          - name: mon-host
            secret:
              secretName: rook-ceph-config
    status: {}
  deployments.apps/rook-ceph/rook-ceph-crashcollector-n3:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: f43e8eae5aacad8c4ea941ac62ae1c45
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,crashcollector,kubernetes.io/hostname,node_name,rook-version,rook.io/operator-namespace,rook_cluster
      creationTimestamp: "2000-01-01T00:00:05Z"
      generation: 1
      labels:
        app: rook-ceph-crashcollector
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: n3
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-crashcollector
        app.kubernetes.io/part-of: rook-ceph
        ceph-version: 20.2.4-0
        ceph_daemon_id: crash
        ceph_daemon_type: crashcollector
        crashcollector: crash
        kubernetes.io/hostname: n3
        node_name: n3
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
      name: rook-ceph-crashcollector-n3
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-7
      uid: uid-346
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-crashcollector
          kubernetes.io/hostname: n3
          node_name: n3
      strategy:
        type: Recreate
      template:
        metadata:
          labels:
            app: rook-ceph-crashcollector
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: n3
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-crashcollector
            app.kubernetes.io/part-of: rook-ceph
            ceph_daemon_id: crash
            ceph_daemon_type: crashcollector
            crashcollector: crash
            kubernetes.io/hostname: n3
            node_name: n3
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - collect-crashes
            - /etc/ceph-mons/mon_host
            - /etc/ceph/crash-collector-keyring-store/keyring
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: ceph-crash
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
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/crash-collector-keyring-store
              name: keyring
              readOnly: true
            - mountPath: /etc/ceph-mons
              name: mon-host
              readOnly: true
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
            kubernetes.io/hostname: n3
          restartPolicy: Always
          serviceAccountName: rook-ceph-default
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
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-crash-collector-keyring
          - name: mon-host
            secret:
              secretName: rook-ceph-config
    status: {}
  deployments.apps/rook-ceph/rook-ceph-crashcollector-n4:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: f43e8eae5aacad8c4ea941ac62ae1c45
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,crashcollector,kubernetes.io/hostname,node_name,rook-version,rook.io/operator-namespace,rook_cluster
      creationTimestamp: "2000-01-01T00:00:05Z"
      generation: 1
      labels:
        app: rook-ceph-crashcollector
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: n4
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-crashcollector
        app.kubernetes.io/part-of: rook-ceph
        ceph-version: 20.2.4-0
        ceph_daemon_id: crash
        ceph_daemon_type: crashcollector
        crashcollector: crash
        kubernetes.io/hostname: n4
        node_name: n4
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
      name: rook-ceph-crashcollector-n4
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-7
      uid: uid-348
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-crashcollector
          kubernetes.io/hostname: n4
          node_name: n4
      strategy:
        type: Recreate
      template:
        metadata:
          labels:
            app: rook-ceph-crashcollector
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: n4
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-crashcollector
            app.kubernetes.io/part-of: rook-ceph
            ceph_daemon_id: crash
            ceph_daemon_type: crashcollector
            crashcollector: crash
            kubernetes.io/hostname: n4
            node_name: n4
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - collect-crashes
            - /etc/ceph-mons/mon_host
            - /etc/ceph/crash-collector-keyring-store/keyring
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: ceph-crash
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
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/crash-collector-keyring-store
              name: keyring
              readOnly: true
            - mountPath: /etc/ceph-mons
              name: mon-host
              readOnly: true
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
            kubernetes.io/hostname: n4
          restartPolicy: Always
          serviceAccountName: rook-ceph-default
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
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-crash-collector-keyring
          - name: mon-host
            secret:
              secretName: rook-ceph-config
    status: {}
  deployments.apps/rook-ceph/rook-ceph-exporter-n1:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 48192dbc577c7e721e2038fe7b7841d7
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,kubernetes.io/hostname,node_name,rook-version,rook.io/operator-namespace,rook_cluster
      creationTimestamp: "2000-01-01T00:00:05Z"
      generation: 1
      labels:
        app: rook-ceph-exporter
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: n1
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-exporter
        app.kubernetes.io/part-of: rook-ceph
        ceph-version: 20.2.4-0
        ceph_daemon_id: exporter
        ceph_daemon_type: exporter
        kubernetes.io/hostname: n1
        node_name: n1
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
      name: rook-ceph-exporter-n1
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-7
      uid: uid-345
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-exporter
          kubernetes.io/hostname: n1
          node_name: n1
      strategy:
        type: Recreate
      template:
        metadata:
          annotations:
            prometheus.io/port: "9926"
            prometheus.io/scrape: "true"
          labels:
            app: rook-ceph-exporter
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: n1
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-exporter
            app.kubernetes.io/part-of: rook-ceph
            ceph_daemon_id: exporter
            ceph_daemon_type: exporter
            kubernetes.io/hostname: n1
            node_name: n1
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - run
            - --
            - ceph-exporter
            - --sock-dir
            - /run/ceph
            - --port
            - "9926"
            - --prio-limit
            - "5"
            - --stats-period
            - "5"
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: CEPH_ARGS
              value: -m $(ROOK_CEPH_MON_HOST) -n client.ceph-exporter -k /etc/ceph/exporter-keyring-store/keyring
                --log-to-file=false
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: ceph-exporter
            ports:
            - containerPort: 9926
              name: http-metrics
              protocol: TCP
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
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/exporter-keyring-store
              name: keyring
              readOnly: true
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
          restartPolicy: Always
          serviceAccountName: rook-ceph-default
          terminationGracePeriodSeconds: 2
          tolerations:
          - effect: NoExecute
            key: node.kubernetes.io/unreachable
            operator: Exists
            tolerationSeconds: 5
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
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-exporter-keyring
    status: {}
  deployments.apps/rook-ceph/rook-ceph-exporter-n2:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 48192dbc577c7e721e2038fe7b7841d7
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,kubernetes.io/hostname,node_name,rook-version,rook.io/operator-namespace,rook_cluster
      creationTimestamp: "2000-01-01T00:00:05Z"
      generation: 1
      labels:
        app: rook-ceph-exporter
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: n2
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-exporter
        app.kubernetes.io/part-of: rook-ceph
        ceph-version: 20.2.4-0
        ceph_daemon_id: exporter
        ceph_daemon_type: exporter
        kubernetes.io/hostname: n2
        node_name: n2
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
      name: rook-ceph-exporter-n2
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-7
      uid: uid-361
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-exporter
          kubernetes.io/hostname: n2
          node_name: n2
      strategy:
        type: Recreate
      template:
        metadata:
          annotations:
            prometheus.io/port: "9926"
            prometheus.io/scrape: "true"
          labels:
            app: rook-ceph-exporter
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: n2
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-exporter
            app.kubernetes.io/part-of: rook-ceph
            ceph_daemon_id: exporter
            ceph_daemon_type: exporter
            kubernetes.io/hostname: n2
            node_name: n2
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - run
            - --
            - ceph-exporter
            - --sock-dir
            - /run/ceph
            - --port
            - "9926"
            - --prio-limit
            - "5"
            - --stats-period
            - "5"
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: CEPH_ARGS
              value: -m $(ROOK_CEPH_MON_HOST) -n client.ceph-exporter -k /etc/ceph/exporter-keyring-store/keyring
                --log-to-file=false
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: ceph-exporter
            ports:
            - containerPort: 9926
              name: http-metrics
              protocol: TCP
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
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/exporter-keyring-store
              name: keyring
              readOnly: true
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
          restartPolicy: Always
          serviceAccountName: rook-ceph-default
          terminationGracePeriodSeconds: 2
          tolerations:
          - effect: NoExecute
            key: node.kubernetes.io/unreachable
            operator: Exists
            tolerationSeconds: 5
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
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-exporter-keyring
    status: {}
  deployments.apps/rook-ceph/rook-ceph-exporter-n3:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 549ebc475568890a4ccb9e64d0072b9b
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,kubernetes.io/hostname,node_name,rook-version,rook.io/operator-namespace,rook_cluster
      creationTimestamp: "2000-01-01T00:00:05Z"
      generation: 1
      labels:
        app: rook-ceph-exporter
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: n3
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-exporter
        app.kubernetes.io/part-of: rook-ceph
        ceph-version: 20.2.4-0
        ceph_daemon_id: exporter
        ceph_daemon_type: exporter
        kubernetes.io/hostname: n3
        node_name: n3
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
      name: rook-ceph-exporter-n3
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-7
      uid: uid-347
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-exporter
          kubernetes.io/hostname: n3
          node_name: n3
      strategy:
        type: Recreate
      template:
        metadata:
          annotations:
            prometheus.io/port: "9926"
            prometheus.io/scrape: "true"
          labels:
            app: rook-ceph-exporter
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: n3
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-exporter
            app.kubernetes.io/part-of: rook-ceph
            ceph_daemon_id: exporter
            ceph_daemon_type: exporter
            kubernetes.io/hostname: n3
            node_name: n3
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - run
            - --
            - ceph-exporter
            - --sock-dir
            - /run/ceph
            - --port
            - "9926"
            - --prio-limit
            - "5"
            - --stats-period
            - "5"
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: CEPH_ARGS
              value: -m $(ROOK_CEPH_MON_HOST) -n client.ceph-exporter -k /etc/ceph/exporter-keyring-store/keyring
                --log-to-file=false
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: ceph-exporter
            ports:
            - containerPort: 9926
              name: http-metrics
              protocol: TCP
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
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/exporter-keyring-store
              name: keyring
              readOnly: true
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
            kubernetes.io/hostname: n3
          restartPolicy: Always
          serviceAccountName: rook-ceph-default
          terminationGracePeriodSeconds: 2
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
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-exporter-keyring
    status: {}
  deployments.apps/rook-ceph/rook-ceph-exporter-n4:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 549ebc475568890a4ccb9e64d0072b9b
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,kubernetes.io/hostname,node_name,rook-version,rook.io/operator-namespace,rook_cluster
      creationTimestamp: "2000-01-01T00:00:05Z"
      generation: 1
      labels:
        app: rook-ceph-exporter
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: n4
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-exporter
        app.kubernetes.io/part-of: rook-ceph
        ceph-version: 20.2.4-0
        ceph_daemon_id: exporter
        ceph_daemon_type: exporter
        kubernetes.io/hostname: n4
        node_name: n4
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
      name: rook-ceph-exporter-n4
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-7
      uid: uid-349
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-exporter
          kubernetes.io/hostname: n4
          node_name: n4
      strategy:
        type: Recreate
      template:
        metadata:
          annotations:
            prometheus.io/port: "9926"
            prometheus.io/scrape: "true"
          labels:
            app: rook-ceph-exporter
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: n4
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-exporter
            app.kubernetes.io/part-of: rook-ceph
            ceph_daemon_id: exporter
            ceph_daemon_type: exporter
            kubernetes.io/hostname: n4
            node_name: n4
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - run
            - --
            - ceph-exporter
            - --sock-dir
            - /run/ceph
            - --port
            - "9926"
            - --prio-limit
            - "5"
            - --stats-period
            - "5"
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: CEPH_ARGS
              value: -m $(ROOK_CEPH_MON_HOST) -n client.ceph-exporter -k /etc/ceph/exporter-keyring-store/keyring
                --log-to-file=false
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: ceph-exporter
            ports:
            - containerPort: 9926
              name: http-metrics
              protocol: TCP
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
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/exporter-keyring-store
              name: keyring
              readOnly: true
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
            kubernetes.io/hostname: n4
          restartPolicy: Always
          serviceAccountName: rook-ceph-default
          terminationGracePeriodSeconds: 2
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
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-exporter-keyring
    status: {}
  deployments.apps/rook-ceph/rook-ceph-mds-files-a:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: d9c1dfdcf091fef144b784a0f25b284b
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,mds,rook-version,rook.io/operator-namespace,rook_cluster,rook_file_system
      creationTimestamp: "2000-01-01T00:00:04Z"
      generation: 1
      labels:
        app: rook-ceph-mds
        app.kubernetes.io/component: cephfilesystems.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: files-a
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-mds
        app.kubernetes.io/part-of: files
        ceph-version: 20.2.4-0
        ceph_daemon_id: files-a
        ceph_daemon_type: mds
        mds: files-a
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
        rook_file_system: files
      name: rook-ceph-mds-files-a
      namespace: rook-ceph
      uid: uid-308
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-mds
          ceph_daemon_id: files-a
          mds: files-a
          rook_cluster: rook-ceph
          rook_file_system: files
      strategy:
        type: Recreate
      template:
        metadata:
          labels:
            app: rook-ceph-mds
            app.kubernetes.io/component: cephfilesystems.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: files-a
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-mds
            app.kubernetes.io/part-of: files
            ceph_daemon_id: files-a
            ceph_daemon_type: mds
            mds: files-a
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
            rook_file_system: files
        spec:
          affinity:
            podAntiAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      rook_file_system: files
                  topologyKey: kubernetes.io/hostname
                weight: 50
          automountServiceAccountToken: false
          containers:
          - args:
            - run
            - --own=/var/lib/ceph/mds/ceph-files-a
            - --
            - ceph-mds
            - --fsid=e7d4300c-660d-4555-8c96-20133ee294bc
            - --id=files-a
            - --keyring=/etc/ceph/keyring-store/keyring
            - --mon-host=$(ROOK_CEPH_MON_HOST)
            - --setuser=ceph
            - --setgroup=ceph
            - --foreground
            - --default-log-to-stderr=true
            - --default-err-to-stderr=true
            - '--default-log-stderr-prefix=debug '
            - --default-log-to-file=false
            - --default-mon-cluster-log-to-stderr=true
            - --default-mon-cluster-log-to-file=false
            - --public-addr=$(ROOK_POD_IP)
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: POD_MEMORY_LIMIT
              valueFrom:
                resourceFieldRef:
                  divisor: "0"
                  resource: limits.memory
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            livenessProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - mds.files-a
              failureThreshold: 3
              initialDelaySeconds: 10
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            name: mds
            resources:
              limits:
                memory: 4Gi
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            startupProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - mds.files-a
              failureThreshold: 7
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/keyring-store
              name: keyring
              readOnly: true
            - mountPath: /var/lib/ceph/mds/ceph-files-a
              name: ceph-daemon-data
          - args:
            - rotate-logs
            - --daemon=mds.files-a
            - --period=daily
            - --max-bytes=500000000
            command:
            - /corvid/corvid
            - agent
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: log-collector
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
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /var/log/ceph
              name: rook-ceph-log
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
            resources:
              limits:
                memory: 4Gi
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
          restartPolicy: Always
          serviceAccountName: rook-ceph-default
          tolerations:
          - effect: NoExecute
            key: node.kubernetes.io/unreachable
            operator: Exists
            tolerationSeconds: 5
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
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-mds-files-a-keyring
          - emptyDir: {}
            name: ceph-daemon-data
    status: {}
  deployments.apps/rook-ceph/rook-ceph-mds-files-b:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 302b752016bca3e31596a501925636fc
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,mds,rook-version,rook.io/operator-namespace,rook_cluster,rook_file_system
      creationTimestamp: "2000-01-01T00:00:04Z"
      generation: 1
      labels:
        app: rook-ceph-mds
        app.kubernetes.io/component: cephfilesystems.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: files-b
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-mds
        app.kubernetes.io/part-of: files
        ceph-version: 20.2.4-0
        ceph_daemon_id: files-b
        ceph_daemon_type: mds
        mds: files-b
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
        rook_file_system: files
      name: rook-ceph-mds-files-b
      namespace: rook-ceph
      uid: uid-311
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-mds
          ceph_daemon_id: files-b
          mds: files-b
          rook_cluster: rook-ceph
          rook_file_system: files
      strategy:
        type: Recreate
      template:
        metadata:
          labels:
            app: rook-ceph-mds
            app.kubernetes.io/component: cephfilesystems.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: files-b
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-mds
            app.kubernetes.io/part-of: files
            ceph_daemon_id: files-b
            ceph_daemon_type: mds
            mds: files-b
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
            rook_file_system: files
        spec:
          affinity:
            podAntiAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      rook_file_system: files
                  topologyKey: kubernetes.io/hostname
                weight: 50
          automountServiceAccountToken: false
          containers:
          - args:
            - run
            - --own=/var/lib/ceph/mds/ceph-files-b
            - --
            - ceph-mds
            - --fsid=e7d4300c-660d-4555-8c96-20133ee294bc
            - --id=files-b
            - --keyring=/etc/ceph/keyring-store/keyring
            - --mon-host=$(ROOK_CEPH_MON_HOST)
            - --setuser=ceph
            - --setgroup=ceph
            - --foreground
            - --default-log-to-stderr=true
            - --default-err-to-stderr=true
            - '--default-log-stderr-prefix=debug '
            - --default-log-to-file=false
            - --default-mon-cluster-log-to-stderr=true
            - --default-mon-cluster-log-to-file=false
            - --public-addr=$(ROOK_POD_IP)
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: POD_MEMORY_LIMIT
              valueFrom:
                resourceFieldRef:
                  divisor: "0"
                  resource: limits.memory
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            livenessProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - mds.files-b
              failureThreshold: 3
              initialDelaySeconds: 10
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            name: mds
            resources:
              limits:
                memory: 4Gi
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            startupProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - mds.files-b
              failureThreshold: 7
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/keyring-store
              name: keyring
              readOnly: true
            - mountPath: /var/lib/ceph/mds/ceph-files-b
              name: ceph-daemon-data
          - args:
            - rotate-logs
            - --daemon=mds.files-b
            - --period=daily
            - --max-bytes=500000000
            command:
            - /corvid/corvid
            - agent
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: log-collector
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
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /var/log/ceph
              name: rook-ceph-log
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
            resources:
              limits:
                memory: 4Gi
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
          restartPolicy: Always
          serviceAccountName: rook-ceph-default
          tolerations:
          - effect: NoExecute
            key: node.kubernetes.io/unreachable
            operator: Exists
            tolerationSeconds: 5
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
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-mds-files-b-keyring
          - emptyDir: {}
            name: ceph-daemon-data
    status: {}
  deployments.apps/rook-ceph/rook-ceph-mgr-a:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: ce4bfbbd8912d98bec197b37ef26d827
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,instance,mgr,rook-version,rook.io/operator-namespace,rook_cluster
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        app: rook-ceph-mgr
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: a
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-mgr
        app.kubernetes.io/part-of: rook-ceph
        ceph-version: 20.2.4-0
        ceph_daemon_id: a
        ceph_daemon_type: mgr
        instance: a
        mgr: a
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
      name: rook-ceph-mgr-a
      namespace: rook-ceph
      uid: uid-208
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-mgr
          ceph_daemon_id: a
          instance: a
          mgr: a
          rook_cluster: rook-ceph
      strategy:
        type: Recreate
      template:
        metadata:
          annotations:
            prometheus.io/port: "9283"
            prometheus.io/scrape: "true"
          labels:
            app: rook-ceph-mgr
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: a
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-mgr
            app.kubernetes.io/part-of: rook-ceph
            ceph_daemon_id: a
            ceph_daemon_type: mgr
            instance: a
            mgr: a
            mgr_role: standby
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
        spec:
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector:
                  matchLabels:
                    app: rook-ceph-mgr
                    rook_cluster: rook-ceph
                topologyKey: kubernetes.io/hostname
          automountServiceAccountToken: true
          containers:
          - args:
            - run
            - --own=/var/lib/ceph/mgr/ceph-a
            - --
            - ceph-mgr
            - --fsid=e7d4300c-660d-4555-8c96-20133ee294bc
            - --id=a
            - --keyring=/etc/ceph/keyring-store/keyring
            - --mon-host=$(ROOK_CEPH_MON_HOST)
            - --setuser=ceph
            - --setgroup=ceph
            - --foreground
            - --default-log-to-stderr=true
            - --default-err-to-stderr=true
            - '--default-log-stderr-prefix=debug '
            - --default-log-to-file=false
            - --default-mon-cluster-log-to-stderr=true
            - --default-mon-cluster-log-to-file=false
            - --client-mount-uid=0
            - --client-mount-gid=0
            - --public-addr=$(ROOK_POD_IP)
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: ROOK_OPERATOR_NAMESPACE
              value: corvid-system
            - name: ROOK_CEPH_CLUSTER_CRD_NAME
              value: rook-ceph
            - name: ROOK_CEPH_CLUSTER_CRD_VERSION
              value: v1
            - name: CEPH_ARGS
              value: --mon-host $(ROOK_CEPH_MON_HOST) --keyring /etc/ceph/keyring-store/keyring
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            livenessProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - mgr.a
              failureThreshold: 3
              initialDelaySeconds: 10
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            name: mgr
            ports:
            - containerPort: 6800
              name: mgr
              protocol: TCP
            - containerPort: 8443
              name: dashboard
              protocol: TCP
            - containerPort: 9283
              name: http-metrics
              protocol: TCP
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            startupProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - mgr.a
              failureThreshold: 7
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/keyring-store
              name: keyring
              readOnly: true
            - mountPath: /var/lib/ceph/mgr/ceph-a
              name: ceph-daemon-data
            - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
              name: no-token
            workingDir: /var/log/ceph
          - args:
            - watch-active
            - --id=a
            command:
            - /corvid/corvid
            - agent
            env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: watch-active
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
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
          - args:
            - rotate-logs
            - --daemon=mgr.a
            - --period=daily
            - --max-bytes=500000000
            command:
            - /corvid/corvid
            - agent
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: log-collector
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
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /var/log/ceph
              name: rook-ceph-log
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
          restartPolicy: Always
          serviceAccountName: rook-ceph-mgr
          tolerations:
          - effect: NoExecute
            key: node.kubernetes.io/unreachable
            operator: Exists
            tolerationSeconds: 5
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
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-mgr-a-keyring
          - emptyDir: {}
            name: ceph-daemon-data
          - emptyDir: {}
            name: no-token
    status: {}
  deployments.apps/rook-ceph/rook-ceph-mgr-b:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 3293a8853c0b861ac20a351ae5314eca
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,instance,mgr,rook-version,rook.io/operator-namespace,rook_cluster
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        app: rook-ceph-mgr
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: b
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-mgr
        app.kubernetes.io/part-of: rook-ceph
        ceph-version: 20.2.4-0
        ceph_daemon_id: b
        ceph_daemon_type: mgr
        instance: b
        mgr: b
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
      name: rook-ceph-mgr-b
      namespace: rook-ceph
      uid: uid-209
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-mgr
          ceph_daemon_id: b
          instance: b
          mgr: b
          rook_cluster: rook-ceph
      strategy:
        type: Recreate
      template:
        metadata:
          annotations:
            prometheus.io/port: "9283"
            prometheus.io/scrape: "true"
          labels:
            app: rook-ceph-mgr
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: b
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-mgr
            app.kubernetes.io/part-of: rook-ceph
            ceph_daemon_id: b
            ceph_daemon_type: mgr
            instance: b
            mgr: b
            mgr_role: standby
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
        spec:
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector:
                  matchLabels:
                    app: rook-ceph-mgr
                    rook_cluster: rook-ceph
                topologyKey: kubernetes.io/hostname
          automountServiceAccountToken: true
          containers:
          - args:
            - run
            - --own=/var/lib/ceph/mgr/ceph-b
            - --
            - ceph-mgr
            - --fsid=e7d4300c-660d-4555-8c96-20133ee294bc
            - --id=b
            - --keyring=/etc/ceph/keyring-store/keyring
            - --mon-host=$(ROOK_CEPH_MON_HOST)
            - --setuser=ceph
            - --setgroup=ceph
            - --foreground
            - --default-log-to-stderr=true
            - --default-err-to-stderr=true
            - '--default-log-stderr-prefix=debug '
            - --default-log-to-file=false
            - --default-mon-cluster-log-to-stderr=true
            - --default-mon-cluster-log-to-file=false
            - --client-mount-uid=0
            - --client-mount-gid=0
            - --public-addr=$(ROOK_POD_IP)
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: ROOK_OPERATOR_NAMESPACE
              value: corvid-system
            - name: ROOK_CEPH_CLUSTER_CRD_NAME
              value: rook-ceph
            - name: ROOK_CEPH_CLUSTER_CRD_VERSION
              value: v1
            - name: CEPH_ARGS
              value: --mon-host $(ROOK_CEPH_MON_HOST) --keyring /etc/ceph/keyring-store/keyring
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            livenessProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - mgr.b
              failureThreshold: 3
              initialDelaySeconds: 10
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            name: mgr
            ports:
            - containerPort: 6800
              name: mgr
              protocol: TCP
            - containerPort: 8443
              name: dashboard
              protocol: TCP
            - containerPort: 9283
              name: http-metrics
              protocol: TCP
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            startupProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - mgr.b
              failureThreshold: 7
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/keyring-store
              name: keyring
              readOnly: true
            - mountPath: /var/lib/ceph/mgr/ceph-b
              name: ceph-daemon-data
            - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
              name: no-token
            workingDir: /var/log/ceph
          - args:
            - watch-active
            - --id=b
            command:
            - /corvid/corvid
            - agent
            env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: watch-active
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
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
          - args:
            - rotate-logs
            - --daemon=mgr.b
            - --period=daily
            - --max-bytes=500000000
            command:
            - /corvid/corvid
            - agent
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: log-collector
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
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /var/log/ceph
              name: rook-ceph-log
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
          restartPolicy: Always
          serviceAccountName: rook-ceph-mgr
          tolerations:
          - effect: NoExecute
            key: node.kubernetes.io/unreachable
            operator: Exists
            tolerationSeconds: 5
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
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-mgr-b-keyring
          - emptyDir: {}
            name: ceph-daemon-data
          - emptyDir: {}
            name: no-token
    status: {}
  deployments.apps/rook-ceph/rook-ceph-mon-a:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 15b4e9e8566266240da38aed28d230df
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,mon,mon_cluster,mon_daemon,rook-version,rook.io/operator-namespace,rook_cluster
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      labels:
        app: rook-ceph-mon
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: a
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-mon
        app.kubernetes.io/part-of: rook-ceph
        ceph-version: 20.2.4-0
        ceph_daemon_id: a
        ceph_daemon_type: mon
        mon: a
        mon_cluster: rook-ceph
        mon_daemon: "true"
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
      name: rook-ceph-mon-a
      namespace: rook-ceph
      uid: uid-114
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-mon
          ceph_daemon_id: a
          mon: a
          mon_cluster: rook-ceph
          rook_cluster: rook-ceph
      strategy:
        type: Recreate
      template:
        metadata:
          labels:
            app: rook-ceph-mon
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: a
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-mon
            app.kubernetes.io/part-of: rook-ceph
            ceph_daemon_id: a
            ceph_daemon_type: mon
            mon: a
            mon_cluster: rook-ceph
            mon_daemon: "true"
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - mon
            - run
            - --id=a
            - --fsid=e7d4300c-660d-4555-8c96-20133ee294bc
            - --address=198.51.100.1:6789
            - --pod-ips=$(POD_IPS)
            - --
            - --fsid=e7d4300c-660d-4555-8c96-20133ee294bc
            - --id=a
            - --keyring=/etc/ceph/keyring-store/keyring
            - --mon-host=$(ROOK_CEPH_MON_HOST)
            - --setuser=ceph
            - --setgroup=ceph
            - --foreground
            - --default-log-to-stderr=true
            - --default-err-to-stderr=true
            - '--default-log-stderr-prefix=debug '
            - --default-log-to-file=false
            - --default-mon-cluster-log-to-stderr=true
            - --default-mon-cluster-log-to-file=false
            - --public-addr=198.51.100.1
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: POD_IPS
              valueFrom:
                fieldRef:
                  fieldPath: status.podIPs
            - name: CORVID_MON_SEED
              valueFrom:
                configMapKeyRef:
                  key: a
                  name: corvid-mon-seeds
                  optional: true
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            livenessProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - mon.a
              failureThreshold: 3
              initialDelaySeconds: 10
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            name: mon
            ports:
            - containerPort: 3300
              name: tcp-msgr2
              protocol: TCP
            - containerPort: 6789
              name: tcp-msgr1
              protocol: TCP
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            startupProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - mon.a
              failureThreshold: 7
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/keyring-store
              name: keyring
              readOnly: true
            - mountPath: /var/lib/ceph/mon/ceph-a
              name: ceph-daemon-data
          - args:
            - rotate-logs
            - --daemon=mon.a
            - --period=daily
            - --max-bytes=500000000
            command:
            - /corvid/corvid
            - agent
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: log-collector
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
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /var/log/ceph
              name: rook-ceph-log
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
          restartPolicy: Always
          serviceAccountName: rook-ceph-default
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
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-mons-keyring
          - hostPath:
              path: /var/lib/rook/mon-a/data
              type: DirectoryOrCreate
            name: ceph-daemon-data
    status: {}
  deployments.apps/rook-ceph/rook-ceph-mon-b:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 15b4e9e8566266240da38aed28d230df
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,mon,mon_cluster,mon_daemon,rook-version,rook.io/operator-namespace,rook_cluster
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      labels:
        app: rook-ceph-mon
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: b
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-mon
        app.kubernetes.io/part-of: rook-ceph
        ceph-version: 20.2.4-0
        ceph_daemon_id: b
        ceph_daemon_type: mon
        mon: b
        mon_cluster: rook-ceph
        mon_daemon: "true"
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
      name: rook-ceph-mon-b
      namespace: rook-ceph
      uid: uid-115
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-mon
          ceph_daemon_id: b
          mon: b
          mon_cluster: rook-ceph
          rook_cluster: rook-ceph
      strategy:
        type: Recreate
      template:
        metadata:
          labels:
            app: rook-ceph-mon
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: b
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-mon
            app.kubernetes.io/part-of: rook-ceph
            ceph_daemon_id: b
            ceph_daemon_type: mon
            mon: b
            mon_cluster: rook-ceph
            mon_daemon: "true"
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - mon
            - run
            - --id=b
            - --fsid=e7d4300c-660d-4555-8c96-20133ee294bc
            - --address=198.51.100.2:6789
            - --pod-ips=$(POD_IPS)
            - --
            - --fsid=e7d4300c-660d-4555-8c96-20133ee294bc
            - --id=b
            - --keyring=/etc/ceph/keyring-store/keyring
            - --mon-host=$(ROOK_CEPH_MON_HOST)
            - --setuser=ceph
            - --setgroup=ceph
            - --foreground
            - --default-log-to-stderr=true
            - --default-err-to-stderr=true
            - '--default-log-stderr-prefix=debug '
            - --default-log-to-file=false
            - --default-mon-cluster-log-to-stderr=true
            - --default-mon-cluster-log-to-file=false
            - --public-addr=198.51.100.2
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: POD_IPS
              valueFrom:
                fieldRef:
                  fieldPath: status.podIPs
            - name: CORVID_MON_SEED
              valueFrom:
                configMapKeyRef:
                  key: b
                  name: corvid-mon-seeds
                  optional: true
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            livenessProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - mon.b
              failureThreshold: 3
              initialDelaySeconds: 10
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            name: mon
            ports:
            - containerPort: 3300
              name: tcp-msgr2
              protocol: TCP
            - containerPort: 6789
              name: tcp-msgr1
              protocol: TCP
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            startupProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - mon.b
              failureThreshold: 7
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/keyring-store
              name: keyring
              readOnly: true
            - mountPath: /var/lib/ceph/mon/ceph-b
              name: ceph-daemon-data
          - args:
            - rotate-logs
            - --daemon=mon.b
            - --period=daily
            - --max-bytes=500000000
            command:
            - /corvid/corvid
            - agent
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: log-collector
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
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /var/log/ceph
              name: rook-ceph-log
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
          restartPolicy: Always
          serviceAccountName: rook-ceph-default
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
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-mons-keyring
          - hostPath:
              path: /var/lib/rook/mon-b/data
              type: DirectoryOrCreate
            name: ceph-daemon-data
    status: {}
  deployments.apps/rook-ceph/rook-ceph-mon-c:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 15b4e9e8566266240da38aed28d230df
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,mon,mon_cluster,mon_daemon,rook-version,rook.io/operator-namespace,rook_cluster
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      labels:
        app: rook-ceph-mon
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: c
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-mon
        app.kubernetes.io/part-of: rook-ceph
        ceph-version: 20.2.4-0
        ceph_daemon_id: c
        ceph_daemon_type: mon
        mon: c
        mon_cluster: rook-ceph
        mon_daemon: "true"
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
      name: rook-ceph-mon-c
      namespace: rook-ceph
      uid: uid-116
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-mon
          ceph_daemon_id: c
          mon: c
          mon_cluster: rook-ceph
          rook_cluster: rook-ceph
      strategy:
        type: Recreate
      template:
        metadata:
          labels:
            app: rook-ceph-mon
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: c
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-mon
            app.kubernetes.io/part-of: rook-ceph
            ceph_daemon_id: c
            ceph_daemon_type: mon
            mon: c
            mon_cluster: rook-ceph
            mon_daemon: "true"
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - mon
            - run
            - --id=c
            - --fsid=e7d4300c-660d-4555-8c96-20133ee294bc
            - --address=198.51.100.3:6789
            - --pod-ips=$(POD_IPS)
            - --
            - --fsid=e7d4300c-660d-4555-8c96-20133ee294bc
            - --id=c
            - --keyring=/etc/ceph/keyring-store/keyring
            - --mon-host=$(ROOK_CEPH_MON_HOST)
            - --setuser=ceph
            - --setgroup=ceph
            - --foreground
            - --default-log-to-stderr=true
            - --default-err-to-stderr=true
            - '--default-log-stderr-prefix=debug '
            - --default-log-to-file=false
            - --default-mon-cluster-log-to-stderr=true
            - --default-mon-cluster-log-to-file=false
            - --public-addr=198.51.100.3
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: POD_IPS
              valueFrom:
                fieldRef:
                  fieldPath: status.podIPs
            - name: CORVID_MON_SEED
              valueFrom:
                configMapKeyRef:
                  key: c
                  name: corvid-mon-seeds
                  optional: true
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            livenessProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - mon.c
              failureThreshold: 3
              initialDelaySeconds: 10
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            name: mon
            ports:
            - containerPort: 3300
              name: tcp-msgr2
              protocol: TCP
            - containerPort: 6789
              name: tcp-msgr1
              protocol: TCP
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            startupProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - mon.c
              failureThreshold: 7
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/keyring-store
              name: keyring
              readOnly: true
            - mountPath: /var/lib/ceph/mon/ceph-c
              name: ceph-daemon-data
          - args:
            - rotate-logs
            - --daemon=mon.c
            - --period=daily
            - --max-bytes=500000000
            command:
            - /corvid/corvid
            - agent
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: log-collector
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
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /var/log/ceph
              name: rook-ceph-log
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
            kubernetes.io/hostname: n3
          restartPolicy: Always
          serviceAccountName: rook-ceph-default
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
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-mons-keyring
          - hostPath:
              path: /var/lib/rook/mon-c/data
              type: DirectoryOrCreate
            name: ceph-daemon-data
    status: {}
  deployments.apps/rook-ceph/rook-ceph-osd-0:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: b6119527a24e29ca5d607198ec7a1787
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-osd-id,ceph-version,ceph_daemon_id,ceph_daemon_type,device-class,device-type,encrypted,failure-domain,osd,osd-store,portable,rook-version,rook.io/operator-namespace,rook_cluster,topology-location-host,topology-location-root
      creationTimestamp: "2000-01-01T00:00:03Z"
      generation: 1
      labels:
        app: rook-ceph-osd
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: "0"
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-osd
        app.kubernetes.io/part-of: rook-ceph
        ceph-osd-id: "0"
        ceph-version: 20.2.4-0
        ceph_daemon_id: "0"
        ceph_daemon_type: osd
        device-class: ssd
        device-type: ssd
        encrypted: "false"
        failure-domain: n1
        osd: "0"
        osd-store: bluestore
        portable: "false"
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
        topology-location-host: n1
        topology-location-root: default
      name: rook-ceph-osd-0
      namespace: rook-ceph
      uid: uid-252
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-osd
          ceph-osd-id: "0"
          rook_cluster: rook-ceph
      strategy:
        type: Recreate
      template:
        metadata:
          labels:
            app: rook-ceph-osd
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: "0"
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-osd
            app.kubernetes.io/part-of: rook-ceph
            ceph-osd-id: "0"
            ceph_daemon_id: "0"
            ceph_daemon_type: osd
            device-class: ssd
            device-type: ssd
            encrypted: "false"
            failure-domain: n1
            osd: "0"
            osd-store: bluestore
            portable: "false"
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
            topology-location-host: n1
            topology-location-root: default
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - osd
            - start
            - --id=0
            - --uuid=f1c71143-a67c-4aaf-b56a-6cadc70462ca
            - --fsid=e7d4300c-660d-4555-8c96-20133ee294bc
            - --dir=/var/lib/ceph/osd/ceph-0
            - --data=/dev/sdb
            - --db=
            - --wal=
            - --
            - --fsid=e7d4300c-660d-4555-8c96-20133ee294bc
            - --id=0
            - --keyring=/etc/ceph/keyring-store/keyring
            - --mon-host=$(ROOK_CEPH_MON_HOST)
            - --setuser=ceph
            - --setgroup=ceph
            - --foreground
            - --default-log-to-stderr=true
            - --default-err-to-stderr=true
            - '--default-log-stderr-prefix=debug '
            - --default-log-to-file=false
            - --default-mon-cluster-log-to-stderr=true
            - --default-mon-cluster-log-to-file=false
            - --crush-location=root=default host=n1
            - --ms-learn-addr-from-peer=false
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: ROOK_OSD_ID
              value: "0"
            - name: ROOK_OSD_UUID
              value: f1c71143-a67c-4aaf-b56a-6cadc70462ca
            - name: ROOK_CV_MODE
              value: raw
            - name: ROOK_BLOCK_PATH
              value: /dev/sdb
            - name: ROOK_OSD_DEVICE_CLASS
              value: ssd
            - name: ROOK_NODE_NAME
              value: n1
            envFrom:
            - configMapRef:
                name: rook-ceph-osd-env-override
                optional: true
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            livenessProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - osd.0
              failureThreshold: 3
              initialDelaySeconds: 10
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            name: osd
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: true
              runAsUser: 0
            startupProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - osd.0
              failureThreshold: 720
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /dev
              name: devices
            - mountPath: /run/udev
              name: run-udev
            - mountPath: /var/lib/ceph/osd/ceph-0
              name: activate-osd
            - mountPath: /etc/ceph/keyring-store
              name: keyring
              readOnly: true
          - args:
            - rotate-logs
            - --daemon=osd.0
            - --period=daily
            - --max-bytes=500000000
            command:
            - /corvid/corvid
            - agent
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: log-collector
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
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /var/log/ceph
              name: rook-ceph-log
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
          restartPolicy: Always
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
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - hostPath:
              path: /dev
              type: DirectoryOrCreate
            name: devices
          - hostPath:
              path: /run/udev
              type: DirectoryOrCreate
            name: run-udev
          - hostPath:
              path: /var/lib/rook/rook-ceph/e7d4300c-660d-4555-8c96-20133ee294bc_f1c71143-a67c-4aaf-b56a-6cadc70462ca
              type: DirectoryOrCreate
            name: activate-osd
          - name: keyring
            secret:
              secretName: rook-ceph-osd-0-keyring
    status: {}
  deployments.apps/rook-ceph/rook-ceph-osd-1:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 6ed58b8a4b9d87d24ecea4ee15099938
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-osd-id,ceph-version,ceph_daemon_id,ceph_daemon_type,device-class,device-type,encrypted,failure-domain,osd,osd-store,portable,rook-version,rook.io/operator-namespace,rook_cluster,topology-location-host,topology-location-root
      creationTimestamp: "2000-01-01T00:00:03Z"
      generation: 1
      labels:
        app: rook-ceph-osd
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: "1"
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-osd
        app.kubernetes.io/part-of: rook-ceph
        ceph-osd-id: "1"
        ceph-version: 20.2.4-0
        ceph_daemon_id: "1"
        ceph_daemon_type: osd
        device-class: ssd
        device-type: ssd
        encrypted: "false"
        failure-domain: n2
        osd: "1"
        osd-store: bluestore
        portable: "false"
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
        topology-location-host: n2
        topology-location-root: default
      name: rook-ceph-osd-1
      namespace: rook-ceph
      uid: uid-258
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-osd
          ceph-osd-id: "1"
          rook_cluster: rook-ceph
      strategy:
        type: Recreate
      template:
        metadata:
          labels:
            app: rook-ceph-osd
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: "1"
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-osd
            app.kubernetes.io/part-of: rook-ceph
            ceph-osd-id: "1"
            ceph_daemon_id: "1"
            ceph_daemon_type: osd
            device-class: ssd
            device-type: ssd
            encrypted: "false"
            failure-domain: n2
            osd: "1"
            osd-store: bluestore
            portable: "false"
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
            topology-location-host: n2
            topology-location-root: default
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - osd
            - start
            - --id=1
            - --uuid=bb7e14c6-9f91-4676-8375-f803aa893b63
            - --fsid=e7d4300c-660d-4555-8c96-20133ee294bc
            - --dir=/var/lib/ceph/osd/ceph-1
            - --data=/dev/sdb
            - --db=
            - --wal=
            - --
            - --fsid=e7d4300c-660d-4555-8c96-20133ee294bc
            - --id=1
            - --keyring=/etc/ceph/keyring-store/keyring
            - --mon-host=$(ROOK_CEPH_MON_HOST)
            - --setuser=ceph
            - --setgroup=ceph
            - --foreground
            - --default-log-to-stderr=true
            - --default-err-to-stderr=true
            - '--default-log-stderr-prefix=debug '
            - --default-log-to-file=false
            - --default-mon-cluster-log-to-stderr=true
            - --default-mon-cluster-log-to-file=false
            - --crush-location=root=default host=n2
            - --ms-learn-addr-from-peer=false
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: ROOK_OSD_ID
              value: "1"
            - name: ROOK_OSD_UUID
              value: bb7e14c6-9f91-4676-8375-f803aa893b63
            - name: ROOK_CV_MODE
              value: raw
            - name: ROOK_BLOCK_PATH
              value: /dev/sdb
            - name: ROOK_OSD_DEVICE_CLASS
              value: ssd
            - name: ROOK_NODE_NAME
              value: n2
            envFrom:
            - configMapRef:
                name: rook-ceph-osd-env-override
                optional: true
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            livenessProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - osd.1
              failureThreshold: 3
              initialDelaySeconds: 10
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            name: osd
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: true
              runAsUser: 0
            startupProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - osd.1
              failureThreshold: 720
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /dev
              name: devices
            - mountPath: /run/udev
              name: run-udev
            - mountPath: /var/lib/ceph/osd/ceph-1
              name: activate-osd
            - mountPath: /etc/ceph/keyring-store
              name: keyring
              readOnly: true
          - args:
            - rotate-logs
            - --daemon=osd.1
            - --period=daily
            - --max-bytes=500000000
            command:
            - /corvid/corvid
            - agent
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: log-collector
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
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /var/log/ceph
              name: rook-ceph-log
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
          restartPolicy: Always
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
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - hostPath:
              path: /dev
              type: DirectoryOrCreate
            name: devices
          - hostPath:
              path: /run/udev
              type: DirectoryOrCreate
            name: run-udev
          - hostPath:
              path: /var/lib/rook/rook-ceph/e7d4300c-660d-4555-8c96-20133ee294bc_bb7e14c6-9f91-4676-8375-f803aa893b63
              type: DirectoryOrCreate
            name: activate-osd
          - name: keyring
            secret:
              secretName: rook-ceph-osd-1-keyring
    status: {}
  deployments.apps/rook-ceph/rook-ceph-osd-2:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 77e3def94b3a8cbad25c113e2b06791d
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-osd-id,ceph-version,ceph_daemon_id,ceph_daemon_type,device-class,device-type,encrypted,failure-domain,osd,osd-store,portable,rook-version,rook.io/operator-namespace,rook_cluster,topology-location-host,topology-location-root
      creationTimestamp: "2000-01-01T00:00:03Z"
      generation: 1
      labels:
        app: rook-ceph-osd
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: "2"
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-osd
        app.kubernetes.io/part-of: rook-ceph
        ceph-osd-id: "2"
        ceph-version: 20.2.4-0
        ceph_daemon_id: "2"
        ceph_daemon_type: osd
        device-class: ssd
        device-type: ssd
        encrypted: "false"
        failure-domain: n3
        osd: "2"
        osd-store: bluestore
        portable: "false"
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
        topology-location-host: n3
        topology-location-root: default
      name: rook-ceph-osd-2
      namespace: rook-ceph
      uid: uid-264
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-osd
          ceph-osd-id: "2"
          rook_cluster: rook-ceph
      strategy:
        type: Recreate
      template:
        metadata:
          labels:
            app: rook-ceph-osd
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: "2"
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-osd
            app.kubernetes.io/part-of: rook-ceph
            ceph-osd-id: "2"
            ceph_daemon_id: "2"
            ceph_daemon_type: osd
            device-class: ssd
            device-type: ssd
            encrypted: "false"
            failure-domain: n3
            osd: "2"
            osd-store: bluestore
            portable: "false"
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
            topology-location-host: n3
            topology-location-root: default
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - osd
            - start
            - --id=2
            - --uuid=8762a540-b70b-4f77-842f-a4e091cae81b
            - --fsid=e7d4300c-660d-4555-8c96-20133ee294bc
            - --dir=/var/lib/ceph/osd/ceph-2
            - --data=/dev/sdb
            - --db=
            - --wal=
            - --
            - --fsid=e7d4300c-660d-4555-8c96-20133ee294bc
            - --id=2
            - --keyring=/etc/ceph/keyring-store/keyring
            - --mon-host=$(ROOK_CEPH_MON_HOST)
            - --setuser=ceph
            - --setgroup=ceph
            - --foreground
            - --default-log-to-stderr=true
            - --default-err-to-stderr=true
            - '--default-log-stderr-prefix=debug '
            - --default-log-to-file=false
            - --default-mon-cluster-log-to-stderr=true
            - --default-mon-cluster-log-to-file=false
            - --crush-location=root=default host=n3
            - --ms-learn-addr-from-peer=false
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: ROOK_OSD_ID
              value: "2"
            - name: ROOK_OSD_UUID
              value: 8762a540-b70b-4f77-842f-a4e091cae81b
            - name: ROOK_CV_MODE
              value: raw
            - name: ROOK_BLOCK_PATH
              value: /dev/sdb
            - name: ROOK_OSD_DEVICE_CLASS
              value: ssd
            - name: ROOK_NODE_NAME
              value: n3
            envFrom:
            - configMapRef:
                name: rook-ceph-osd-env-override
                optional: true
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            livenessProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - osd.2
              failureThreshold: 3
              initialDelaySeconds: 10
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            name: osd
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: true
              runAsUser: 0
            startupProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - osd.2
              failureThreshold: 720
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /dev
              name: devices
            - mountPath: /run/udev
              name: run-udev
            - mountPath: /var/lib/ceph/osd/ceph-2
              name: activate-osd
            - mountPath: /etc/ceph/keyring-store
              name: keyring
              readOnly: true
          - args:
            - rotate-logs
            - --daemon=osd.2
            - --period=daily
            - --max-bytes=500000000
            command:
            - /corvid/corvid
            - agent
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: log-collector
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
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /var/log/ceph
              name: rook-ceph-log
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
            kubernetes.io/hostname: n3
          restartPolicy: Always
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
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - hostPath:
              path: /dev
              type: DirectoryOrCreate
            name: devices
          - hostPath:
              path: /run/udev
              type: DirectoryOrCreate
            name: run-udev
          - hostPath:
              path: /var/lib/rook/rook-ceph/e7d4300c-660d-4555-8c96-20133ee294bc_8762a540-b70b-4f77-842f-a4e091cae81b
              type: DirectoryOrCreate
            name: activate-osd
          - name: keyring
            secret:
              secretName: rook-ceph-osd-2-keyring
    status: {}
  deployments.apps/rook-ceph/rook-ceph-osd-3:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: fd713b5f740ed0acd0ff8d73c46fe467
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-osd-id,ceph-version,ceph_daemon_id,ceph_daemon_type,device-class,device-type,encrypted,failure-domain,osd,osd-store,portable,rook-version,rook.io/operator-namespace,rook_cluster,topology-location-host,topology-location-root
      creationTimestamp: "2000-01-01T00:00:03Z"
      generation: 1
      labels:
        app: rook-ceph-osd
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: "3"
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-osd
        app.kubernetes.io/part-of: rook-ceph
        ceph-osd-id: "3"
        ceph-version: 20.2.4-0
        ceph_daemon_id: "3"
        ceph_daemon_type: osd
        device-class: ssd
        device-type: ssd
        encrypted: "false"
        failure-domain: n4
        osd: "3"
        osd-store: bluestore
        portable: "false"
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
        topology-location-host: n4
        topology-location-root: default
      name: rook-ceph-osd-3
      namespace: rook-ceph
      uid: uid-270
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-osd
          ceph-osd-id: "3"
          rook_cluster: rook-ceph
      strategy:
        type: Recreate
      template:
        metadata:
          labels:
            app: rook-ceph-osd
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: "3"
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-osd
            app.kubernetes.io/part-of: rook-ceph
            ceph-osd-id: "3"
            ceph_daemon_id: "3"
            ceph_daemon_type: osd
            device-class: ssd
            device-type: ssd
            encrypted: "false"
            failure-domain: n4
            osd: "3"
            osd-store: bluestore
            portable: "false"
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
            topology-location-host: n4
            topology-location-root: default
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - osd
            - start
            - --id=3
            - --uuid=1ca8c3c3-1fd7-4598-981a-9c6bf7c1a987
            - --fsid=e7d4300c-660d-4555-8c96-20133ee294bc
            - --dir=/var/lib/ceph/osd/ceph-3
            - --data=/dev/sdb
            - --db=
            - --wal=
            - --
            - --fsid=e7d4300c-660d-4555-8c96-20133ee294bc
            - --id=3
            - --keyring=/etc/ceph/keyring-store/keyring
            - --mon-host=$(ROOK_CEPH_MON_HOST)
            - --setuser=ceph
            - --setgroup=ceph
            - --foreground
            - --default-log-to-stderr=true
            - --default-err-to-stderr=true
            - '--default-log-stderr-prefix=debug '
            - --default-log-to-file=false
            - --default-mon-cluster-log-to-stderr=true
            - --default-mon-cluster-log-to-file=false
            - --crush-location=root=default host=n4
            - --ms-learn-addr-from-peer=false
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: ROOK_OSD_ID
              value: "3"
            - name: ROOK_OSD_UUID
              value: 1ca8c3c3-1fd7-4598-981a-9c6bf7c1a987
            - name: ROOK_CV_MODE
              value: raw
            - name: ROOK_BLOCK_PATH
              value: /dev/sdb
            - name: ROOK_OSD_DEVICE_CLASS
              value: ssd
            - name: ROOK_NODE_NAME
              value: n4
            envFrom:
            - configMapRef:
                name: rook-ceph-osd-env-override
                optional: true
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            livenessProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - osd.3
              failureThreshold: 3
              initialDelaySeconds: 10
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            name: osd
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: true
              runAsUser: 0
            startupProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - osd.3
              failureThreshold: 720
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /dev
              name: devices
            - mountPath: /run/udev
              name: run-udev
            - mountPath: /var/lib/ceph/osd/ceph-3
              name: activate-osd
            - mountPath: /etc/ceph/keyring-store
              name: keyring
              readOnly: true
          - args:
            - rotate-logs
            - --daemon=osd.3
            - --period=daily
            - --max-bytes=500000000
            command:
            - /corvid/corvid
            - agent
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: log-collector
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
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /var/log/ceph
              name: rook-ceph-log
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
            kubernetes.io/hostname: n4
          restartPolicy: Always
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
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - hostPath:
              path: /dev
              type: DirectoryOrCreate
            name: devices
          - hostPath:
              path: /run/udev
              type: DirectoryOrCreate
            name: run-udev
          - hostPath:
              path: /var/lib/rook/rook-ceph/e7d4300c-660d-4555-8c96-20133ee294bc_1ca8c3c3-1fd7-4598-981a-9c6bf7c1a987
              type: DirectoryOrCreate
            name: activate-osd
          - name: keyring
            secret:
              secretName: rook-ceph-osd-3-keyring
    status: {}
  deployments.apps/rook-ceph/rook-ceph-rgw-objects-a:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: ca9ac488de47fbb0185dd48f5ec6466b
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,rgw,rook-version,rook.io/operator-namespace,rook_cluster,rook_object_store
      creationTimestamp: "2000-01-01T00:00:05Z"
      generation: 1
      labels:
        app: rook-ceph-rgw
        app.kubernetes.io/component: cephobjectstores.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: objects
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-rgw
        app.kubernetes.io/part-of: objects
        ceph-version: 20.2.4-0
        ceph_daemon_id: objects
        ceph_daemon_type: rgw
        rgw: objects
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
        rook_object_store: objects
      name: rook-ceph-rgw-objects-a
      namespace: rook-ceph
      uid: uid-356
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-rgw
          ceph_daemon_id: objects
          rgw: objects
          rook_cluster: rook-ceph
          rook_object_store: objects
      strategy:
        rollingUpdate:
          maxSurge: 0
          maxUnavailable: 1
        type: RollingUpdate
      template:
        metadata:
          labels:
            app: rook-ceph-rgw
            app.kubernetes.io/component: cephobjectstores.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: objects
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-rgw
            app.kubernetes.io/part-of: objects
            ceph_daemon_id: objects
            ceph_daemon_type: rgw
            rgw: objects
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
            rook_object_store: objects
        spec:
          affinity:
            podAntiAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      app: rook-ceph-rgw
                      ceph_daemon_id: objects
                      rgw: objects
                      rook_cluster: rook-ceph
                      rook_object_store: objects
                  topologyKey: kubernetes.io/hostname
                weight: 50
          automountServiceAccountToken: false
          containers:
          - args:
            - rgw
            - --own=/var/lib/ceph/radosgw/ceph-rgw.objects.a
            - --own=/run/ops-log
            - --
            - --fsid=e7d4300c-660d-4555-8c96-20133ee294bc
            - --id=rgw.objects.a
            - --keyring=/etc/ceph/keyring-store/keyring
            - --mon-host=$(ROOK_CEPH_MON_HOST)
            - --setuser=ceph
            - --setgroup=ceph
            - --foreground
            - --default-log-to-stderr=true
            - --default-err-to-stderr=true
            - '--default-log-stderr-prefix=debug '
            - --default-log-to-file=false
            - --default-mon-cluster-log-to-stderr=true
            - --default-mon-cluster-log-to-file=false
            - --host=$(POD_NAME)
            - --rgw-enable-ops-log=true
            - --rgw-frontends=beast port=8080
            - --rgw-mime-types-file=/etc/corvid/mime/mime.types
            - --rgw-ops-log-file-path=/dev/null
            - --rgw-ops-log-socket-path=/run/ops-log/socket
            - --rgw-realm=objects
            - --rgw-thread-pool-size=256
            - --rgw-zone=objects
            - --rgw-zonegroup=objects
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: rgw
            readinessProbe:
              failureThreshold: 3
              periodSeconds: 10
              successThreshold: 1
              tcpSocket:
                port: 8080
              timeoutSeconds: 5
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            startupProbe:
              failureThreshold: 165
              periodSeconds: 2
              successThreshold: 1
              tcpSocket:
                port: 8080
              timeoutSeconds: 5
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/keyring-store
              name: keyring
              readOnly: true
            - mountPath: /var/lib/ceph/radosgw/ceph-rgw.objects.a
              name: ceph-daemon-data
            - mountPath: /etc/corvid/mime
              name: mime-types
              readOnly: true
            - mountPath: /run/ops-log
              name: ops-log
          - args:
            - rgw-ops-log
            - /run/ops-log/socket
            command:
            - /corvid/corvid
            - agent
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: ops-log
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
            - mountPath: /run/ops-log
              name: ops-log
          - args:
            - rotate-logs
            - --daemon=client.rgw.objects.a
            - --period=daily
            - --max-bytes=500000000
            command:
            - /corvid/corvid
            - agent
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: log-collector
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
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /var/log/ceph
              name: rook-ceph-log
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
          restartPolicy: Always
          serviceAccountName: rook-ceph-rgw
          tolerations:
          - effect: NoExecute
            key: node.kubernetes.io/unreachable
            operator: Exists
            tolerationSeconds: 5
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
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-rgw-objects-a-keyring
          - emptyDir: {}
            name: ceph-daemon-data
          - configMap:
              name: rook-ceph-rgw-objects-mime-types
            name: mime-types
          - emptyDir: {}
            name: ops-log
    status: {}
  endpointslices.discovery.k8s.io/rook-ceph/rook-ceph-active-mons-ipv4:
    addressType: IPv4
    apiVersion: discovery.k8s.io/v1
    endpoints:
    - addresses:
      - 198.51.100.1
      - 198.51.100.2
      - 198.51.100.3
      conditions: {}
    kind: EndpointSlice
    metadata:
      annotations:
        corvid/own-labels: app,kubernetes.io/service-name,rook_cluster
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      labels:
        app: rook-ceph-mon
        kubernetes.io/service-name: rook-ceph-active-mons
        rook_cluster: rook-ceph
      name: rook-ceph-active-mons-ipv4
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-7
      uid: uid-117
    ports:
    - name: tcp-msgr2
      port: 3300
      protocol: TCP
    - name: tcp-msgr1
      port: 6789
      protocol: TCP
  nodes/n1:
    apiVersion: v1
    kind: Node
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        kubernetes.io/hostname: n1
      name: n1
      uid: uid-1
    spec: {}
    status:
      addresses:
      - address: 192.0.2.101
        type: InternalIP
      conditions:
      - lastHeartbeatTime: null
        lastTransitionTime: null
        status: "True"
        type: Ready
      daemonEndpoints:
        kubeletEndpoint:
          Port: 0
      nodeInfo:
        architecture: ""
        bootID: ""
        containerRuntimeVersion: ""
        kernelVersion: ""
        kubeProxyVersion: ""
        kubeletVersion: ""
        machineID: ""
        operatingSystem: ""
        osImage: ""
        systemUUID: ""
  nodes/n2:
    apiVersion: v1
    kind: Node
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        kubernetes.io/hostname: n2
      name: n2
      uid: uid-2
    spec: {}
    status:
      addresses:
      - address: 192.0.2.102
        type: InternalIP
      conditions:
      - lastHeartbeatTime: null
        lastTransitionTime: null
        status: "True"
        type: Ready
      daemonEndpoints:
        kubeletEndpoint:
          Port: 0
      nodeInfo:
        architecture: ""
        bootID: ""
        containerRuntimeVersion: ""
        kernelVersion: ""
        kubeProxyVersion: ""
        kubeletVersion: ""
        machineID: ""
        operatingSystem: ""
        osImage: ""
        systemUUID: ""
  nodes/n3:
    apiVersion: v1
    kind: Node
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        kubernetes.io/hostname: n3
      name: n3
      uid: uid-3
    spec: {}
    status:
      addresses:
      - address: 192.0.2.103
        type: InternalIP
      conditions:
      - lastHeartbeatTime: null
        lastTransitionTime: null
        status: "True"
        type: Ready
      daemonEndpoints:
        kubeletEndpoint:
          Port: 0
      nodeInfo:
        architecture: ""
        bootID: ""
        containerRuntimeVersion: ""
        kernelVersion: ""
        kubeProxyVersion: ""
        kubeletVersion: ""
        machineID: ""
        operatingSystem: ""
        osImage: ""
        systemUUID: ""
  nodes/n4:
    apiVersion: v1
    kind: Node
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        kubernetes.io/hostname: n4
      name: n4
      uid: uid-4
    spec: {}
    status:
      addresses:
      - address: 192.0.2.104
        type: InternalIP
      conditions:
      - lastHeartbeatTime: null
        lastTransitionTime: null
        status: "True"
        type: Ready
      daemonEndpoints:
        kubeletEndpoint:
          Port: 0
      nodeInfo:
        architecture: ""
        bootID: ""
        containerRuntimeVersion: ""
        kernelVersion: ""
        kubeProxyVersion: ""
        kubeletVersion: ""
        machineID: ""
        operatingSystem: ""
        osImage: ""
        systemUUID: ""
  objectbucketclaims.objectbucket.io/default/photos:
    apiVersion: objectbucket.io/v1alpha1
    kind: ObjectBucketClaim
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      finalizers:
      - objectbucket.io/finalizer
      generation: 1
      labels:
        bucket-provisioner: rook-ceph.ceph.rook.io-bucket
      name: photos
      namespace: default
      uid: uid-14
    spec:
      additionalConfig:
        maxSize: 10Gi
      generateBucketName: photos
      storageClassName: buckets
    status:
      conditions:
      - lastHeartbeatTime: "2000-01-01T00:00:07Z"
        lastTransitionTime: "2000-01-01T00:00:07Z"
        message: bucket photos-uid-14 is ready
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Ready
      message: bucket photos-uid-14 is ready
      observedGeneration: 1
      phase: Bound
  objectbuckets.objectbucket.io/obc-default-photos:
    apiVersion: objectbucket.io/v1alpha1
    kind: ObjectBucket
    metadata:
      creationTimestamp: "2000-01-01T00:00:07Z"
      finalizers:
      - objectbucket.io/finalizer
      generation: 2
      labels:
        bucket-provisioner: rook-ceph.ceph.rook.io-bucket
      name: obc-default-photos
      uid: uid-421
    spec:
      additionalState:
        cephUser: obc-default-photos-uid-14
        corvid/access: made
        objectStoreName: objects
        objectStoreNamespace: rook-ceph
      claimRef:
        apiVersion: objectbucket.io/v1alpha1
        kind: ObjectBucketClaim
        name: photos
        namespace: default
        uid: uid-14
      endpoint:
        additionalConfig:
          maxSize: 10Gi
        bucketHost: rook-ceph-rgw-objects.rook-ceph.svc
        bucketName: photos-uid-14
        bucketPort: 80
      reclaimPolicy: Delete
      storageClassName: buckets
    status:
      phase: Bound
  poddisruptionbudgets.policy/rook-ceph/rook-ceph-mds-files:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:04Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-mds-files
      namespace: rook-ceph
      uid: uid-319
    spec:
      minAvailable: 1
      selector:
        matchLabels:
          rook_file_system: files
    status:
      currentHealthy: 0
      desiredHealthy: 0
      disruptionsAllowed: 0
      expectedPods: 0
  poddisruptionbudgets.policy/rook-ceph/rook-ceph-mgr-pdb:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-mgr-pdb
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-7
      uid: uid-210
    spec:
      maxUnavailable: 1
      selector:
        matchLabels:
          app: rook-ceph-mgr
    status:
      currentHealthy: 0
      desiredHealthy: 0
      disruptionsAllowed: 0
      expectedPods: 0
  poddisruptionbudgets.policy/rook-ceph/rook-ceph-mon-pdb:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-mon-pdb
      namespace: rook-ceph
      uid: uid-188
    spec:
      maxUnavailable: 1
      selector:
        matchLabels:
          app: rook-ceph-mon
    status:
      currentHealthy: 0
      desiredHealthy: 0
      disruptionsAllowed: 0
      expectedPods: 0
  poddisruptionbudgets.policy/rook-ceph/rook-ceph-osd:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      annotations:
        corvid/drain: '{"version":1,"mode":"Normal"}'
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 2
      labels:
        app: rook-ceph-osd
        rook_cluster: rook-ceph
      name: rook-ceph-osd
      namespace: rook-ceph
      uid: uid-190
    spec:
      maxUnavailable: 1
      selector:
        matchLabels:
          app: rook-ceph-osd
    status:
      currentHealthy: 0
      desiredHealthy: 0
      disruptionsAllowed: 0
      expectedPods: 0
  rolebindings.rbac.authorization.k8s.io/rook-ceph/corvid-mgr:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: corvid-mgr
      namespace: rook-ceph
      uid: uid-25
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: corvid-mgr
    subjects:
    - kind: ServiceAccount
      name: rook-ceph-mgr
      namespace: rook-ceph
  rolebindings.rbac.authorization.k8s.io/rook-ceph/corvid-osd:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: corvid-osd
      namespace: rook-ceph
      uid: uid-23
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: corvid-osd
    subjects:
    - kind: ServiceAccount
      name: rook-ceph-osd
      namespace: rook-ceph
  rolebindings.rbac.authorization.k8s.io/rook-ceph/corvid-rgw:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: corvid-rgw
      namespace: rook-ceph
      uid: uid-27
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: corvid-rgw
    subjects:
    - kind: ServiceAccount
      name: rook-ceph-rgw
      namespace: rook-ceph
  secrets/default/photos:
    apiVersion: v1
    data:
      AWS_ACCESS_KEY_ID: NkxPSkpIUzNQUFMzQkNJS0RZM0JQWTVTVkE=
      AWS_SECRET_ACCESS_KEY: SEtUR1JSTlZOSzdINlBQNTI1SEI2WEpSS1Q=
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:07Z"
      finalizers:
      - objectbucket.io/finalizer
      generation: 1
      labels:
        bucket-provisioner: rook-ceph.ceph.rook.io-bucket
      name: photos
      namespace: default
      ownerReferences:
      - apiVersion: objectbucket.io/v1alpha1
        controller: true
        kind: ObjectBucketClaim
        name: photos
        uid: uid-14
      uid: uid-423
    type: Opaque
  secrets/rook-ceph/corvid-rgw-admin-objects:
    apiVersion: v1
    data:
      accessKey: Q09SVklENEJNTlVZWEtET1U0N1c=
      secretKey: VVc2Vk1QNEVEV0hNTjVUUFRPSkxaQkNZWE1DSkNaTDJJNUVCUFhJTA==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:04Z"
      generation: 1
      name: corvid-rgw-admin-objects
      namespace: rook-ceph
      uid: uid-312
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-admin-keyring:
    apiVersion: v1
    data:
      keyring: W2NsaWVudC5hZG1pbl0KCWtleSA9IEFnQ0JRMjA0Z05Id0NDQUFhU3lJSVNFdElaREZKOGVHd1dZbE4vNGZ1S0Jqbk1xMDdFRGk3UlFIVTlrPQoJY2FwcyBtZHMgPSAiYWxsb3cgKiIKCWNhcHMgbWdyID0gImFsbG93ICoiCgljYXBzIG1vbiA9ICJhbGxvdyAqIgoJY2FwcyBvc2QgPSAiYWxsb3cgKiIK
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      name: rook-ceph-admin-keyring
      namespace: rook-ceph
      uid: uid-108
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-client-app:
    apiVersion: v1
    data:
      app: QWdDQ1EyMDRnTExtRGlBQVZodFNoRTlEdmlhUGp5SytsNkFSTWdPNjFSeEhBY2VJK2wvc3UvcjBxeG89
      userID: YXBw
      userKey: QWdDQ1EyMDRnTExtRGlBQVZodFNoRTlEdmlhUGp5SytsNkFSTWdPNjFSeEhBY2VJK2wvc3UvcjBxeG89
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      name: rook-ceph-client-app
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephClient
        name: app
        uid: uid-12
      uid: uid-217
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-config:
    apiVersion: v1
    data:
      mon_host: W3YyOjE5OC41MS4xMDAuMTozMzAwLHYxOjE5OC41MS4xMDAuMTo2Nzg5XSxbdjI6MTk4LjUxLjEwMC4yOjMzMDAsdjE6MTk4LjUxLjEwMC4yOjY3ODldLFt2MjoxOTguNTEuMTAwLjM6MzMwMCx2MToxOTguNTEuMTAwLjM6Njc4OV0=
      mon_initial_members: YSxiLGM=
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      name: rook-ceph-config
      namespace: rook-ceph
      uid: uid-109
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-crash-collector-keyring:
    apiVersion: v1
    data:
      keyring: W2NsaWVudC5jcmFzaF0KCWtleSA9IEFnQ0ZRMjA0QU9ta05TQUFJTlUvUXZvMDNRQVRlTEFPQ2cyMi9odnVQdFg1L3lUMkJIWmk2ZE1keVdzPQoJY2FwcyBtZ3IgPSAiYWxsb3cgcnciCgljYXBzIG1vbiA9ICJhbGxvdyBwcm9maWxlIGNyYXNoIgo=
    kind: Secret
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:05Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-crash-collector-keyring
      namespace: rook-ceph
      uid: uid-340
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-dashboard-password:
    apiVersion: v1
    data:
      password: U1o0RlZZR1JPTUdJSjRYVVgzMlc=
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-dashboard-password
      namespace: rook-ceph
      uid: uid-162
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-exporter-keyring:
    apiVersion: v1
    data:
      keyring: W2NsaWVudC5jZXBoLWV4cG9ydGVyXQoJa2V5ID0gQWdDRlEyMDRBT21rTlNBQU9Qbzl6a0Q3RTAvTDN1V2lTckZrYjlKMXJyOG1mak9ZVkhUS05oSUs5SGc9CgljYXBzIG1kcyA9ICJhbGxvdyByIgoJY2FwcyBtZ3IgPSAiYWxsb3cgciIKCWNhcHMgbW9uID0gImFsbG93IHByb2ZpbGUgY2VwaC1leHBvcnRlciIKCWNhcHMgb3NkID0gImFsbG93IHIiCg==
    kind: Secret
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:05Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-exporter-keyring
      namespace: rook-ceph
      uid: uid-339
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-mds-files-a-keyring:
    apiVersion: v1
    data:
      keyring: W21kcy5maWxlcy1hXQoJa2V5ID0gQWdDRVEyMDRnQmUwTENBQWFkME9SSGRlK0VKYTIvSTMwVThaQ3ozdkJXTkhCT09XRTdpcEZSK2dvdVE9CgljYXBzIG1kcyA9ICJhbGxvdyIKCWNhcHMgbW9uID0gImFsbG93IHByb2ZpbGUgbWRzIgoJY2FwcyBvc2QgPSAiYWxsb3cgKiIK
    kind: Secret
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:04Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-mds-files-a-keyring
      namespace: rook-ceph
      uid: uid-307
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-mds-files-b-keyring:
    apiVersion: v1
    data:
      keyring: W21kcy5maWxlcy1iXQoJa2V5ID0gQWdDRVEyMDRnQmUwTENBQStaVUdmNm5EQmRGbHY2MmpQK1VQbWU3bkpGQmxySTk5Y29EbG1YQUNDNFE9CgljYXBzIG1kcyA9ICJhbGxvdyIKCWNhcHMgbW9uID0gImFsbG93IHByb2ZpbGUgbWRzIgoJY2FwcyBvc2QgPSAiYWxsb3cgKiIK
    kind: Secret
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:04Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-mds-files-b-keyring
      namespace: rook-ceph
      uid: uid-309
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-mgr-a-keyring:
    apiVersion: v1
    data:
      keyring: W21nci5hXQoJa2V5ID0gQWdDQ1EyMDRBTUxyQ3lBQTdhK3Z6Z0s4eEJxVTlwd3hDdXUyakRDUk56U0tzMDVTMUZpZHhVOUd3QmM9CgljYXBzIG1kcyA9ICJhbGxvdyAqIgoJY2FwcyBtb24gPSAiYWxsb3cgcHJvZmlsZSBtZ3IiCgljYXBzIG9zZCA9ICJhbGxvdyAqIgo=
    kind: Secret
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-mgr-a-keyring
      namespace: rook-ceph
      uid: uid-199
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-mgr-b-keyring:
    apiVersion: v1
    data:
      keyring: W21nci5iXQoJa2V5ID0gQWdDQ1EyMDRBTUxyQ3lBQVlOMndvTlhJZzRLYUF6RmtoWjZvR3cyS0w5cmxTYWcrOE1VYWRITS9JZWM9CgljYXBzIG1kcyA9ICJhbGxvdyAqIgoJY2FwcyBtb24gPSAiYWxsb3cgcHJvZmlsZSBtZ3IiCgljYXBzIG9zZCA9ICJhbGxvdyAqIgo=
    kind: Secret
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-mgr-b-keyring
      namespace: rook-ceph
      uid: uid-207
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-mon:
    apiVersion: v1
    data:
      ceph-secret: QWdDQlEyMDRnTkh3Q0NBQWFTeUlJU0V0SVpERko4ZUd3V1lsTi80ZnVLQmpuTXEwN0VEaTdSUUhVOWs9
      ceph-username: Y2xpZW50LmFkbWlu
      fsid: ZTdkNDMwMGMtNjYwZC00NTU1LThjOTYtMjAxMzNlZTI5NGJj
      mon-secret: QWdDQlEyMDRnTkh3Q0NBQXdmay9QdkE2T25jcFQvMzhVc0QyS25wNHg1MEcyT2h1S29PcXZEeTFlY2M9
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      finalizers:
      - ceph.rook.io/disaster-protection
      generation: 1
      name: rook-ceph-mon
      namespace: rook-ceph
      uid: uid-104
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-mons-keyring:
    apiVersion: v1
    data:
      keyring: W21vbi5dCglrZXkgPSBBZ0NCUTIwNGdOSHdDQ0FBd2ZrL1B2QTZPbmNwVC8zOFVzRDJLbnA0eDUwRzJPaHVLb09xdkR5MWVjYz0KCWNhcHMgbW9uID0gImFsbG93ICoiCltjbGllbnQuYWRtaW5dCglrZXkgPSBBZ0NCUTIwNGdOSHdDQ0FBYVN5SUlTRXRJWkRGSjhlR3dXWWxOLzRmdUtCam5NcTA3RURpN1JRSFU5az0KCWNhcHMgbWRzID0gImFsbG93ICoiCgljYXBzIG1nciA9ICJhbGxvdyAqIgoJY2FwcyBtb24gPSAiYWxsb3cgKiIKCWNhcHMgb3NkID0gImFsbG93ICoiCg==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      name: rook-ceph-mons-keyring
      namespace: rook-ceph
      uid: uid-107
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-object-user-objects-backup:
    apiVersion: v1
    data:
      AccessKey: QUMyUEtTRENYNDQ3REE0RkdXTE1XRDNEQU4=
      Endpoint: aHR0cDovL3Jvb2stY2VwaC1yZ3ctb2JqZWN0cy5yb29rLWNlcGguc3ZjOjgw
      SecretKey: TkJRSjJRWlZERFJRRDVPRDVEWEFNTlpIWTY=
    kind: Secret
    metadata:
      annotations:
        corvid/own-labels: app,rook_cluster,rook_object_store,user
      creationTimestamp: "2000-01-01T00:00:07Z"
      generation: 1
      labels:
        app: rook-ceph-rgw
        rook_cluster: rook-ceph
        rook_object_store: objects
        user: backup
      name: rook-ceph-object-user-objects-backup
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephObjectStoreUser
        name: backup
        uid: uid-11
      uid: uid-428
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-osd-0-keyring:
    apiVersion: v1
    data:
      keyring: W29zZC4wXQoJa2V5ID0gQWdDQ1EyMDRBTUxyQ3lBQUg4ZExMNzJudnRHREtJWTd2R2E4SGg1bnBDbndteGhIdnNBbnNwQ1J4TVE9CgljYXBzIG1nciA9ICJhbGxvdyBwcm9maWxlIG9zZCIKCWNhcHMgbW9uID0gImFsbG93IHByb2ZpbGUgb3NkIgoJY2FwcyBvc2QgPSAiYWxsb3cgKiIK
    kind: Secret
    metadata:
      annotations:
        corvid/own-labels: app,ceph-osd-id,rook_cluster
      creationTimestamp: "2000-01-01T00:00:03Z"
      generation: 1
      labels:
        app: rook-ceph-osd
        ceph-osd-id: "0"
        rook_cluster: rook-ceph
      name: rook-ceph-osd-0-keyring
      namespace: rook-ceph
      uid: uid-251
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-osd-1-keyring:
    apiVersion: v1
    data:
      keyring: W29zZC4xXQoJa2V5ID0gQWdDQ1EyMDRBTUxyQ3lBQUpST3dQRExqcTllV05abU5ISythY2RlNGxYSGxoN2U2WGpJbnJHWDBuM3M9CgljYXBzIG1nciA9ICJhbGxvdyBwcm9maWxlIG9zZCIKCWNhcHMgbW9uID0gImFsbG93IHByb2ZpbGUgb3NkIgoJY2FwcyBvc2QgPSAiYWxsb3cgKiIK
    kind: Secret
    metadata:
      annotations:
        corvid/own-labels: app,ceph-osd-id,rook_cluster
      creationTimestamp: "2000-01-01T00:00:03Z"
      generation: 1
      labels:
        app: rook-ceph-osd
        ceph-osd-id: "1"
        rook_cluster: rook-ceph
      name: rook-ceph-osd-1-keyring
      namespace: rook-ceph
      uid: uid-257
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-osd-2-keyring:
    apiVersion: v1
    data:
      keyring: W29zZC4yXQoJa2V5ID0gQWdDQ1EyMDRBTUxyQ3lBQWhIVXpnSlJZWFBOa1lKU011bW9KN1hENWg4Q0hjckh6NmJxYm50UG9kZXM9CgljYXBzIG1nciA9ICJhbGxvdyBwcm9maWxlIG9zZCIKCWNhcHMgbW9uID0gImFsbG93IHByb2ZpbGUgb3NkIgoJY2FwcyBvc2QgPSAiYWxsb3cgKiIK
    kind: Secret
    metadata:
      annotations:
        corvid/own-labels: app,ceph-osd-id,rook_cluster
      creationTimestamp: "2000-01-01T00:00:03Z"
      generation: 1
      labels:
        app: rook-ceph-osd
        ceph-osd-id: "2"
        rook_cluster: rook-ceph
      name: rook-ceph-osd-2-keyring
      namespace: rook-ceph
      uid: uid-263
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-osd-3-keyring:
    apiVersion: v1
    data:
      keyring: W29zZC4zXQoJa2V5ID0gQWdDQ1EyMDRBTUxyQ3lBQUNHZEFEdVM3SlpXS25uWExVMk1PMU40Tk1oUmxKRi90OVdyM0JpT01rTkk9CgljYXBzIG1nciA9ICJhbGxvdyBwcm9maWxlIG9zZCIKCWNhcHMgbW9uID0gImFsbG93IHByb2ZpbGUgb3NkIgoJY2FwcyBvc2QgPSAiYWxsb3cgKiIK
    kind: Secret
    metadata:
      annotations:
        corvid/own-labels: app,ceph-osd-id,rook_cluster
      creationTimestamp: "2000-01-01T00:00:03Z"
      generation: 1
      labels:
        app: rook-ceph-osd
        ceph-osd-id: "3"
        rook_cluster: rook-ceph
      name: rook-ceph-osd-3-keyring
      namespace: rook-ceph
      uid: uid-269
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-rgw-objects-a-keyring:
    apiVersion: v1
    data:
      keyring: W2NsaWVudC5yZ3cub2JqZWN0cy5hXQoJa2V5ID0gQWdDRVEyMDRnQmUwTENBQU1GTitsOUpjSEpBUFpZWWNqaWxXVFUwL09SRm1CQ3RPd0czT0Q5UC9lVUU9CgljYXBzIG1vbiA9ICJhbGxvdyBydyIKCWNhcHMgb3NkID0gImFsbG93IHJ3eCIK
    kind: Secret
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:04Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-rgw-objects-a-keyring
      namespace: rook-ceph
      uid: uid-313
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-csi-cephfs-node:
    apiVersion: v1
    data:
      userID: Y3NpLWNlcGhmcy1ub2RlLjE=
      userKey: QVFDQ1EyMDRBTUxyQ3hBQUN3NG94QkkvKzZ3bGJoUTZENmI2RlE9PQ==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        corvid/csi-user: "true"
        rook_cluster: rook-ceph
      name: rook-csi-cephfs-node
      namespace: rook-ceph
      uid: uid-201
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-csi-cephfs-provisioner:
    apiVersion: v1
    data:
      userID: Y3NpLWNlcGhmcy1wcm92aXNpb25lci4x
      userKey: QVFDQ1EyMDRBTUxyQ3hBQUREbXBsMG85TXhNMzN3WFZ2dUtqaUE9PQ==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        corvid/csi-user: "true"
        rook_cluster: rook-ceph
      name: rook-csi-cephfs-provisioner
      namespace: rook-ceph
      uid: uid-206
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-csi-rbd-node:
    apiVersion: v1
    data:
      userID: Y3NpLXJiZC1ub2RlLjE=
      userKey: QVFDQ1EyMDRBTUxyQ3hBQVViUU5OMzc1K2NqbjIvZnJUUSszL1E9PQ==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        corvid/csi-user: "true"
        rook_cluster: rook-ceph
      name: rook-csi-rbd-node
      namespace: rook-ceph
      uid: uid-205
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-csi-rbd-provisioner:
    apiVersion: v1
    data:
      userID: Y3NpLXJiZC1wcm92aXNpb25lci4x
      userKey: QVFDQ1EyMDRBTUxyQ3hBQXJUc1VqaG5qR0J2ektNVWhZeHpndFE9PQ==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        corvid/csi-user: "true"
        rook_cluster: rook-ceph
      name: rook-csi-rbd-provisioner
      namespace: rook-ceph
      uid: uid-204
    type: kubernetes.io/rook
  serviceaccounts/rook-ceph/rook-ceph-default:
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-default
      namespace: rook-ceph
      uid: uid-21
  serviceaccounts/rook-ceph/rook-ceph-mgr:
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-mgr
      namespace: rook-ceph
      uid: uid-24
  serviceaccounts/rook-ceph/rook-ceph-osd:
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-osd
      namespace: rook-ceph
      uid: uid-22
  serviceaccounts/rook-ceph/rook-ceph-rgw:
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-rgw
      namespace: rook-ceph
      uid: uid-26
  services/rook-ceph/rook-ceph-exporter:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        corvid/own-labels: app,rook_cluster
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      labels:
        app: rook-ceph-exporter
        rook_cluster: rook-ceph
      name: rook-ceph-exporter
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-7
      uid: uid-166
    spec:
      clusterIP: 198.51.100.6
      clusterIPs:
      - 198.51.100.6
      ports:
      - name: ceph-exporter-http-metrics
        port: 9926
        protocol: TCP
        targetPort: 9926
      selector:
        app: rook-ceph-exporter
        rook_cluster: rook-ceph
    status:
      loadBalancer: {}
  services/rook-ceph/rook-ceph-mgr:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        corvid/own-labels: app,rook_cluster
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      labels:
        app: rook-ceph-mgr
        rook_cluster: rook-ceph
      name: rook-ceph-mgr
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-7
      uid: uid-165
    spec:
      clusterIP: 198.51.100.5
      clusterIPs:
      - 198.51.100.5
      ports:
      - name: http-metrics
        port: 9283
        protocol: TCP
        targetPort: 9283
      selector:
        app: rook-ceph-mgr
        mgr_role: active
        rook_cluster: rook-ceph
    status:
      loadBalancer: {}
  services/rook-ceph/rook-ceph-mgr-dashboard:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        corvid/own-labels: app,rook_cluster
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      labels:
        app: rook-ceph-mgr
        rook_cluster: rook-ceph
      name: rook-ceph-mgr-dashboard
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-7
      uid: uid-161
    spec:
      clusterIP: 198.51.100.4
      clusterIPs:
      - 198.51.100.4
      ports:
      - name: https-dashboard
        port: 8443
        protocol: TCP
        targetPort: 8443
      selector:
        app: rook-ceph-mgr
        mgr_role: active
        rook_cluster: rook-ceph
    status:
      loadBalancer: {}
  services/rook-ceph/rook-ceph-mon-a:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        corvid/own-labels: app,ceph_daemon_id,mon,mon_cluster,rook_cluster
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        app: rook-ceph-mon
        ceph_daemon_id: a
        mon: a
        mon_cluster: rook-ceph
        rook_cluster: rook-ceph
      name: rook-ceph-mon-a
      namespace: rook-ceph
      uid: uid-33
    spec:
      clusterIP: 198.51.100.1
      clusterIPs:
      - 198.51.100.1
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
        ceph_daemon_id: a
        mon: a
        mon_cluster: rook-ceph
        rook_cluster: rook-ceph
    status:
      loadBalancer: {}
  services/rook-ceph/rook-ceph-mon-b:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        corvid/own-labels: app,ceph_daemon_id,mon,mon_cluster,rook_cluster
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        app: rook-ceph-mon
        ceph_daemon_id: b
        mon: b
        mon_cluster: rook-ceph
        rook_cluster: rook-ceph
      name: rook-ceph-mon-b
      namespace: rook-ceph
      uid: uid-35
    spec:
      clusterIP: 198.51.100.2
      clusterIPs:
      - 198.51.100.2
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
        ceph_daemon_id: b
        mon: b
        mon_cluster: rook-ceph
        rook_cluster: rook-ceph
    status:
      loadBalancer: {}
  services/rook-ceph/rook-ceph-mon-c:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        corvid/own-labels: app,ceph_daemon_id,mon,mon_cluster,rook_cluster
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        app: rook-ceph-mon
        ceph_daemon_id: c
        mon: c
        mon_cluster: rook-ceph
        rook_cluster: rook-ceph
      name: rook-ceph-mon-c
      namespace: rook-ceph
      uid: uid-49
    spec:
      clusterIP: 198.51.100.3
      clusterIPs:
      - 198.51.100.3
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
        ceph_daemon_id: c
        mon: c
        mon_cluster: rook-ceph
        rook_cluster: rook-ceph
    status:
      loadBalancer: {}
  services/rook-ceph/rook-ceph-rgw-objects:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph_daemon_id,ceph_daemon_type,rgw,rook.io/operator-namespace,rook_cluster,rook_object_store
      creationTimestamp: "2000-01-01T00:00:05Z"
      generation: 1
      labels:
        app: rook-ceph-rgw
        app.kubernetes.io/component: cephobjectstores.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: objects
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-rgw
        app.kubernetes.io/part-of: objects
        ceph_daemon_id: objects
        ceph_daemon_type: rgw
        rgw: objects
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
        rook_object_store: objects
      name: rook-ceph-rgw-objects
      namespace: rook-ceph
      uid: uid-357
    spec:
      clusterIP: 198.51.100.7
      clusterIPs:
      - 198.51.100.7
      ports:
      - name: http
        port: 80
        protocol: TCP
        targetPort: 8080
      selector:
        app: rook-ceph-rgw
        ceph_daemon_id: objects
        rgw: objects
        rook_cluster: rook-ceph
        rook_object_store: objects
    status:
      loadBalancer: {}
  storageclasses.storage.k8s.io/buckets:
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      name: buckets
      uid: uid-13
    parameters:
      objectStoreName: objects
      objectStoreNamespace: rook-ceph
    provisioner: rook-ceph.ceph.rook.io/bucket
    reclaimPolicy: Delete
revision: 437
time: "2000-01-01T00:05:00Z"
