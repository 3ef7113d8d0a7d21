# Values that keep a release's state on the S3 server of the cluster that .ci/kubernetes starts.
storage:
  url: s3://sash/state

flinkConfiguration:
  s3.endpoint: http://minio.s3.svc.cluster.local:9000
  s3.path.style.access: true

pod:
  env:
    - {name: AWS_ACCESS_KEY_ID, value: sash}
    - {name: AWS_SECRET_ACCESS_KEY, value: test-only-secret}
    - {name: AWS_EC2_METADATA_DISABLED, value: "true"}
