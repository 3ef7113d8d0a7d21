# For `promtool test rules`, on the alerts of a release with a checkpoint every 7.5 minutes.
rule_files: [alerts.yaml]
evaluation_interval: 30s
tests:
  - name: Only a checkpoint that is overdue raises the alert, and before a transaction's 15 minutes are up
    interval: 30s
    input_series:
      - {series: 'flink_jobmanager_job_numberOfCompletedCheckpoints{namespace="shop",app="pay"}', values: 0x14 1x14 2x40}
    promql_expr_test:
      - {expr: 'count(count_over_time(ALERTS{alertname="SashCheckpointOld",alertstate="firing"}[1h]))', eval_time: 25m, exp_samples: []}
      - {expr: 'count(ALERTS{alertname="SashCheckpointOld",alertstate="firing"})', eval_time: 26m, exp_samples: [{value: 1}]}
