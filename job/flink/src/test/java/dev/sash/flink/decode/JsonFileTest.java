package dev.sash.flink.decode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.io.format.json.RecordParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFileTest extends FilesTestBase {
    private static final String A = "{'key':'a','amount':1.500,'time':1}";
    private static final String B = "{'time':'2','x':[{'key':'}]\\''}],'amount':'2','key':1001}";

    private List<String> json(String text, String... options) throws IOException {
        return events("e.json", text.replace('\'', '"'), options).stream()
                .map(item -> item.replace('"', '\''))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                A + "\n" + B,
                "\uFEFF" + A + "\r\n\r\n  " + B + " \r\n",
                "[" + A + "," + B + "]",
                "\uFEFF\n[\r\n  " + A + ",\r\n  " + B + ",\r\n]\r\n",
                "[{\n'key': 'a',\n'amount': 15e-1,\n'time': 1\n}]\n[" + B + "]"
            })
    void linesAndArraysGiveTheSameEvents(String text) throws IOException {
        assertThat(json(text)).containsExactly("a 1.5 1", "1001 2 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'key':'x','amount':1", "{'key':'x", "{'key':x}", "null", "[1]", "{'amount':NaN}"})
    void aBadRecordLeavesItsNeighbours(String bad) throws IOException {
        assertThat(json(A + "\n" + bad + "\n" + B)).containsExactly("malformed at 2", "a 1.5 1", "1001 2 2");
        assertThat(json("[" + A + ",\n" + bad + ",\n" + B + "]"))
                .containsExactly("malformed at 2", "a 1.5 1", "1001 2 2");
    }

    @Test
    void nothingIsDroppedInSilence() throws IOException {
        assertThat(json("[" + A + ",\n")).containsExactly("malformed at 2", "a 1.5 1");
        assertThat(json("[" + A + ",\n{'key'")).containsExactly("malformed at 2", "a 1.5 1");
        assertThat(json(A + B)).containsExactly("malformed at 1");
        assertThat(json("{'key':'a','amount':1,'amount':2,'time':1}")).containsExactly("malformed at 1");
        assertThat(json("{'key':'\\ud800','amount':1,'time':1}")).containsExactly("malformed at 1");
    }

    /** The parser is used again, and expects the names of the record before. */
    @Test
    void noRecordDependsOnTheOneBefore() throws IOException {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        List<String> rejects = new ArrayList<>();
        List<String> events = new ArrayList<>();
        for (int line = 1; line <= 3000; line++) {
            String tree = "{'k':['" + "x".repeat(random.nextInt(9) == 0 ? random.nextInt(9000) : 1) + "']}";
            List<String> members =
                    new ArrayList<>(List.of("'key':'k" + line + "'", "'time' : " + line, "'tree':" + tree));
            members.add(random.nextBoolean() ? "'amount':1" : "'\\u0061mount':1");
            members.addAll(
                    List.of("'keys':0", "'ke':{'key':0}", "'n" + line + "':0").subList(0, random.nextInt(4)));
            Collections.rotate(members, random.nextInt(4) == 0 ? random.nextInt(9) : 0);
            String record = "{" + String.join(",", members) + "}";
            if (random.nextInt(20) == 0) {
                record = random.nextBoolean()
                        ? record + "{}"
                        : record.substring(0, 1 + random.nextInt(record.length() - 1));
                rejects.add("malformed at " + line);
            } else {
                events.add("k" + line + " 1 " + line + " {'tree':" + tree + "}");
            }
            text.append(record).append(random.nextBoolean() ? " \n" : "\n");
        }
        rejects.addAll(events);
        assertThat(json(text.toString(), "--events.keep", "tree")).isEqualTo(rejects);
    }

    @Test
    void limitsOfDepthAndSize() throws IOException {
        List<String> records = List.of(
                nested(RecordParser.MAX_DEPTH),
                nested(RecordParser.MAX_DEPTH + 1),
                nested(2_000_000),
                "{'key':'a','time':1,'amount':1e999999999}",
                B);
        for (String text : List.of(String.join("\n", records), "[" + String.join(",\n", records) + "]")) {
            assertThat(json(text))
                    .containsExactly("malformed at 2", "oversized at 3", "amount at 4", "a 1 1", "1001 2 2");
        }
    }

    private static String nested(int depth) {
        return "{'key':'a','amount':1,'time':1,'x':" + "[".repeat(depth - 1) + "]".repeat(depth - 1) + "}";
    }

    @Test
    void dotsReachInUnlessAFieldHasThatName() throws IOException {
        String text = """
                {'a':{'b':{'c':'deep'}},'amount':1,'time':1}
                {'a':{'b':{'c':'deep'}},'a.b.c':'flat','amount':1,'time':2}
                {'a':{'b.c':'half','b':{'c':'deep'}},'amount':1,'time':3}
                {'a':null,'amount':1,'time':4}
                {'a':{'b':{'c':[]}},'amount':1,'time':5}
                """;
        assertThat(json(text, "--events.key", "a.b.c"))
                .containsExactly("key at 4", "key at 5", "deep 1 1", "flat 1 2", "half 1 3");
    }

    @Test
    void keepsFieldsAsTheyCame() throws IOException {
        String text = "\n  {'key':'a', 'amount':1.50, 'time':1, 'card': {'id': 7, 'tags': ['x y']}, 'ok':true}";
        assertThat(json(text, "--events.keep", "card,card.tags,amount,ok,none", "--events.id", "card.id"))
                .containsExactly("a 1.5 1 {'card':{'id':7,'tags':['x y']},'card.tags':['x y'],'amount':1.50,'ok':true,"
                        + "'none':null} 7");
        assertThat(json(text, "--events.keep", "all"))
                .containsExactly("a 1.5 1 {'key':'a','amount':1.50,'time':1,'card':{'id':7,'tags':['x y']},'ok':true}");
    }

    @Test
    void aChangeDataEnvelope() throws IOException {
        String text = """
                {'op':'c','before':null,'after':{'id':1,'amount':10},'ts_ms':1611936010000}
                {'op':'u','before':{'id':1,'amount':10},'after':{'id':1,'amount':12},'ts_ms':1611936011000}
                {'op':'d','before':{'id':1,'amount':12},'after':null,'ts_ms':1611936012000}
                {'op':'c','before':null,'after':{'id':2,'amount':'A+g='},'ts_ms':1611936013000}
                """;
        String[] options = {
            "--events.where",
            "op = c",
            "--events.key",
            "after.id",
            "--events.amount",
            "after.amount",
            "--events.time",
            "ts_ms"
        };
        assertThat(json(text, options)).containsExactly("skipped", "skipped", "amount at 4", "1 10 1611936010000");
    }

    @Test
    void whereComparesNumbersAsDecimalsAndRejectsOneInDoubt() throws IOException {
        String text = """
                {'key':'a','amount':1,'time':1,'n':100.0}
                {'key':'a','amount':1,'time':2,'n':'9'}
                {'key':'a','amount':1,'time':3,'n':1e999999999}
                {'key':'a','amount':1,'time':4,'n':'1,500'}
                {'key':'b','amount':1,'time':5,'n':'1,500'}
                {'key':'a','amount':1,'time':6}
                """;
        assertThat(json(text, "--events.where", "n >= 20 and key != b"))
                .containsExactly("skipped", "amount at 4", "skipped", "skipped", "a 1 1", "a 1 3");
    }
}
