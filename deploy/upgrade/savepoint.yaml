# Takes a savepoint of deploy/jobs/rolling.yaml while it runs:
#   kubectl apply -f deploy/upgrade/savepoint.yaml
#   kubectl wait flinkstatesnapshot/rolling-before-upgrade --for jsonpath='{.status.state}'=COMPLETED --timeout 10m
#   sash snapshots rolling
apiVersion: flink.apache.org/v1beta1
kind: FlinkStateSnapshot
metadata:
  name: rolling-before-upgrade
spec:
  jobReference:
    kind: FlinkDeployment
    name: rolling
  savepoint:
    # By default, deleting this object deletes the savepoint.
    disposeOnDelete: false
