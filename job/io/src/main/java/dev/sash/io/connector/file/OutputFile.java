package dev.sash.io.connector.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/**
 * An output file, and the partial file beside it that gathers lines until they replace it.
 *
 * @param target with links followed, so that replacing it keeps them
 * @param isDevice whether it is something like /dev/null or a named pipe, which can only be written as it is
 */
public record OutputFile(Path target, boolean isDevice) {
    public static OutputFile at(FileConnector location) throws IOException {
        Path path = Path.of(location.path()).toAbsolutePath();
        // A descriptor may lead to a file that the shell has opened, which must not be replaced.
        boolean isDescriptor = path.normalize().toString().matches("/dev/std(out|err)|/(dev|proc/\\w+)/fd/\\d+");
        if (Files.isRegularFile(path) && !isDescriptor) {
            return new OutputFile(path.toRealPath(), false);
        }
        if (Files.exists(path)) {
            return new OutputFile(path, true);
        }
        Path named = Files.isSymbolicLink(path) ? path.resolveSibling(Files.readSymbolicLink(path)) : path;
        return new OutputFile(folderOf(named).toRealPath().resolve(named.getFileName()), false);
    }

    public Path partial() {
        return target.resolveSibling(target.getFileName() + ".partial");
    }

    public boolean isWritable() {
        return (isDevice || Files.isWritable(folderOf(target))) && (!Files.exists(target) || Files.isWritable(target));
    }

    /** Replaces the target by the partial file, if there is one, in one step. */
    public void publish() throws IOException {
        if (!isDevice && Files.exists(partial())) {
            Files.move(partial(), target, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNull(file.getParent());
    }
}
