package dev.sash.io.format.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.io.format.TextBuffer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvTextTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            =SUM(A1)   | '=SUM(A1)
            +49 30     | '+49 30
            -2+3       | '-2+3
            @me        | '@me
            `  =1`     | `'  =1`
            `\t=1`     | `"'\t=1"`
            a;=1       | "a;=1"
            =A1&"x"    | "'=A1&""x\"""
            -12.5      | -12.5
            a-b        | a-b
            """)
    void usersTextIsNeverAFormula(String text, String cell) {
        TextBuffer out = new TextBuffer();
        CsvText.put(text, out);
        assertThat(out).hasToString(cell);
    }
}
