package dev.sash.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.FormatVersion;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatVersionTest {
    @ParameterizedTest
    @ValueSource(longs = {0, 1, 127, 128, 130, 1 << 14, -1, Long.MIN_VALUE})
    void aValueIsOfVersionOneUnlessItHasATag(long first) {
        ByteWriter out = new ByteWriter();
        out.writeCount(first);
        out.writeCount(0);

        ByteReader untagged = FormatVersion.open(out.toArray());
        ByteReader tagged = FormatVersion.open(FormatVersion.tagged(out));

        assertThat(untagged.version()).isOne();
        assertThat(tagged.version()).isEqualTo(FormatVersion.CURRENT);
        assertThat(untagged.readCount()).isEqualTo(tagged.readCount()).isEqualTo(first);
    }
}
