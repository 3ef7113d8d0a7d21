package dev.sash.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.concurrent.Callable;
import org.apache.flink.util.FatalExitExceptionHandler;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives a run that cannot go on its message and the status 1. A full heap may kill any thread. For one of its own, Flink
 * exits in silence with the status 239; for one of Kafka's, the job hangs. With no heap left, the way out may allocate
 * nothing, so it halts the process as a kill would.
 */
final class CrashGuard implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(CrashGuard.class);
    private static final int RESERVE_BYTES = 1 << 20;
    private static final long RECENT_MILLIS = 30_000;

    private final byte[] outOfMemory = line(Exit.OUT_OF_MEMORY);
    private final FileOutputStream err = new FileOutputStream(FileDescriptor.err);
    private final Runtime runtime = Runtime.getRuntime();
    private final Thread heapWatch = new Thread(this::watchHeap, "sash-heap-watch");
    private final Thread exitHook = new Thread(this::explainFatalExit, "sash-exit-hook");
    private volatile long heapFullAt;

    CrashGuard() {
        heapWatch.setDaemon(true);
        heapWatch.start();
        runtime.addShutdownHook(exitHook);
        Thread.setDefaultUncaughtExceptionHandler(this::threadDied);
    }

    int around(Callable<Integer> run) throws Exception {
        try {
            return run.call();
        } catch (OutOfMemoryError e) {
            halt(outOfMemory);
            throw e;
        }
    }

    /** Java clears every soft reference before it runs out of memory. If the reserve cannot be had again, it has. */
    private void watchHeap() {
        ReferenceQueue<byte[]> cleared = new ReferenceQueue<>();
        try {
            while (true) {
                Reference<byte[]> reserve = new SoftReference<>(new byte[RESERVE_BYTES], cleared);
                while (cleared.remove(1_000) == null) {
                    reserve.get(); // Java also clears one that has not been used for a while.
                }
                heapFullAt = System.currentTimeMillis();
            }
        } catch (OutOfMemoryError e) {
            halt(outOfMemory);
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private void threadDied(Thread thread, Throwable cause) {
        if (cause instanceof OutOfMemoryError) {
            halt(outOfMemory);
        }
        LOG.warn("The thread {} has died", thread.getName(), cause);
    }

    /** Signals end the process through this hook too, and keep their status. */
    private void explainFatalExit() {
        try {
            Thread.getAllStackTraces().forEach((thread, frames) -> {
                if (Arrays.stream(frames)
                        .anyMatch(frame -> frame.getClassName().equals(FatalExitExceptionHandler.class.getName()))) {
                    halt(
                            System.currentTimeMillis() - heapFullAt < RECENT_MILLIS
                                    ? outOfMemory
                                    : line("Flink's thread " + thread.getName()
                                            + " has crashed. For details, run it with --verbose"));
                }
            });
        } catch (OutOfMemoryError e) {
            halt(outOfMemory);
        }
    }

    private synchronized void halt(byte[] message) {
        try {
            err.write(message);
        } catch (IOException unwritable) {
            // The status still tells.
        } finally {
            runtime.halt(Exit.FAILED);
        }
    }

    private static byte[] line(String words) {
        return ("sash: " + words + "\n").getBytes(UTF_8);
    }

    @Override
    public void close() {
        Thread.setDefaultUncaughtExceptionHandler(null);
        heapWatch.interrupt();
        runtime.removeShutdownHook(exitHook);
    }
}
