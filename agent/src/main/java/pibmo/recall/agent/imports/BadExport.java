package pibmo.recall.agent.imports;

import java.io.IOException;
import pibmo.recall.agent.disk.DiskException;

/** Says what is wrong with a part of an export, and what to do about it. */
public final class BadExport extends IOException {
    private static final String DOWNLOAD_AGAIN = "Download the export again, or request a new one";

    private final boolean overLimit;

    BadExport(String message, boolean overLimit) {
        super(message);
        this.overLimit = overLimit;
    }

    static BadExport damaged(String cause) {
        return new BadExport(cause + ". " + DOWNLOAD_AGAIN + ".", false);
    }

    static BadExport overLimit(String cause, String remedy) {
        return new BadExport(cause + ". " + remedy + ".", true);
    }

    boolean isOverLimit() {
        return overLimit;
    }

    /** Words any error in the reading of an export's part. */
    public static String describe(String part, IOException error) {
        if (error instanceof DiskException known) {
            return "cannot import " + part + ": " + known.advice();
        }
        return "cannot import " + part + ": "
                + (error instanceof BadExport
                        ? error.getMessage()
                        : "it is damaged or incomplete (" + error.getMessage() + "). " + DOWNLOAD_AGAIN + ".");
    }
}
