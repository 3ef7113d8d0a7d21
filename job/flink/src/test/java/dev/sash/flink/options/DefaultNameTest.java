package dev.sash.flink.options;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A job's consumer group and transactional ids derive from its name, so the names that 0.1.0 gave may not change. */
class DefaultNameTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            72eb36d2 | rolling --window 1min --events e.csv
            970729a9 | rolling --events kafka:e --rules kafka:r --output kafka:o --events.id ref --events.keep a,b --events.where fee>=1.50
            539b35e8 | rolling --window 1h --events socket://localhost:9 --time processing --aggregates count --emit arrival
            113f6ca7 | sliding --window 1h --slide 1min --events kafka:e --events.key a,b --aggregates min,avg --output o.csv
            8e2c86d4 | sliding --window 2d --slide 1d --events kafka:e --zone Europe/Berlin --offset 23h --approach sql
            6fab1dc2 | sliding --window 1d --slide 6h --events kafka:e --zone Asia/Kolkata --emit change
            e3a217b5 | interval-join --lower -1min --upper 15min --join-mode anti --left kafka:l --right kafka:r --left.where op='c'
            796b5982 | window-join --window 1d --left kafka:l --right kafka:r --right.key @key --right.time @timestamp
            f5973b8c | ttl-join --left.ttl never --right.ttl 1h --join-mode left --left kafka:l --right r.csv --left.keep all
            """)
    void staysAsReleased(String digest, String job) {
        String[] arguments = ("--kafka.servers localhost:9092 --pipeline " + job).split(" ");
        assertThat(Options.parse(arguments).name()).isEqualTo("sash-" + arguments[3] + "-" + digest);
    }
}
