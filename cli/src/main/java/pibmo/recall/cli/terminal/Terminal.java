package pibmo.recall.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.json.Controls;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.host.Deadline;

/** Writes standard output and error. Every line passes through here, so no name can send a terminal a control code. */
public final class Terminal {
    private static final String CLEAR_LINE = "\r\033[K";

    private final PrintStream bytes;
    private final PrintWriter out;
    private final PrintWriter err;
    private final int columns = Integer.getInteger("recall.columns", 0);
    private final boolean colour = Boolean.getBoolean("recall.colour");
    private final BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    private boolean progressShown;

    private Terminal(OutputStream out, OutputStream err) {
        this.bytes = new PrintStream(out, false, UTF_8);
        this.out = new PrintWriter(out, false, UTF_8);
        this.err = new PrintWriter(err, false, UTF_8);
    }

    /** Java cannot tell which streams are a terminal, so the launcher passes that in properties. */
    public static Terminal ofThisProcess() {
        return new Terminal(new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err));
    }

    static String safe(String text) {
        StringBuilder shown = new StringBuilder();
        text.codePoints().forEach(character -> {
            if (NameBytes.isStrayByte(character) || (character < 0x80 && Controls.isControl(character))) {
                shown.append("\\x").append(HexFormat.of().toHexDigits((byte) character));
            } else if (Controls.isControl(character)) {
                shown.append("\\u").append(HexFormat.of().toHexDigits((char) character));
            } else {
                shown.appendCodePoint(character);
            }
        });
        return shown.toString();
    }

    public boolean canAsk() {
        return Boolean.getBoolean("recall.interactive");
    }

    /** The answer, or nothing at the end of the input. */
    public Optional<String> ask(String question) {
        out.flush();
        err.print(safe(question) + " ");
        err.flush();
        try {
            return Optional.ofNullable(in.readLine()).map(String::strip);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Standard input, up to a size. Of one that stays open, as much as has come in time. */
    public byte[] input(int most, Duration patience) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Deadline.within(patience, () -> {
            try {
                for (int next = System.in.read(); next >= 0 && bytes.size() < most; next = System.in.read()) {
                    bytes.write(next);
                }
            } catch (IOException e) {
                // The caller finds that what came is not whole.
            }
            return true;
        });
        return bytes.toByteArray();
    }

    /** The width of the terminal at standard error, or 0 if that is none. */
    int columns() {
        return columns;
    }

    public void result(String line) {
        clearProgress();
        out.print(safe(line) + "\n");
        if (columns > 0) {
            out.flush();
        }
    }

    /** A file's content: byte for byte into a pipe or a file, and on a terminal with no control codes. */
    public void content(String text) {
        clearProgress();
        if (Boolean.getBoolean("recall.piped")) {
            out.flush();
            bytes.writeBytes(NameBytes.encode(text));
        } else {
            text.lines().forEach(line -> result(line.replace("\t", "    ")));
        }
    }

    public void document(JsonObject json) {
        clearProgress();
        Json.pretty(json, out);
    }

    public void note(String line) {
        aside("", line);
    }

    /** A line that starts with a space continues the one before. */
    public void warning(String line) {
        aside(line.startsWith(" ") ? "" : label("warning: ", "33"), line);
    }

    public void error(String line) {
        aside(label("error: ", "31"), line);
    }

    synchronized void showProgress(String bar) {
        err.print(CLEAR_LINE + bar);
        err.flush();
        progressShown = true;
    }

    synchronized void clearProgress() {
        if (progressShown) {
            err.print(CLEAR_LINE);
            err.flush();
            progressShown = false;
        }
    }

    /** Tells whether all results were written, which they are not to a full disk or a closed pipe. */
    public boolean flush() {
        return !out.checkError() && !bytes.checkError();
    }

    private synchronized void aside(String label, String line) {
        clearProgress();
        out.flush();
        err.print(label + safe(line) + "\n");
        err.flush();
    }

    private String label(String text, String colourCode) {
        return colour ? "\033[" + colourCode + "m" + text + "\033[0m" : text;
    }
}
