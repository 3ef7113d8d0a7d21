package dev.sash.io.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.record.Event;
import dev.sash.core.record.Input;
import dev.sash.core.record.Origin;
import dev.sash.core.record.Reason;
import dev.sash.core.record.Reject;
import dev.sash.core.value.Amount;
import dev.sash.io.connector.file.FileItems;
import dev.sash.io.decode.MessageDecoder;
import dev.sash.io.schema.FieldSpec;
import dev.sash.io.schema.FormatSpec;
import dev.sash.io.schema.Framing;
import dev.sash.io.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@link PairsFormat} is one class, and one line in the tests' list of services. */
class NewFormatTest {
    private static final String RECORD = "key=a amount=2 time=1970-01-01T00:00:01Z";

    private static Schema schema(String location, Framing framing, String format) {
        FormatSpec spec =
                new FormatSpec(format, List.of(), null, null, "UTF-8", null, ZoneOffset.UTC, 0, List.of(), null, null);
        return new Schema(Input.EVENTS, location, framing, spec, FieldSpec.DEFAULTS, true, false, false, 1);
    }

    @Test
    void aFileIsReadByItsExtensionAndABadLineIsAReject(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("events.pairs"), RECORD + "\nbad\n");
        try (FileItems items = new FileItems(schema(file.toString(), Framing.FILE, null), () -> 0)) {
            assertThat(items.next())
                    .isEqualTo(new Reject("events", Reason.MALFORMED, "bad has no =", file + " line 2", "bad"));
            assertThat(items.next()).isEqualTo(new Event("a", 1000, new Amount(2, 0)));
            assertThat(items.next()).isNull();
        }
    }

    @Test
    void aMessageIsReadByTheFormatsName() {
        byte[] value = RECORD.getBytes(UTF_8);
        Origin origin = Origin.kafka("events", 0, 0, value);
        MessageDecoder decoder = new MessageDecoder(schema("kafka:events", Framing.MESSAGES, "pairs"));
        assertThat(decoder.decode(value, null, 0, origin, 0))
                .isEqualTo(new Event("a", 1000, new Amount(2, 0), null, null, origin));
    }
}
