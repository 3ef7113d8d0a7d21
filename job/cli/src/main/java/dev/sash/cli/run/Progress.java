package dev.sash.cli.run;

import dev.sash.flink.local.JobMetrics;
import dev.sash.flink.spec.JobSpec;
import dev.sash.io.connector.file.ConsoleConnector;
import java.io.PrintWriter;
import java.util.Set;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Keeps the user informed while a job runs: a status line on a terminal, and a word when the clock is held up. */
final class Progress implements AutoCloseable {
    private static final int WIDTH = 79;
    private static final long MEGABYTE = 1 << 20;
    private static final int UPDATES_BEFORE_DRAWING = 5;
    private static final int UPDATES_BEFORE_WARNING = 10;

    private final JobMetrics metrics;
    private final PrintWriter err;
    private final boolean draws;
    private final boolean live;
    private final boolean waitsWhenQuiet;
    private @Nullable ProgressBar bar;
    private long updates;
    private Set<String> waitedFor = Set.of();
    private long waitedSince;

    Progress(JobSpec spec, JobMetrics metrics, PrintWriter err) {
        this.metrics = metrics;
        this.err = err;
        live = spec.io().isLive();
        waitsWhenQuiet = !spec.clock().runsWhenQuiet();
        // Rows that scroll past show the progress themselves.
        draws = Terminal.isTerminal(ConsoleConnector.ERR)
                && !(spec.output() == ConsoleConnector.OUT && Terminal.isTerminal(ConsoleConnector.OUT));
    }

    void update() {
        updates++;
        warnOfWaiting();
        if (!draws || updates < UPDATES_BEFORE_DRAWING) {
            return;
        }
        long rejects = metrics.total("rejects");
        String counts = Summary.count(metrics.total("recordsIn"), "record") + ", "
                + Summary.count(metrics.total("rowsOut"), "row")
                + (rejects > 0 ? ", " + Summary.count(rejects, "reject") : "");
        long total = metrics.total("bytesTotal");
        long read = metrics.total("bytesRead");
        // Files are read and put in order first. How much computing follows is not known.
        if (live || read >= total) {
            closeBar();
            draw(counts);
            return;
        }
        if (bar == null) {
            bar = new ProgressBarBuilder()
                    .setTaskName("Reading")
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUnit("MB", MEGABYTE)
                    .setInitialMax(total)
                    .hideEta()
                    .continuousUpdate()
                    .setUpdateIntervalMillis(200)
                    .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                    .build();
        }
        bar.maxHint(total).stepTo(read);
    }

    private void warnOfWaiting() {
        Set<String> now = metrics.totalsBy("waitedFor", "input").keySet();
        if (!now.equals(waitedFor)) {
            waitedFor = now;
            waitedSince = updates;
        } else if (updates - waitedSince == UPDATES_BEFORE_WARNING) {
            now.stream()
                    .filter(input -> live && waitsWhenQuiet && !input.equals("rules"))
                    .forEach(input -> err.println("sash: --" + input + " is silent, and the clock waits for it."
                            + " --quiet-clock wall lets time run on"));
        }
    }

    /** Leaves the cursor at the line's start, so that a reject or a warning overwrites the status. */
    private void draw(String status) {
        err.print(status + "\033[K\r");
        err.flush();
    }

    private void closeBar() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }

    @Override
    public void close() {
        closeBar();
        if (draws) {
            draw("");
        }
    }
}
