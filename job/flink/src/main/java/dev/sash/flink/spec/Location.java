package dev.sash.flink.spec;

import java.io.Serializable;

/** Where an input is read or an output is written. Each prints as the user writes it. */
public sealed interface Location extends Serializable {

    /** A file; as an input, also a folder. */
    record File(String path) implements Location {
        @Override
        public String toString() {
            return path;
        }
    }

    record Kafka(String topic) implements Location {
        @Override
        public String toString() {
            return "kafka:" + topic;
        }
    }

    /** Inputs only. */
    record Socket(String host, int port) implements Location {
        @Override
        public String toString() {
            return "socket://" + host + ":" + port;
        }
    }

    /** Rejects on a terminal: standard error shows the first lines. If there are more, this file gets them all. */
    record Excerpt(String path) implements Location {
        public static final int LINES = 10;

        @Override
        public String toString() {
            return path;
        }
    }

    /** Outputs only. */
    enum Console implements Location {
        OUT,
        ERR;

        @Override
        public String toString() {
            return this == OUT ? "standard output" : "standard error";
        }
    }
}
