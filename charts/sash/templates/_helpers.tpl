{{/* The FlinkDeployment's name, which Flink also gives to a Service and puts in each pod's `app` label. */}}
{{- define "sash.name" -}}
{{- if not (regexMatch "^[a-z]([-a-z0-9]{0,43}[a-z0-9])?$" .Release.Name) -}}
{{- fail "The operator needs a release name of at most 45 lower-case letters, digits and dashes that starts with a letter" -}}
{{- end -}}
{{- .Release.Name -}}
{{- end -}}

{{/* No part can hold a dot, so no two releases share this name. */}}
{{- define "sash.uniqueName" -}}
{{- list .Values.environment .Release.Namespace (include "sash.name" .) | compact | join "." -}}
{{- end -}}

{{- define "sash.jobName" -}}
{{- .Values.options.name | default (include "sash.uniqueName" .) -}}
{{- end -}}

{{- define "sash.labels" -}}
app.kubernetes.io/name: sash
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service | quote }}
{{- end -}}

{{- define "sash.podLabels" -}}
app.kubernetes.io/name: sash
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{/* A scalar as text. toString would write a million as 1e+06. */}}
{{- define "sash.text" -}}
{{- if kindIs "string" . }}{{ . }}{{ else }}{{ toJson . }}{{ end -}}
{{- end -}}

{{- define "sash.serviceAccount" -}}
{{- .Values.serviceAccount.existing | default (printf "%s-sash" .Release.Name) -}}
{{- end -}}

{{/* Empty when state goes to a URL. */}}
{{- define "sash.claim" -}}
{{- if not .Values.storage.url -}}
{{- .Values.storage.existingClaim | default (printf "%s-state" .Release.Name) -}}
{{- end -}}
{{- end -}}

{{- define "sash.stateUrl" -}}
{{- .Values.storage.url | default "file:///state" | trimSuffix "/" }}/{{ include "sash.jobName" . -}}
{{- end -}}

{{/* The PromQL labels of this release's series. */}}
{{- define "sash.series" -}}
namespace={{ .Release.Namespace | quote }},app={{ .Release.Name | quote }}
{{- end -}}

{{/* The job's options, with those that the chart supplies. */}}
{{- define "sash.options" -}}
{{- $options := deepCopy .Values.options -}}
{{- if not $options.output -}}
{{- fail "Set options.pipeline, its inputs and options.output, or start from values-dev.yaml" -}}
{{- end -}}
{{- $_ := set $options "name" (include "sash.jobName" .) -}}
{{- if .Values.kafkaSecret.name -}}
{{- if get $options "kafka.config" }}{{ fail "Set either kafkaSecret.name or options.kafka.config" }}{{ end -}}
{{- $_ := set $options "kafka.config" (printf "/etc/sash/kafka/%s" .Values.kafkaSecret.key) -}}
{{- end -}}
{{- if .Values.rulesFile.content -}}
{{- if $options.rules }}{{ fail "rulesFile.content replaces options.rules: set that to null" }}{{ end -}}
{{- $_ := set $options "rules" (printf "/etc/sash/rules/%s" .Values.rulesFile.name) -}}
{{- end -}}
{{- if not (hasKey $options "state-ttl") -}}
{{- with include "sash.stateTtl" (dict "options" $options "least" .Values.stateTtl) }}{{ $_ := set $options "state-ttl" . }}{{ end -}}
{{- end -}}
{{- toJson $options -}}
{{- end -}}

{{- define "sash.flinkConfiguration" -}}
{{- $state := include "sash.stateUrl" . -}}
state.backend.type: rocksdb
execution.checkpointing.incremental: true
execution.checkpointing.interval: {{ .Values.checkpointInterval | quote }}
execution.checkpointing.dir: {{ printf "%s/checkpoints" $state | quote }}
execution.checkpointing.savepoint-dir: {{ printf "%s/savepoints" $state | quote }}
execution.checkpointing.externalized-checkpoint-retention: RETAIN_ON_CANCELLATION
high-availability.type: kubernetes
high-availability.storageDir: {{ printf "%s/ha" $state | quote }}
kubernetes.operator.job.savepoint-on-deletion: true
kubernetes.jobmanager.cpu.limit-factor: 4
kubernetes.taskmanager.cpu.limit-factor: 4
pipeline.max-parallelism: 120
taskmanager.numberOfTaskSlots: {{ .Values.taskManager.slots }}
env.java.opts.taskmanager: -XX:+UseParallelGC -XX:+UseTransparentHugePages
web.submit.enable: false
metrics.reporter.prom.factory.class: org.apache.flink.metrics.prometheus.PrometheusReporterFactory
metrics.reporter.prom.port: 9249
{{- if .Values.autoscaler.enabled }}
jobmanager.scheduler: adaptive
job.autoscaler.enabled: true
job.autoscaler.vertex.min-parallelism: {{ .Values.autoscaler.minParallelism }}
job.autoscaler.vertex.max-parallelism: {{ .Values.autoscaler.maxParallelism }}
{{- end }}
{{- end -}}
