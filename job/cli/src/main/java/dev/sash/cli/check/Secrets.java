package dev.sash.cli.check;

import dev.sash.cli.cluster.Manifest;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds credentials in a manifest, where everyone who can read it or Flink's web page would see them. */
final class Secrets {
    private static final String NAME = "(?:password|passwd|secret|secret[-.]?key|token|jaas\\.config)";
    private static final Pattern SECRET_NAME = Pattern.compile("(?i).*" + NAME);
    private static final Pattern SECRET_VALUE = Pattern.compile("(?is)(" + NAME + "\\s*=).+|(://[^/@:]+:)[^/@]+@.*");

    private Secrets() {}

    /** Reports each credential, and returns the job's arguments without them, so that no message repeats one. */
    static List<String> check(Manifest manifest, Findings findings) {
        manifest.settings().forEach((key, value) -> {
            if (SECRET_NAME.matcher(key).matches()
                    || SECRET_VALUE.matcher(value).find()) {
                findings.problem("spec.flinkConfiguration: " + key + " holds a credential. Pass it from a Secret.");
            }
        });
        List<String> masked = new ArrayList<>();
        String option = "";
        for (String argument : manifest.arguments()) {
            boolean isOption = argument.startsWith("--");
            if (isOption) {
                option = argument.split("=", 2)[0];
            }
            Matcher secret = SECRET_VALUE.matcher(argument);
            // A condition may well compare a field that is called token.
            boolean holdsSecret = !option.endsWith(".where") && secret.find();
            if (holdsSecret || (isOption && SECRET_NAME.matcher(option).matches())) {
                findings.problem(
                        "spec.job.args[" + masked.size() + "] holds a credential, and arguments show in logs and"
                                + " on Flink's web page. Mount a Secret with the client properties, and name it in --kafka.config.");
            }
            masked.add(holdsSecret ? secret.replaceFirst("$1$2***") : argument);
        }
        return masked;
    }
}
