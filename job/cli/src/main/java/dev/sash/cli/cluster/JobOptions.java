package dev.sash.cli.cluster;

import dev.sash.core.text.BadText;
import dev.sash.core.text.Durations;
import java.time.Duration;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** What every command about one deployed job takes. */
final class JobOptions {
    @Parameters(index = "0", paramLabel = "NAME", description = "The FlinkDeployment, or the Helm release.")
    String name = "";

    @Mixin
    ClusterOptions cluster = new ClusterOptions();

    @Option(
            names = "--timeout",
            paramLabel = "DURATION",
            converter = AsDuration.class,
            description = "How long to wait. Default: 15min.")
    Duration timeout = Duration.ofMinutes(15);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    static final class AsDuration implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            try {
                return Duration.ofMillis(Durations.parse(text));
            } catch (BadText e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }
}
