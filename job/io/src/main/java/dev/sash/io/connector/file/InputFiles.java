package dev.sash.io.connector.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.core.spec.UsageException;
import dev.sash.core.value.Labels;
import dev.sash.io.format.Format;
import dev.sash.io.format.Formats;
import dev.sash.io.schema.Framing;
import dev.sash.io.schema.Schema;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** The files of an input: one, or all that are below a folder, in the order of their paths. */
final class InputFiles {
    private static final List<String> BINARY_ENDINGS = List.of(
            ".xlsx", ".xls", ".ods", ".parquet", ".avro", ".orc", ".zip", ".zst", ".bz2", ".xz", ".tar", ".tgz");

    private final Schema schema;
    private final List<Path> paths = new ArrayList<>();
    private long bytes;

    InputFiles(Schema schema) {
        this.schema = schema;
        try {
            add(Path.of(schema.location()));
        } catch (InvalidPathException e) {
            throw new UsageException(schema + " is not a path: " + e.getReason(), e);
        }
        if (paths.isEmpty()) {
            throw new UsageException(schema + " is a folder with no files");
        }
    }

    List<Path> paths() {
        return paths;
    }

    /** Their size on disk. */
    long bytes() {
        return bytes;
    }

    /** Two checksums of a text and then of all content. Never 0. */
    long fingerprint(String salt) {
        CRC32 first = new CRC32();
        CRC32C second = new CRC32C();
        for (Path path : paths) {
            first.update(salt.getBytes(UTF_8));
            second.update(salt.getBytes(UTF_8));
            try (InputStream in =
                    new CheckedInputStream(new CheckedInputStream(Files.newInputStream(path), first), second)) {
                in.transferTo(OutputStream.nullOutputStream());
            } catch (IOException e) {
                throw unreadable(path, e);
            }
        }
        long both = first.getValue() << Integer.SIZE | second.getValue();
        return both == 0 ? 1 : both;
    }

    Format format(Path path) {
        String given = schema.format().name();
        return given != null
                ? Formats.named(given)
                : Formats.byExtension(plainName(path)).orElse(Formats.named(Framing.FILE.defaultFormat()));
    }

    static boolean isGzipped(Path path) {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    UsageException unreadable(Path path, IOException fault) {
        String why = String.valueOf(fault.getMessage());
        if (fault instanceof NoSuchFileException) {
            why = "no such file or folder";
        } else if (fault instanceof AccessDeniedException) {
            why = "permission denied";
        } else if (fault instanceof EOFException) {
            why = "the compressed data is cut off";
        }
        return new UsageException("cannot read " + option() + " " + path + ": " + why, fault);
    }

    private void add(Path path) {
        try {
            if (Files.isDirectory(path)) {
                try (Stream<Path> entries = Files.list(path)) {
                    entries.filter(entry -> !isHidden(entry)).sorted().forEachOrdered(this::add);
                }
                return;
            }
            bytes += Files.size(path);
        } catch (IOException e) {
            throw unreadable(path, e);
        }
        if (!Files.isRegularFile(path)) {
            throw new UsageException(option() + " " + path + " is a pipe or a device: save it to a file, or send it"
                    + " through a socket");
        }
        if (schema.format().name() == null
                && Formats.byExtension(plainName(path)).isEmpty()
                && BINARY_ENDINGS.stream().anyMatch(plainName(path)::endsWith)) {
            String known = Labels.anyOf(Formats.names().stream()
                    .map(name -> name.toUpperCase(Locale.ROOT))
                    .toList());
            throw new UsageException(option() + " " + path + " is not " + known + ": save it as one (.gz is read too)");
        }
        paths.add(path);
    }

    /** Markers such as _SUCCESS, the lock files of spreadsheets, and the inner folders of a mounted ConfigMap. */
    private static boolean isHidden(Path entry) {
        String name = String.valueOf(entry.getFileName());
        return name.startsWith(".") || name.startsWith("_") || name.startsWith("~$");
    }

    private static String plainName(Path path) {
        return path.toString().toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    }

    private String option() {
        return "--" + schema.input().label();
    }
}
