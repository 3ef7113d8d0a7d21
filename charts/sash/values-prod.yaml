# A standby JobManager, state on S3, and alerts. Set the image, the broker and the bucket to your own.
environment: prod

image:
  repository: registry.example.com/sash

options:
  pipeline: rolling
  events: kafka:prod.payments
  rules: kafka:prod.rules
  output: kafka:prod.totals
  max-window: 7d
  kafka.servers: sash-kafka-bootstrap.kafka:9093

kafkaSecret:
  name: sash-kafka

parallelism: 4

jobManager:
  replicas: 2
  cpu: 1
  memory: 2048m
taskManager:
  cpu: 2
  memory: 8192m

storage:
  url: s3://example-prod/sash

flinkConfiguration:
  kubernetes.operator.periodic.savepoint.interval: 6h
  # The operator deletes savepoints beyond this age or count. Keep the age within the input topics' retention.
  kubernetes.operator.savepoint.history.max.age: 7d
  kubernetes.operator.savepoint.history.max.count: 40
  # FlinkStateSnapshots would either leave their files behind, or resist deletion once the job is gone.
  kubernetes.operator.snapshot.resource.enabled: false

topics:
  enabled: true
  # The input topics belong to their producers.
  for: [output, rejects]
  namespace: kafka
  partitions: 12
  replicas: 3

monitoring:
  podMonitor:
    enabled: true
  alerts:
    enabled: true
  dashboard:
    enabled: true
