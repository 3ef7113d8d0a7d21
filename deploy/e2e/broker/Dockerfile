# A Kafka broker for the tests. Flink's image is here for its Java, and spares a second download.
# Collect the jars first: mvn -f deploy/e2e/broker
ARG FLINK_IMAGE=flink:2.2.1-java21
FROM ${FLINK_IMAGE}
COPY target/dependency /opt/kafka
COPY start /opt/kafka/start
USER 9999:9999
ENTRYPOINT ["sh", "/opt/kafka/start"]
