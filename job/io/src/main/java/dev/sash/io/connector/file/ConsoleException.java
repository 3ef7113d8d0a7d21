package dev.sash.io.connector.file;

import java.io.IOException;

/** Standard output or error takes no more: its reader has left, or its disk is full. */
public final class ConsoleException extends IOException {
    private static final long serialVersionUID = 1L;

    private final ConsoleConnector console;

    ConsoleException(ConsoleConnector console) {
        super("Cannot write to " + console + ": it is closed, or its disk is full");
        this.console = console;
    }

    public ConsoleConnector console() {
        return console;
    }
}
