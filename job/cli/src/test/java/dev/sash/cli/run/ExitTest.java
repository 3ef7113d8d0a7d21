package dev.sash.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ExitTest {
    @Test
    void anUnforeseenFailureIsToldByTheFirstLineOfItsRootCause() {
        Throwable root = new ArithmeticException("overflow\nin detail");
        for (Throwable failure : new Throwable[] {root, new RuntimeException(new RuntimeException("task", root))}) {
            StringWriter err = new StringWriter();

            assertThat(Exit.explain(failure, new PrintWriter(err))).isEqualTo(Exit.FAILED);
            assertThat(err.toString().lines())
                    .containsExactly(
                            "sash: The job failed: java.lang.ArithmeticException: overflow",
                            "sash: For details, run it with --verbose");
        }
    }
}
