package dev.sash.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A record travels one way through the packages. */
class LayersTest {
    private static final JavaClasses SASH = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.sash");

    @Test
    void noPackagesImportEachOther() {
        slices().matching("dev.sash.(**)").should().beFreeOfCycles().check(SASH);
    }

    @Test
    void theCoreIsPlainJava() {
        classes()
                .that()
                .resideInAPackage("dev.sash.core..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.sash.core..", "java..", "org.jspecify..", "org.antlr..")
                .check(SASH);
    }

    @Test
    void onlyConditionsAreReadWithAntlr() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.sash.core.expr..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.antlr..", "dev.sash.core.expr.grammar..")
                .check(SASH);
    }

    @Test
    void theApiHasNoConnectorFormatOrOption() {
        classes()
                .that()
                .resideInAnyPackage("dev.sash.api..", "dev.sash.stored..")
                .should()
                .onlyDependOnClassesThat(resideInAnyPackage(
                                "dev.sash.api..",
                                "dev.sash.stored..",
                                "dev.sash.core..",
                                "org.apache.flink..",
                                "org.slf4j..",
                                "java..",
                                "org.jspecify..")
                        .and(resideOutsideOfPackages("org.apache.flink.connector..", "org.apache.flink.table..")))
                .check(SASH);
    }

    @Test
    void onlyTheCommandKnowsKubernetes() {
        for (String module : List.of("dev.sash.io..", "dev.sash.flink..")) {
            forbid(module, "io.fabric8..", "org.apache.flink.kubernetes..");
        }
    }

    @Test
    void readingAndWritingKnowNoOptionAndNoComputation() {
        forbid(
                "dev.sash.io..",
                "dev.sash.flink..",
                "picocli..",
                "dev.sash.api.clock..",
                "dev.sash.core.state..",
                "dev.sash.core.window..",
                "dev.sash.core.join..");
    }

    @Test
    void decodingKnowsNoConnectorAndNoFlink() {
        for (String decoding : List.of("schema", "format", "decode")) {
            forbid(
                    "dev.sash.io." + decoding + "..",
                    "dev.sash.io.connector..",
                    "dev.sash.io.fetch..",
                    "dev.sash.io.source..",
                    "org.apache.flink..");
        }
    }

    @Test
    void neitherTheSourceNorAnotherConnectorKnowsAConnector() {
        slices().matching("dev.sash.io.connector.(*)")
                .should()
                .notDependOnEachOther()
                .check(SASH);
        for (String general : List.of("dev.sash.io.source", "dev.sash.io.fetch")) {
            forbid(general, "dev.sash.io.connector.*", "dev.sash.io.format.*");
        }
    }

    @Test
    void eachLibraryStaysInItsPackage() {
        confine("org.apache.kafka.clients..", "dev.sash.io.connector.kafka");
        confine("com.fasterxml.jackson.core..", "dev.sash.io.format.json");
        confine("de.siegmar.fastcsv..", "dev.sash.io.format.csv");
    }

    @Test
    void computingKnowsNoFormatAndNoConnector() {
        forbid("dev.sash.flink.approach..", "dev.sash.io..", "org.apache.kafka..");
    }

    @Test
    void theStockApproachesAreFlinksOwnOperators() {
        for (String stock : new String[] {"stock", "sql", "datastream"}) {
            forbid(
                    "dev.sash.flink.approach." + stock,
                    "dev.sash.api.operator..",
                    "dev.sash.core.state..",
                    "dev.sash.core.window..",
                    "dev.sash.core.join..");
        }
    }

    @Test
    void onlyTheSqlApproachLoadsTheTableApi() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.sash.flink.approach.sql..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.flink.table..")
                .check(SASH);
    }

    private static void confine(String library, String user) {
        noClasses()
                .that()
                .resideOutsideOfPackages(user, "dev.sash.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(SASH);
    }

    private static void forbid(String from, String... to) {
        noClasses()
                .that()
                .resideInAPackage(from)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(to)
                .check(SASH);
    }
}
