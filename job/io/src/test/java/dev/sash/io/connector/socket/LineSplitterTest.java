package dev.sash.io.connector.socket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LineSplitterTest {
    @Test
    void linesAreTheSameWhereverTheBytesAreCut() {
        String text = "one\n\nfar too long\nlast";
        for (int cut = 0; cut <= text.length(); cut++) {
            List<String> lines = new ArrayList<>();
            LineSplitter splitter = new LineSplitter(5, line -> lines.add(new String(line, UTF_8)));
            splitter.accept(text.getBytes(UTF_8), cut);
            splitter.accept(text.substring(cut).getBytes(UTF_8), text.length() - cut);
            splitter.finish();
            assertThat(lines).containsExactly("one", "", "far t", "last");
        }
    }
}
