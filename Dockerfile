# Build the job jar first: mvn package -DskipTests
ARG FLINK_IMAGE=flink:2.2.1-java21
FROM ${FLINK_IMAGE}

# The file systems to enable, from Flink's opt/ folder. Others are gs-fs-hadoop and azure-fs-hadoop.
# Flink enables its Prometheus reporter by itself.
ARG FILE_SYSTEMS=s3-fs-presto
RUN set -e; for name in ${FILE_SYSTEMS}; do \
      mkdir /opt/flink/plugins/$name; \
      cp /opt/flink/opt/flink-$name-*.jar /opt/flink/plugins/$name/; \
    done

COPY job/flink/target/sash-job.jar /opt/sash/sash-job.jar

# To add a jar, such as a Kafka login module, build on this image and copy it into /opt/flink/usrlib.
# Flink loads that folder together with the job jar; a jar in /opt/flink/lib would not see the Kafka client.

# Flink's user, as a number so that Kubernetes can verify runAsNonRoot.
USER 9999:9999
