# Prometheus alert rules. The Helm chart installs them as a PrometheusRule.
groups:
  # From the operator's metrics. The label "cluster" is the CephCluster's namespace.
  - name: corvid
    rules:
      - alert: CorvidOperatorDown
        expr: absent(corvid_queue_depth)
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: No corvid operator leads. Ceph keeps running, but a lost mon is not replaced.
      - alert: CorvidClusterBlocked
        expr: corvid_cluster_blocked_seconds > 600
        labels: {severity: warning}
        annotations:
          summary: 'The cluster needs somebody to act. Run: corvid status -n {{ $labels.cluster }}'
      - alert: CorvidClusterNotReady
        expr: corvid_cluster_ready == 0 unless corvid_rollout_pending_daemons > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: 'The cluster has not been Ready for 30 minutes. Run: corvid status -n {{ $labels.cluster }}'
      - alert: CorvidRolloutStuck
        expr: corvid_rollout_pending_daemons > 0 and changes(corvid_rollout_pending_daemons[5m]) == 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: 'A rollout has restarted no daemon for an hour. Run: corvid status -n {{ $labels.cluster }}'
      - alert: CorvidMonFailoversRepeat
        expr: increase(corvid_mon_failovers_total[1h]) > 2.5
        labels: {severity: warning}
        annotations:
          summary: Three or more mon failovers began in {{ $labels.cluster }} within an hour. Check the nodes and their network.
      - alert: CorvidMirrorBehind
        expr: corvid_mirror_overdue_seconds > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: 'The other site''s copy of {{ $labels.kind }} {{ $labels.name }} is overdue. Run: corvid status -n {{ $labels.cluster }}'
      - alert: CorvidPassesFail
        expr: rate(corvid_reconcile_errors_total[5m]) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Passes of the queue {{ $labels.queue }} keep failing. See the resources' status and the operator's log.
      - alert: CorvidQueueBacklog
        expr: corvid_queue_depth > 20
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The queue {{ $labels.queue }} does not drain. Check the operator's CPU and the API server's latency.
      - alert: CorvidCephCallsSlow
        expr: rate(corvid_ceph_call_duration_seconds_sum[5m]) / rate(corvid_ceph_call_duration_seconds_count[5m]) > 2
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The mons of {{ $labels.cluster }} take over two seconds to answer. Check their disks and network.

  # From the mgr's metrics, which spec.monitoring.enabled has Prometheus scrape.
  - name: ceph
    rules:
      - alert: CephHealthError
        expr: ceph_health_status == 2
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: 'Ceph reports HEALTH_ERR. Run: corvid ceph -n {{ $labels.namespace }} health detail'
      - alert: CephHealthWarning
        expr: ceph_health_status == 1
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: 'Ceph reports HEALTH_WARN. Run: corvid ceph -n {{ $labels.namespace }} health detail'
      - alert: CephMonQuorumAtRisk
        expr: |
          sum by (namespace) (ceph_mon_quorum_status) < count by (namespace) (ceph_mon_quorum_status)
          and sum by (namespace) (ceph_mon_quorum_status) - 1 <= count by (namespace) (ceph_mon_quorum_status) / 2
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: A mon of {{ $labels.namespace }} is out of quorum, and the loss of one more would stop Ceph.
      - alert: CephOSDDown
        expr: ceph_osd_up == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.ceph_daemon }} is down. Run: corvid status -n {{ $labels.namespace }}'
      - alert: CephPlacementGroupsInactive
        expr: sum by (namespace) (ceph_pg_total - ceph_pg_active) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Some data in {{ $labels.namespace }} can be neither read nor written.
      - alert: CephOSDNearFull
        expr: ceph_osd_stat_bytes_used / ceph_osd_stat_bytes > 0.8
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.ceph_daemon }} in {{ $labels.namespace }} is over 80% full. Add disks or delete data before writes stop.'
      - alert: CephMetricsGone
        expr: max by (namespace) (count_over_time(ceph_health_status[1h])) unless max by (namespace) (ceph_health_status)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: 'No mgr reports any more, so Ceph''s other alerts are silent. Run: corvid status -n {{ $labels.namespace }}'
