package dev.sash.flink.options;

import static dev.sash.flink.options.JobOptions.APPROACH;
import static dev.sash.flink.options.JobOptions.DELIVERY;
import static dev.sash.flink.options.JobOptions.GRACE;
import static dev.sash.flink.options.JobOptions.IDLE_AFTER;
import static dev.sash.flink.options.JobOptions.KAFKA_CONFIG;
import static dev.sash.flink.options.JobOptions.KAFKA_SERVERS;
import static dev.sash.flink.options.JobOptions.KAFKA_START;
import static dev.sash.flink.options.JobOptions.KAFKA_STOP;
import static dev.sash.flink.options.JobOptions.MAX_DELAY;
import static dev.sash.flink.options.JobOptions.MAX_REJECTS;
import static dev.sash.flink.options.JobOptions.OUTPUT;
import static dev.sash.flink.options.JobOptions.QUIET_CLOCK;
import static dev.sash.flink.options.JobOptions.REJECTS;
import static dev.sash.flink.options.JobOptions.START_EMPTY_UNTIL;

import dev.sash.core.record.Input;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.text.BadText;
import dev.sash.core.text.TimeParser;
import dev.sash.core.value.Labels;
import dev.sash.core.value.Times;
import dev.sash.flink.spec.Approach;
import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.spec.StateSpec;
import dev.sash.io.connector.InputSpec;
import dev.sash.io.connector.KafkaSpec;
import dev.sash.io.connector.OutputConnector;
import dev.sash.io.connector.file.ConsoleConnector;
import dev.sash.io.connector.kafka.KafkaConnector;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** Reads a whole job, and fills in the defaults that depend on several options. */
final class JobSpecs {
    private final ParsedOptions given;
    private final Approach approach;
    private final ZoneId zone;
    private final QuerySpec query;
    private final List<InputSpec> inputs;

    JobSpecs(ParsedOptions given, Pipeline pipeline) {
        this.given = given;
        for (Option<?> option : Options.declarations()) {
            if (given.has(option) && !option.pipelines.contains(pipeline)) {
                given.refuse(
                        option + " is for --pipeline " + Labels.ofAny(option.pipelines) + ", not " + pipeline.label());
            }
        }
        approach = given.orDefault(APPROACH);
        zone = given.orDefault(JobOptions.ZONE);
        inputs = new InputSpecs(given, zone).read(pipeline);
        query = new QuerySpecs(given, pipeline, zone).read();
    }

    JobSpec read() {
        ClockSpec clock = clock();
        new ApproachLimits(given, approach).check(query, clock.processingTime());
        OutputConnector output = given.orDefault(OUTPUT);
        OutputConnector rejects = given.get(REJECTS)
                .orElse(output instanceof KafkaConnector kafka ? kafka.rejectsTopic() : ConsoleConnector.ERR);
        checkApart(output, rejects);
        if (inputs.stream().noneMatch(InputSpec::isStream)) {
            given.unused("on files", MAX_REJECTS);
        }
        Map<String, String> fixed = new FixedOptions(given, query, inputs).spellings();
        return new JobSpec(
                given.get(JobOptions.NAME).orElseGet(() -> DefaultName.of(query, inputs, output, fixed)),
                approach,
                query,
                clock,
                inputs,
                output,
                rejects,
                kafka(output instanceof KafkaConnector || rejects instanceof KafkaConnector),
                new StateSpec(
                        given.get(JobOptions.STATE_MEMORY).orElse(0L),
                        given.get(JobOptions.STATE_TTL).orElse(0L),
                        given.get(START_EMPTY_UNTIL)
                                .map(text -> time(START_EMPTY_UNTIL, text, "a time"))
                                .orElse(Times.START)),
                given.orDefault(MAX_REJECTS),
                fixed);
    }

    private ClockSpec clock() {
        List<InputSpec> timed =
                inputs.stream().filter(input -> input.input() != Input.RULES).toList();
        if (given.orDefault(JobOptions.TIME)) {
            String why = "under --time processing";
            given.unused(why, MAX_DELAY, GRACE, IDLE_AFTER, QUIET_CLOCK);
            timed.stream()
                    .map(input -> InputOptions.of(input.input()))
                    .forEach(options -> given.unused(why, options.time, options.timeFormat));
            return new ClockSpec(true, 0, 0, true);
        }
        if (timed.stream().noneMatch(InputSpec::isStream)) {
            given.unused("on files, where nothing is late", MAX_DELAY, GRACE, IDLE_AFTER, QUIET_CLOCK);
            return new ClockSpec(false, 0, 0, false);
        }
        return new ClockSpec(
                false,
                given.orDefault(MAX_DELAY),
                approach == Approach.STATE ? given.orDefault(GRACE) : 0,
                given.orDefault(QUIET_CLOCK));
    }

    private void checkApart(OutputConnector output, OutputConnector rejects) {
        if (output.equals(rejects)) {
            given.refuse(OUTPUT + " and " + REJECTS + " are both " + output);
        }
        for (InputSpec input : inputs) {
            if (input.connector().equals(output) || input.connector().equals(rejects)) {
                given.refuse((input.connector().equals(output) ? OUTPUT : REJECTS) + " " + input.connector()
                        + " is also the input --" + input.input().label());
            }
        }
    }

    private KafkaSpec kafka(boolean writes) {
        boolean reads = inputs.stream().anyMatch(input -> input.connector() instanceof KafkaConnector);
        if (!reads) {
            given.unused("with no Kafka input", KAFKA_START, KAFKA_STOP);
        }
        if (!writes) {
            given.unused("with no Kafka output", DELIVERY);
        }
        if (!reads && !writes) {
            given.unused("with no Kafka input or output", KAFKA_SERVERS, KAFKA_CONFIG);
        } else if (!given.has(KAFKA_SERVERS) && !given.has(KAFKA_CONFIG)) {
            given.refuse("A Kafka topic needs " + KAFKA_SERVERS + " HOST:PORT");
        }
        return new KafkaSpec(
                given.get(KAFKA_SERVERS).orElse(null),
                given.get(KAFKA_CONFIG).orElse(null),
                kafkaStart(given.orDefault(KAFKA_START)),
                given.orDefault(KAFKA_STOP),
                given.orDefault(DELIVERY));
    }

    private long kafkaStart(String text) {
        return switch (text) {
            case "earliest" -> KafkaSpec.EARLIEST;
            case "latest" -> KafkaSpec.LATEST;
            default -> time(KAFKA_START, text, "earliest, latest or a time");
        };
    }

    private long time(Option<String> option, String text, String expected) {
        try {
            return new TimeParser(null, zone, null).parse(text);
        } catch (BadText e) {
            given.refuse(option + ": '" + text + "' is not " + expected + " such as 2021-01-29T16:00:00Z");
            return Times.START;
        }
    }
}
