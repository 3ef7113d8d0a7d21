package dev.sash.flink.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.core.record.Event;
import dev.sash.core.record.Item;
import dev.sash.core.record.Rule;
import dev.sash.core.spec.UsageException;
import dev.sash.core.value.Amount;
import dev.sash.core.value.Times;
import dev.sash.io.connector.file.FileItems;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileItemsTest extends FilesTestBase {
    /** So little that 30,000 events make more runs than one merge takes. */
    private static final long MEMORY = 24_000;

    @ParameterizedTest
    @ValueSource(ints = {1, 20, 100_000})
    void ordersByTimeThenPosition(int disorder) throws IOException {
        Random random = new Random(disorder);
        List<Event> events = new ArrayList<>();
        StringBuilder text = new StringBuilder("key,amount,time\n");
        for (int i = 0; i < 30_000; i++) {
            int time = (i + random.nextInt(disorder)) / 5;
            events.add(new Event("k", time, new Amount(i, 0)));
            text.append("k,").append(i).append(',').append(time).append('\n');
        }
        events.sort(Comparator.comparingLong(Event::time));
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        try (FileItems items = open(file("e.csv", text.toString()), temporary)) {
            List<Item> all =
                    Stream.generate(items::next).takeWhile(Objects::nonNull).toList();
            assertThat(all).isEqualTo(events);
            assertThat(items.bytesRead()).isEqualTo(items.bytesTotal()).isEqualTo(text.length());
        }
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void ordersTheFirstAndLastTimesThereAre() throws IOException {
        String text = "key,amount,time\nc,1,9999-12-31T23:59:59.999Z\nb,1,0\na,1,0000-01-01T00:00:00Z\n";
        assertThat(events("e.csv", text)).containsExactly("a 1 " + Times.EARLIEST, "b 1 0", "c 1 " + Times.LATEST);
    }

    @Test
    void aCancelledSortLeavesNoFiles() throws IOException {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        try (FileItems items = open(file("e.csv", "key,amount,time\na,1,1\n"), temporary)) {
            items.cancel();
            assertThatThrownBy(items::next).isInstanceOf(CancellationException.class);
        }
        assertThat(temporary).isEmptyDirectory();
    }

    private static FileItems open(Path path, Path temporary) {
        Decoded input = Decoded.input("events", path);
        return new FileItems(input.schema(), () -> 0, temporary, MEMORY);
    }

    @Test
    void readsAFolderOfMixedFiles() throws IOException {
        file("in/day=2/b.JSONL", "{\"key\":\"b\",\"amount\":2,\"time\":2}");
        file("in/_SUCCESS", "done");
        file("in/empty.csv", "");
        gzip("in/a.csv.gz", "time;key;amount\n3;c;3\n2;a;1\n");
        assertThat(Decoded.input("events", folder.resolve("in")).described())
                .containsExactly("a 1 2", "b 2 2", "c 3 3");
    }

    @Test
    void aCutOffArchiveIsUnreadable() throws IOException {
        Path path = gzip("e.csv.gz", "key,amount,time\n" + "a,1,1\n".repeat(1000));
        byte[] bytes = Files.readAllBytes(path);
        Files.write(path, Arrays.copyOf(bytes, bytes.length - 12));
        assertThatThrownBy(() -> Decoded.input("events", path).items())
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("cut off");
    }

    private Path gzip(String name, String text) throws IOException {
        Path path = file(name, "");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(path))) {
            out.write(text.getBytes(UTF_8));
        }
        return path;
    }

    @Test
    void rulesAndProcessingTimeKeepTheInputsOrder() throws IOException {
        Path path = file("r.csv", "key,window,time\na,1h,9\nb,soon,5\na,,1\nc,1s\nd\n");
        Decoded rules = Decoded.input("rules", path);
        assertThat(rules.described()).containsExactly("a 1h 9", "window at 3", "a ended 1", "c 1s", "window at 6");
        assertThat(((Rule) rules.items().get(2)).origin().position()).isEqualTo(path + " line 4");
        assertThat(events("e.csv", "key,amount\nb,1\na,2\n", "--time", "processing"))
                .containsExactly("b 1 " + Decoded.NOW, "a 2 " + Decoded.NOW);
    }

    @Test
    void theFingerprintFollowsTheItemsAndNotThePath() throws IOException {
        String text = "key,amount,time\na,1,1\n";
        long first = fingerprint(file("a.csv", text));
        assertThat(fingerprint(file("b.csv", text))).isEqualTo(first);
        assertThat(fingerprint(file("a.csv", text), "--events.where", "key = b"))
                .isNotEqualTo(first);
        assertThat(fingerprint(file("a.csv", text.replace("a,1", "a,2")))).isNotEqualTo(first);
    }

    private static long fingerprint(Path path, String... options) {
        Decoded input = Decoded.input("events", path, options);
        try (FileItems items = new FileItems(input.schema(), () -> 0)) {
            return items.fingerprint();
        }
    }
}
