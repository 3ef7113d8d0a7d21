package dev.sash.io.connector.kafka;

import static dev.sash.io.connector.kafka.KafkaClients.answer;

import dev.sash.core.spec.UsageException;
import dev.sash.io.connector.KafkaSpec;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.errors.TransactionalIdNotFoundException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Settles the transactions of the run before a restore: what the checkpoint holds is committed, and nothing else. */
final class Recovery {
    private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);
    static final Set<TransactionState> COMMITTED =
            Set.of(TransactionState.PREPARE_COMMIT, TransactionState.COMPLETE_COMMIT);
    private static final Set<TransactionState> ABORTED = Set.of(
            TransactionState.PREPARE_EPOCH_FENCE, TransactionState.PREPARE_ABORT, TransactionState.COMPLETE_ABORT);

    private final KafkaSpec kafka;
    private final Admin admin;
    private final Collection<WriterState> states;
    private final List<Receipt> receipts;

    Recovery(KafkaSpec kafka, Admin admin, Collection<WriterState> states) {
        this.kafka = kafka;
        this.admin = admin;
        this.states = states;
        this.receipts =
                states.stream().flatMap(state -> state.receipts().stream()).toList();
    }

    /** The way to the brokers, which a job that has moved its output away from Kafka may have stopped naming. */
    static KafkaSpec reachable(Destination destination) {
        KafkaSpec kafka = destination.kafka();
        if (kafka.servers() == null && kafka.configFile() == null) {
            throw new SuppressRestartsException(
                    new UsageException("The snapshot holds a transaction of the former Kafka"
                            + " output. Give --kafka.servers for this one restore, so that it can be committed."));
        }
        return kafka;
    }

    /**
     * Aborts what was written after the checkpoint, which would otherwise hold up consumers until it times out. Flink's
     * sink does so too, but not for a former topic or delivery, nor for an id that the checkpoint lists and that
     * has been used again since.
     */
    void abortLeftovers() {
        ListTransactionsOptions open = new ListTransactionsOptions().filterStates(List.of(TransactionState.ONGOING));
        List<String> leftovers = answer(admin.listTransactions(open).all()).stream()
                .map(TransactionListing::transactionalId)
                .filter(id -> states.stream().anyMatch(state -> state.owns(id)))
                .filter(id -> !awaitsCommit(id))
                .toList();
        if (!leftovers.isEmpty()) {
            answer(admin.fenceProducers(leftovers).all());
        }
    }

    /** The checkpoint's transactions that Kafka aborted. */
    List<Receipt> losses() {
        return receipts.stream().filter(this::isLost).toList();
    }

    private boolean awaitsCommit(String id) {
        return receipts.stream()
                .filter(receipt -> receipt.transactionalId().equals(id))
                .anyMatch(receipt -> describe(id).filter(receipt::isCurrentIn).isPresent());
    }

    /** Ids are used again, so the coordinator often knows only of a later transaction. The topic knows of this one. */
    private boolean isLost(Receipt receipt) {
        TransactionState state = describe(receipt.transactionalId())
                .filter(receipt::isLatestIn)
                .map(TransactionDescription::state)
                .orElse(TransactionState.UNKNOWN);
        if (COMMITTED.contains(state)) {
            return false;
        }
        if (CommitVerifier.isVisible(kafka, receipt, IsolationLevel.READ_UNCOMMITTED)) {
            return !CommitVerifier.isVisible(kafka, receipt, IsolationLevel.READ_COMMITTED);
        }
        if (ABORTED.contains(state)) {
            return true;
        }
        LOG.warn(
                "Cannot confirm that the transaction {}, with {} record(s), was committed: Kafka has forgotten it, and"
                        + " offset {} is no longer in {}. After a clean stop it was.",
                receipt.transactionalId(),
                receipt.records(),
                receipt.offset(),
                receipt.partition());
        return false;
    }

    private Optional<TransactionDescription> describe(String id) {
        try {
            return Optional.of(answer(admin.describeTransactions(List.of(id)).description(id)));
        } catch (TransactionalIdNotFoundException e) {
            return Optional.empty();
        }
    }
}
