package dev.sash.cli.run;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import org.apache.flink.util.FileUtils;
import org.apache.flink.util.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The folder for a run's temporary files, which goes when the process ends. A killed process cannot remove it, but
 * its lock is freed, and by that the next run knows the folder for abandoned.
 */
final class Scratch {
    private static final Logger LOG = LoggerFactory.getLogger(Scratch.class);
    private static final String TEMPORARY_FOLDER = "java.io.tmpdir";
    private static final String PREFIX = "sash-run-";
    private static final String LOCK = "owner.lock";

    private Scratch() {}

    /** Makes the folder, and turns {@code java.io.tmpdir} to it, so that it also takes what Flink unpacks there. */
    static Path create() throws IOException {
        Path parent = Path.of(System.getProperty(TEMPORARY_FOLDER)).toAbsolutePath();
        Path folder = Files.createTempDirectory(parent, PREFIX);
        sweep(parent, Files.getOwner(folder));
        FileChannel lock = lock(folder);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            FileUtils.deleteDirectoryQuietly(folder.toFile());
            IOUtils.closeQuietly(lock);
        }));
        System.setProperty(TEMPORARY_FOLDER, folder.toString());
        return folder;
    }

    /** The file gets its name only once it is locked, so that no other run finds it free in between. */
    private static FileChannel lock(Path folder) throws IOException {
        Path unnamed = folder.resolve(LOCK + ".new");
        FileChannel lock = FileChannel.open(unnamed, CREATE_NEW, WRITE);
        try {
            lock.lock();
            Files.move(unnamed, folder.resolve(LOCK));
        } catch (IOException e) {
            LOG.info("{} cannot be locked, so no later run will remove it", folder, e);
        }
        return lock;
    }

    private static void sweep(Path parent, UserPrincipal user) {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, PREFIX + "*")) {
            for (Path folder : folders) {
                if (isAbandoned(folder, user)) {
                    FileUtils.deleteDirectoryQuietly(folder.toFile());
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            LOG.info("Cannot look for abandoned folders in {}", parent, e);
        }
    }

    private static boolean isAbandoned(Path folder, UserPrincipal user) {
        try {
            if (!Files.isDirectory(folder, NOFOLLOW_LINKS)
                    || !Files.getOwner(folder, NOFOLLOW_LINKS).equals(user)) {
                return false;
            }
            try (FileChannel lock = FileChannel.open(folder.resolve(LOCK), WRITE)) {
                return lock.tryLock() != null;
            }
        } catch (IOException | OverlappingFileLockException e) {
            return false; // With no lock file, it is a run that is starting, or no run's at all.
        }
    }
}
