package dev.sash.io.connector.socket;

import dev.sash.core.record.Origin;
import dev.sash.core.record.RulesMark;
import dev.sash.core.spec.UsageException;
import dev.sash.core.value.Times;
import dev.sash.io.decode.MessageDecoder;
import dev.sash.io.decode.RulesCheck;
import dev.sash.io.fetch.HandoverWriter;
import dev.sash.io.fetch.Signal;
import dev.sash.io.fetch.SingleSplitFetcher;
import dev.sash.io.fetch.Split;
import dev.sash.io.fetch.UnreadFieldReport;
import dev.sash.io.schema.BadRecord;
import dev.sash.io.schema.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import org.apache.flink.metrics.MetricGroup;
import org.jspecify.annotations.Nullable;

/** Fetches the lines of a socket until the peer closes it. A restore connects anew and reads what comes then. */
final class SocketFetcher extends SingleSplitFetcher {
    private static final int CONNECT_TIMEOUT = 10_000;

    /** A pause of so many milliseconds means that the rules which exist have been sent. */
    private static final long RULES_PAUSE = 500;

    private final Socket socket = new Socket();
    private final HandoverWriter writer = new HandoverWriter(handover, 0, 0, 0);
    private final LineSplitter lines = new LineSplitter(BadRecord.MAX_BYTES + 1, this::decode);
    private final SocketConnector address;
    private final int maxRejects;
    private final MessageDecoder decoder;
    private final @Nullable RulesCheck check;

    private boolean loadingRules;
    private long heardAt;

    SocketFetcher(SocketConnector address, Schema schema, int maxRejects, Signal toReader, MetricGroup metrics) {
        super(schema, toReader);
        this.address = address;
        this.maxRejects = maxRejects;
        decoder = new MessageDecoder(schema);
        check = readsRules() ? new RulesCheck(schema, new UnreadFieldReport(metrics)) : null;

        handover.setDrained(true);
    }

    @Override
    protected void read() throws IOException, InterruptedException {
        if (!resumes()) {
            decoder.requireIds(maxRejects);
            if (check != null) {
                check.begin();
            }
        }
        try (socket) {
            connect();
            loadingRules = readsRules();
            if (loadingRules) {
                writer.mark(new RulesMark(RulesMark.LIVE, false));
            }
            copy();
        }
        lines.finish();
        writer.flush();
        rulesLoaded();
        handover.close();
    }

    /** Whether the saved state has had a record from this input. */
    private boolean resumes() {
        return split() instanceof Split.Records records
                ? records.newest() != Times.START
                : ((Split.Rules) split()).seen().values().stream().anyMatch(position -> position > 0);
    }

    private void connect() {

        try {
            socket.connect(new InetSocketAddress(address.host(), address.port()), CONNECT_TIMEOUT);
            socket.setSoTimeout((int) Signal.TIMEOUT_MILLIS);
            socket.setKeepAlive(true);
        } catch (UnknownHostException e) {
            throw fault("there is no host named " + address.host() + ".", e);
        } catch (IOException e) {
            throw fault("nothing listens there (" + e.getMessage() + "). Start the sender first.", e);
        }
    }

    private void copy() throws InterruptedException {
        byte[] buffer = new byte[64 * 1024];
        heardAt = System.currentTimeMillis();
        try {
            InputStream in = socket.getInputStream();
            for (int length = 0; length >= 0; length = receive(in, buffer)) {
                lines.accept(buffer, length);
                writer.flush();
                handover.awaitRoom();
            }
        } catch (IOException e) {
            throw fault("the connection broke (" + e.getMessage() + ").", e);
        }
    }

    /** Returns 0 after a timeout, and -1 at the end. */
    private int receive(InputStream in, byte[] buffer) throws IOException {
        try {
            int length = in.read(buffer);
            heardAt = System.currentTimeMillis();
            return length;
        } catch (SocketTimeoutException e) {
            long now = System.currentTimeMillis();
            handover.setEnd(writer.position(), now);
            if (now - heardAt >= RULES_PAUSE) {
                rulesLoaded();
            }
            return 0;
        }
    }

    private void decode(byte[] line) {
        long at = writer.position();
        Origin origin = Origin.line(schema.location(), at + 1, line);
        if (check != null) {
            check.add(line, null, MessageDecoder.NO_TIMESTAMP, origin);
        }
        writer.add(decoder.decode(line, null, MessageDecoder.NO_TIMESTAMP, origin, heardAt), at, heardAt);
    }

    private void rulesLoaded() {
        if (loadingRules && check != null) {
            loadingRules = false;
            check.finish();
            writer.mark(new RulesMark(RulesMark.LIVE, true));
        }
    }

    private UsageException fault(String what, IOException cause) {
        return new UsageException(schema + ": " + what, cause);
    }

    @Override
    protected void unblock() throws IOException {
        socket.close();
    }
}
