package dev.sash.cli.check;

import dev.sash.cli.cluster.Manifest;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the ways in which a manifest sends its job back to {@code spec.job.initialSavepointPath}. */
final class InitialSavepoint {
    private static final String PATH = "spec.job.initialSavepointPath";
    private static final String NONCE = "spec.job.savepointRedeployNonce";

    /** Example paths, and the word that the operator puts in the status after a last-state upgrade. */
    private static final Pattern PLACEHOLDER =
            Pattern.compile(".*(savepoint-0+-0+|\\.\\.\\.)/?|KUBERNETES_OPERATOR_LAST_STATE");

    private InitialSavepoint() {}

    static void check(Manifest manifest, Findings findings) {
        String path = manifest.savepoint();
        boolean hasNonce = !manifest.redeployNonce().isEmpty();
        if (PLACEHOLDER.matcher(path).matches()) {
            findings.problem(PATH + " is a placeholder, not a snapshot: " + path + ".");
        } else if (!path.isBlank()) {
            findings.note("The job goes back to " + path + " each time that it is created"
                    + (hasNonce ? ", or that this manifest follows one with another " + NONCE + " or none" : "")
                    + ". 'sash restore' goes back once, with nothing in the manifest.");
        } else if (hasNonce) {
            findings.problem(NONCE + " needs " + PATH + ".");
        }
    }

    /** The operator ignores a nonce that is removed, and redeploys at any other change of it. */
    static Optional<String> redeployment(Manifest applied, Manifest next) {
        String before = applied.redeployNonce();
        String after = next.redeployNonce();
        if (after.isEmpty() || after.equals(before)) {
            return Optional.empty();
        }
        return Optional.of(
                NONCE + " goes from " + (before.isEmpty() ? "unset" : before) + " to " + after
                        + ", so the operator drops the current state and restores " + next.savepoint()
                        + ". The rows since then are written again. Remove the nonce, and use 'sash restore' if you mean that.");
    }
}
