# A single broker for development, reached at sash-kafka-bootstrap:9092. It needs Strimzi 0.49 or later.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: sash
spec:
  kafka:
    listeners:
      - {name: plain, port: 9092, type: internal, tls: false}
    config:
      default.replication.factor: 1
      min.insync.replicas: 1
      offsets.topic.replication.factor: 1
      transaction.state.log.replication.factor: 1
      transaction.state.log.min.isr: 1
  entityOperator:
    topicOperator: {}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: broker
  labels: {strimzi.io/cluster: sash}
spec:
  replicas: 1
  roles: [controller, broker]
  storage: {type: persistent-claim, size: 10Gi}
