# The dashboard's panels. JOB stands for the labels of the release's series.
- title: Records in
  unit: ops
  legend: "{{input}}"
  query: sum by (input) (rate(flink_taskmanager_job_task_operator_sash_input_recordsIn{JOB}[$__rate_interval]))
- title: Rows out
  unit: ops
  legend: rows
  query: sum(rate(flink_taskmanager_job_task_operator_sash_rowsOut{JOB}[$__rate_interval]))
- title: Unread Kafka records
  unit: short
  legend: records
  query: sum(flink_taskmanager_job_task_operator_pendingRecords{JOB})
- title: Clock lag
  unit: ms
  legend: "{{input}}"
  query: max by (input) (flink_taskmanager_job_task_operator_sash_input_clockLag{JOB})
- title: Input that the clock waits for
  unit: none
  legend: "{{input}}"
  query: max by (input) (flink_taskmanager_job_task_operator_sash_input_waitedFor{JOB})
- title: Late records
  unit: ops
  legend: "{{input}}"
  query: sum by (input) (rate(flink_taskmanager_job_task_operator_sash_input_recordsLate{JOB}[$__rate_interval]))
- title: Rejects
  unit: ops
  legend: "{{reason}}"
  query: sum by (reason) (rate(flink_taskmanager_job_task_operator_sash_reason_rejects{JOB}[$__rate_interval]))
- title: State in memory
  unit: bytes
  legend: "subtask {{subtask_index}}"
  query: sum by (subtask_index) (flink_taskmanager_job_task_operator_sash_stateMemoryBytes{JOB})
- title: Keys spilled to RocksDB
  unit: short
  legend: keys
  query: sum(flink_taskmanager_job_task_operator_sash_spilledKeys{JOB})
- title: Busiest subtask
  unit: percentunit
  legend: "{{task_name}}"
  query: max by (task_name) (flink_taskmanager_job_task_busyTimeMsPerSecond{JOB}) / 1000
- title: Checkpoint duration
  unit: ms
  legend: last
  query: max(flink_jobmanager_job_lastCheckpointDuration{JOB})
- title: Restarts after failures
  unit: short
  legend: restarts
  query: max(flink_jobmanager_job_numRestarts{JOB} - flink_jobmanager_job_numRescales{JOB})
