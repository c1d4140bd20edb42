# Run by hack/check-chart.sh. Each alert has a case in which it fires, and one in which it must not.
rule_files: [rules.yaml]
tests:
  - name: the operator's alerts
    interval: 1m
    input_series:
      - {series: 'corvid_queue_depth{queue="bad"}', values: 30+0x70}
      - {series: 'corvid_queue_depth{queue="good"}', values: 0+0x70}
      - {series: 'corvid_reconcile_errors_total{queue="bad"}', values: 0+2x70}
      - {series: 'corvid_reconcile_errors_total{queue="good"}', values: 5+0x70}
      - {series: 'corvid_cluster_blocked_seconds{cluster="bad"}', values: 0+60x70}
      - {series: 'corvid_cluster_blocked_seconds{cluster="good"}', values: 0+0x70}
      - {series: 'corvid_cluster_ready{cluster="bad"}', values: 0+0x70}
      - {series: 'corvid_cluster_ready{cluster="good"}', values: 1+0x70}
      - {series: 'corvid_cluster_ready{cluster="rolling"}', values: 0+0x70}
      - {series: 'corvid_rollout_pending_daemons{cluster="rolling"}', values: 100-1x70}
      - {series: 'corvid_rollout_pending_daemons{cluster="stuck"}', values: 3+0x70}
      - {series: 'corvid_rollout_pending_daemons{cluster="good"}', values: 0+0x70}
      - {series: 'corvid_mirror_overdue_seconds{cluster="bad"}', values: 0+60x70}
      - {series: 'corvid_mirror_overdue_seconds{cluster="good"}', values: 40+0x70}
      - {series: 'corvid_mon_failovers_total{cluster="bad"}', values: 0+0x30 1 2 3+0x40}
      - {series: 'corvid_mon_failovers_total{cluster="good"}', values: 0+0x30 1 2+0x40}
      - {series: 'corvid_ceph_call_duration_seconds_sum{cluster="bad"}', values: 0+50x70}
      - {series: 'corvid_ceph_call_duration_seconds_count{cluster="bad"}', values: 0+10x70}
      - {series: 'corvid_ceph_call_duration_seconds_sum{cluster="good"}', values: 0+1x70}
      - {series: 'corvid_ceph_call_duration_seconds_count{cluster="good"}', values: 0+10x70}
    promql_expr_test:
      - expr: count by (alertname, cluster, namespace, queue) (ALERTS{alertstate="firing"})
        eval_time: 70m
        exp_samples:
          - {labels: '{alertname="CorvidQueueBacklog", queue="bad"}', value: 1}
          - {labels: '{alertname="CorvidMirrorBehind", cluster="bad"}', value: 1}
          - {labels: '{alertname="CorvidPassesFail", queue="bad"}', value: 1}
          - {labels: '{alertname="CorvidClusterBlocked", cluster="bad"}', value: 1}
          - {labels: '{alertname="CorvidClusterNotReady", cluster="bad"}', value: 1}
          - {labels: '{alertname="CorvidMonFailoversRepeat", cluster="bad"}', value: 1}
          - {labels: '{alertname="CorvidCephCallsSlow", cluster="bad"}', value: 1}
          - {labels: '{alertname="CorvidRolloutStuck", cluster="stuck"}', value: 1}
  - name: Ceph's alerts, with the operator down
    interval: 1m
    input_series:
      - {series: 'ceph_health_status{namespace="bad"}', values: 2+0x70}
      - {series: 'ceph_health_status{namespace="warn"}', values: 1+0x70}
      - {series: 'ceph_health_status{namespace="good"}', values: 0+0x70}
      - {series: 'ceph_health_status{namespace="gone"}', values: 0+0x40}
      - {series: 'ceph_mon_quorum_status{namespace="bad",ceph_daemon="mon.a"}', values: 0+0x70}
      - {series: 'ceph_mon_quorum_status{namespace="bad",ceph_daemon="mon.b"}', values: 1+0x70}
      - {series: 'ceph_mon_quorum_status{namespace="bad",ceph_daemon="mon.c"}', values: 1+0x70}
      - {series: 'ceph_mon_quorum_status{namespace="five",ceph_daemon="mon.a"}', values: 0+0x70}
      - {series: 'ceph_mon_quorum_status{namespace="five",ceph_daemon="mon.b"}', values: 1+0x70}
      - {series: 'ceph_mon_quorum_status{namespace="five",ceph_daemon="mon.c"}', values: 1+0x70}
      - {series: 'ceph_mon_quorum_status{namespace="five",ceph_daemon="mon.d"}', values: 1+0x70}
      - {series: 'ceph_mon_quorum_status{namespace="five",ceph_daemon="mon.e"}', values: 1+0x70}
      - {series: 'ceph_mon_quorum_status{namespace="good",ceph_daemon="mon.a"}', values: 1+0x70}
      - {series: 'ceph_osd_up{namespace="bad",ceph_daemon="osd.0"}', values: 0+0x70}
      - {series: 'ceph_osd_up{namespace="good",ceph_daemon="osd.0"}', values: 1+0x70}
      - {series: 'ceph_pg_total{namespace="bad"}', values: 8+0x70}
      - {series: 'ceph_pg_active{namespace="bad"}', values: 7+0x70}
      - {series: 'ceph_osd_stat_bytes{namespace="bad"}', values: 100+0x70}
      - {series: 'ceph_osd_stat_bytes_used{namespace="bad"}', values: 85+0x70}
      - {series: 'ceph_pg_total{namespace="good"}', values: 8+0x70}
      - {series: 'ceph_pg_active{namespace="good"}', values: 8+0x70}
      - {series: 'ceph_osd_stat_bytes{namespace="good"}', values: 100+0x70}
      - {series: 'ceph_osd_stat_bytes_used{namespace="good"}', values: 50+0x70}
    promql_expr_test:
      - expr: count by (alertname, cluster, namespace, queue) (ALERTS{alertstate="firing"})
        eval_time: 70m
        exp_samples:
          - {labels: '{alertname="CorvidOperatorDown"}', value: 1}
          - {labels: '{alertname="CephHealthWarning", namespace="warn"}', value: 1}
          - {labels: '{alertname="CephMetricsGone", namespace="gone"}', value: 1}
          - {labels: '{alertname="CephHealthError", namespace="bad"}', value: 1}
          - {labels: '{alertname="CephMonQuorumAtRisk", namespace="bad"}', value: 1}
          - {labels: '{alertname="CephOSDDown", namespace="bad"}', value: 1}
          - {labels: '{alertname="CephPlacementGroupsInactive", namespace="bad"}', value: 1}
          - {labels: '{alertname="CephOSDNearFull", namespace="bad"}', value: 1}
