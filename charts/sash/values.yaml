# The job's options: the flags of `sash run`, without their dashes. Null removes one.
# `name` defaults to ENVIRONMENT.NAMESPACE.RELEASE, which keeps consumer groups and transactions apart.
options: {}

# The default of options.state-ttl under the state approach; the others take none. Empty for no TTL.
# It grows to twice the sum of the job's windows, bounds and delays. A job with a rules file gets it only
# with options.max-window, since the chart cannot tell how long that file's windows are.
stateTtl: 30d

# Part of the job's name and of its storage path. It tells apart releases of different clusters
# that share a broker or a bucket. Do not change it after the install.
environment: ""

image:
  repository: sash
  tag: ""  # default: the chart's appVersion
  pullPolicy: IfNotPresent
  pullSecrets: []

parallelism: 1
# True stops the job at a savepoint; false resumes it from there.
suspended: false
# A new number, such as the time, restarts the job from its latest state, also after it has failed.
restartNonce: 0
checkpointInterval: 10s

# cpu is the request. A pod may use four times as much, since starts and restores come in bursts.
jobManager:
  replicas: 1  # a standby gets another node, unless a ReadWriteOnce volume forbids it
  cpu: 0.5
  memory: 1024m
taskManager:
  slots: 2
  cpu: 0.5
  memory: 2048m

# Flat Flink settings, laid over the chart's own.
flinkConfiguration: {}

# Java system properties of every pod, such as org.apache.kafka.sasl.oauthbearer.allowed.urls. Java logs them.
systemProperties: {}

# Where checkpoints, savepoints and HA data go: the URL if there is one, else a volume.
storage:
  url: ""  # such as s3://bucket/sash
  existingClaim: ""
  # ReadWriteOnce keeps all pods on one node.
  accessMode: ReadWriteOnce
  className: ""
  size: 10Gi

# A Secret that holds Kafka client properties. All its keys are mounted in /etc/sash/kafka.
kafkaSecret:
  name: ""
  key: client.properties

# Rules that ship with the release, in place of options.rules. A change upgrades the job.
rulesFile:
  name: rules.csv
  content: ""

serviceAccount:
  existing: ""
  annotations: {}

pod:
  annotations: {}
  env: []
  envFrom: []
  nodeSelector: {}
  tolerations: []

# Closes every port but the metrics port to other workloads.
networkPolicy:
  enabled: true
  # Where the operator may run, besides the release's own namespace.
  operatorNamespaces: [flink-operator, default]

# KafkaTopics for the kafka: locations of these options. They need Strimzi 0.49 or later.
topics:
  enabled: false
  for: [events, rules, left, right, output, rejects]
  cluster: sash
  namespace: ""  # default: the release's
  partitions: 4
  replicas: 1
  retentionDays: 7  # rules are kept for good

autoscaler:
  enabled: false
  minParallelism: 1
  maxParallelism: 12

monitoring:
  # Put on the PodMonitor and the PrometheusRule, for Prometheus to select them by.
  labels: {}
  podMonitor:
    enabled: false
    interval: 30s
  alerts:
    enabled: false
    clockLagSeconds: 600
    checkpointAgeSeconds: 300  # at least checkpointInterval and 3 minutes
  dashboard:
    enabled: false
    labels:
      grafana_dashboard: "1"
