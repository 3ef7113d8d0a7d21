apiVersion: v2
name: sash
description: One Sash job, run by the Flink Kubernetes Operator 1.15 or later
type: application
version: 0.1.0
appVersion: 0.1.0
