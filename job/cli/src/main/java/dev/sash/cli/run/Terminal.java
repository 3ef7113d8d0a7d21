package dev.sash.cli.run;

import dev.sash.flink.spec.JobSpec;
import dev.sash.io.connector.file.ConsoleConnector;
import dev.sash.io.connector.file.ExcerptConnector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** What standard output and standard error lead to. */
final class Terminal {
    private static final int FILE_TYPE = 0xF000;
    private static final int PIPE = 0x1000;
    private static final int SOCKET = 0xC000;

    private Terminal() {}

    /** Java cannot tell, so the launcher does. */
    static boolean isTerminal(ConsoleConnector console) {
        return Boolean.getBoolean(console == ConsoleConnector.OUT ? "sash.terminal.out" : "sash.terminal.err");
    }

    /** The job, with an excerpt in place of rejects that could flood a terminal. */
    static JobSpec withoutFlood(JobSpec spec) {
        if (spec.rejects() != ConsoleConnector.ERR || !isTerminal(ConsoleConnector.ERR)) {
            return spec;
        }
        Path file = Path.of(System.getProperty("java.io.tmpdir"), "sash-rejects-" + UUID.randomUUID() + ".jsonl");
        return spec.withRejects(new ExcerptConnector(file.toString()));
    }

    static boolean isPipe(ConsoleConnector console) {
        try {
            Path device = Path.of(console == ConsoleConnector.OUT ? "/dev/stdout" : "/dev/stderr");
            int type = (int) Files.getAttribute(device, "unix:mode") & FILE_TYPE;
            return type == PIPE || type == SOCKET;
        } catch (IOException | UnsupportedOperationException e) {
            return false;
        }
    }
}
