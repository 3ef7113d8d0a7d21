{{- if and .Values.monitoring.alerts.enabled (not .Values.suspended) }}
{{- $job := include "sash.series" . }}
{{- $limits := .Values.monitoring.alerts }}
{{- /* A standstill shows after $range. The wait after it outlasts an interval, so that a new job can take its first checkpoint. */}}
{{- $range := max 120 (mul 3 (include "sash.seconds" .Values.monitoring.podMonitor.interval)) }}
{{- $interval := get .Values.flinkConfiguration "execution.checkpointing.interval" | default .Values.checkpointInterval }}
{{- $wait := max (sub $limits.checkpointAgeSeconds $range) (add 60 (include "sash.seconds" $interval)) }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ printf "%s-sash" .Release.Name | quote }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (deepCopy .Values.monitoring.labels) (include "sash.labels" . | fromYaml) | toYaml | nindent 4 }}
spec:
  groups:
    - name: sash
      rules:
        - alert: SashJobDown
          expr: absent(flink_jobmanager_job_runningTime{ {{- $job -}} })
          for: 5m
          labels:
            severity: critical
          annotations:
            summary: The job has failed or has not started
        - alert: SashCheckpointOld
          expr: >-
            max by (namespace, app) (changes(flink_jobmanager_job_numberOfCompletedCheckpoints{ {{- $job -}} }[{{ $range }}s])) == 0
          for: {{ $wait }}s
          labels:
            severity: critical
          annotations:
            summary: No checkpoint completes, so no rows are committed
        {{- /* A failed commit restarts the job, which resets the committer's own counters before they are scraped. */}}
        {{- /* Flink counts each rescale in place as a restart too. */}}
        - alert: SashCommitsOrTasksFailing
          expr: >-
            max by (namespace, app) (increase(flink_jobmanager_job_numRestarts{ {{- $job -}} }[15m])
            - increase(flink_jobmanager_job_numRescales{ {{- $job -}} }[15m])) > 2.5
          labels:
            severity: critical
          annotations:
            summary: The job keeps restarting, as it does after each failed Kafka commit
        - alert: SashClockLag
          expr: >-
            max by (namespace, app, input) (flink_taskmanager_job_task_operator_sash_input_clockLag{ {{- $job }},input!="rules"}) / 1000 > {{ int $limits.clockLagSeconds }}
          for: 5m
          labels:
            severity: warning
          annotations:
            summary: {{ "The clock of input {{ $labels.input }} is behind, so rows are held back" }}
        - alert: SashRejects
          expr: >-
            sum by (namespace, app, reason) (increase(flink_taskmanager_job_task_operator_sash_reason_rejects{ {{- $job -}} }[15m])) > 0
          labels:
            severity: warning
          annotations:
            summary: {{ "Records are rejected as {{ $labels.reason }}" }}
{{- end }}
