# For `promtool test rules`, on the alerts of the release "pay" in the namespace "shop".
rule_files: [alerts.yaml]
tests:
  - name: A healthy job, beside a sick one and across rescales and a restart, raises nothing
    interval: 1m
    input_series:
      - {series: 'flink_jobmanager_job_runningTime{namespace="shop",app="pay"}', values: 0+60000x30}
      - {series: 'flink_jobmanager_job_numberOfCompletedCheckpoints{namespace="shop",app="pay"}', values: 0+6x24 0+6x5}
      - {series: 'flink_jobmanager_job_numberOfCompletedCheckpoints{namespace="shop",app="other"}', values: 7x30}
      - {series: 'flink_jobmanager_job_numRestarts{namespace="shop",app="pay"}', values: 0x18 1+1x11}
      - {series: 'flink_jobmanager_job_numRescales{namespace="shop",app="pay"}', values: 0x18 1+1x4 5+1x6}
      - {series: 'flink_taskmanager_job_task_operator_sash_input_clockLag{namespace="shop",app="pay",input="events"}', values: 5000x30}
      - {series: 'flink_taskmanager_job_task_operator_sash_reason_rejects{namespace="shop",app="pay",reason="late"}', values: 9x24 0x5}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 30m, exp_samples: []}

  - name: A sick job raises an alert for each fault
    interval: 1m
    input_series:
      - {series: 'flink_jobmanager_job_runningTime{namespace="shop",app="pay"}', values: 0x10 stale}
      - {series: 'flink_jobmanager_job_numberOfCompletedCheckpoints{namespace="shop",app="pay"}', values: 0+6x10 60x20}
      - {series: 'flink_jobmanager_job_numRestarts{namespace="shop",app="pay"}', values: 0x24 1+1x5}
      - {series: 'flink_jobmanager_job_numRescales{namespace="shop",app="pay"}', values: 0x30}
      - {series: 'flink_taskmanager_job_task_operator_sash_input_clockLag{namespace="shop",app="pay",input="right"}', values: 0+60000x30}
      - {series: 'flink_taskmanager_job_task_operator_sash_reason_rejects{namespace="shop",app="pay",reason="late"}', values: 0x24 3x5}
    promql_expr_test:
      - expr: count by (alertname, input, reason) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - {labels: '{alertname="SashJobDown"}', value: 1}
          - {labels: '{alertname="SashCheckpointOld"}', value: 1}
          - {labels: '{alertname="SashCommitsOrTasksFailing"}', value: 1}
          - {labels: '{alertname="SashClockLag",input="right"}', value: 1}
          - {labels: '{alertname="SashRejects",reason="late"}', value: 1}
      - {expr: 'count(ALERTS{alertname="SashCheckpointOld",alertstate="firing"})', eval_time: 14m, exp_samples: []}
      - {expr: 'count(ALERTS{alertname="SashCheckpointOld",alertstate="firing"})', eval_time: 15m, exp_samples: [{value: 1}]}
