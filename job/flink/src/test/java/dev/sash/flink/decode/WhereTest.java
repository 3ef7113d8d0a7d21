package dev.sash.flink.decode;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WhereTest extends FilesTestBase {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            fee < 5              | 4.5  | a 1 1
            fee < 5              | 10   | skipped
            fee <= 5             | 5.0  | a 1 1
            fee < 5              | ``   | skipped
            fee >= 5             | ``   | skipped
            fee < 5              | $900 | amount at 2
            fee > 5              | n/a  | amount at 2
            fee < 5 and key = b  | $900 | skipped
            fee != 5             | n/a  | a 1 1
            fee != 5             | ``   | a 1 1
            fee = 5              | n/a  | skipped
            fee < '5'            | $900 | a 1 1
            """)
    void onlyANumberIsLessOrGreaterThanANumber(String where, String fee, String item) throws IOException {
        assertThat(events("e.csv", "key,amount,fee,time\na,1," + fee + ",1\n", "--events.where", where))
                .containsExactly(item);
    }
}
