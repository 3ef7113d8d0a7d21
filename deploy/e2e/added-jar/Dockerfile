# The job's image with one more jar, added as the manual says. Run ./build first.
FROM sash:0.1.0
COPY target/added.jar /opt/flink/usrlib/
