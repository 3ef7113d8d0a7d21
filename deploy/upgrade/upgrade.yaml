# deploy/jobs/rolling.yaml with two changes that its state survives: parallelism 2 and a default window.
# The operator stops the job at a savepoint and starts it again from there.
#   sash check deploy/upgrade/upgrade.yaml --live && kubectl apply -f deploy/upgrade/upgrade.yaml && sash wait rolling
# Applying deploy/jobs/rolling.yaml again undoes the changes in the same way, and loses nothing.
apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: rolling
spec:
  image: sash:0.1.0
  imagePullPolicy: IfNotPresent
  flinkVersion: v2_2
  serviceAccount: sash
  job:
    jarURI: local:///opt/sash/sash-job.jar
    args:
      - --pipeline=rolling
      - --approach=state
      - --events=kafka:payments
      - --rules=kafka:rules
      - --output=kafka:rolling
      - --window=1h
      - --kafka.servers=sash-kafka-bootstrap:9092
      - --state-ttl=30d
      - --name=rolling
    parallelism: 2
    upgradeMode: savepoint
    state: running
  flinkConfiguration:
    state.backend.type: rocksdb
    execution.checkpointing.incremental: "true"
    execution.checkpointing.interval: 10s
    execution.checkpointing.dir: file:///state/rolling/checkpoints
    execution.checkpointing.savepoint-dir: file:///state/rolling/savepoints
    execution.checkpointing.externalized-checkpoint-retention: RETAIN_ON_CANCELLATION
    high-availability.type: kubernetes
    high-availability.storageDir: file:///state/rolling/ha
    kubernetes.operator.job.savepoint-on-deletion: "true"
    kubernetes.jobmanager.cpu.limit-factor: "4"
    kubernetes.taskmanager.cpu.limit-factor: "4"
    pipeline.max-parallelism: "120"
    taskmanager.numberOfTaskSlots: "2"
    env.java.opts.taskmanager: -XX:+UseParallelGC -XX:+UseTransparentHugePages
    web.submit.enable: "false"
    metrics.reporter.prom.factory.class: org.apache.flink.metrics.prometheus.PrometheusReporterFactory
    metrics.reporter.prom.port: "9249"
  jobManager:
    replicas: 1
    resource: {cpu: 0.5, memory: 1024m}
  taskManager:
    resource: {cpu: 0.5, memory: 2048m}
  podTemplate:
    metadata:
      labels:
        app.kubernetes.io/name: sash
        app.kubernetes.io/instance: rolling
        sash.dev/claim: sash-state
    spec:
      securityContext:
        runAsNonRoot: true
        runAsUser: 9999
        fsGroup: 9999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      # The volume is ReadWriteOnce, so its pods must share a node.
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {sash.dev/claim: sash-state}
      containers:
        - name: flink-main-container
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          ports:
            - {name: metrics, containerPort: 9249}
          volumeMounts:
            - {name: state, mountPath: /state}
      volumes:
        - name: state
          persistentVolumeClaim: {claimName: sash-state}
