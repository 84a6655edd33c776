package pibmo.recall.agent.imports;

import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Refuses a zip bomb by the sizes that it declares, before anything is unpacked. One budget covers a zip and those in it. */
final class ZipBudget {
    static final int MOST_FILES = 200_000;

    /** Conversations shrink 5 to 20 times, and a run of one byte about 1,000 times. */
    private static final int HIGHEST_RATIO = 400;

    private static final long ALWAYS_ALLOWED = 64L * 1024 * 1024;
    private static final int DEEPEST = 4;
    private static final int MOST_ZIPS = 200;

    private long bytesLeft;
    private int files;
    private int zips;

    /** Takes the size of the outermost zip. */
    ZipBudget(long size) {
        bytesLeft = ALWAYS_ALLOWED + HIGHEST_RATIO * size;
    }

    static BadExport refusal(String cause) {
        return BadExport.overLimit(
                cause + ", so it is refused as a zip bomb",
                "If you trust it, unpack it yourself and import the folder");
    }

    /** Comes before a zip is opened. The outermost has the depth 1. */
    void enter(int depth) throws BadExport {
        if (depth > DEEPEST) {
            throw refusal("its zips are nested more than " + DEEPEST + " deep");
        }
        if (++zips > MOST_ZIPS) {
            throw refusal("it holds more than " + MOST_ZIPS + " zips");
        }
    }

    void take(ZipFile zip) throws BadExport {
        files += zip.size();
        if (files > MOST_FILES) {
            throw refusal("it holds more than " + MOST_FILES + " files");
        }
        for (long size : zip.stream().mapToLong(ZipEntry::getSize).toArray()) {
            if (size < 0 || size > bytesLeft) {
                throw refusal("it unpacks to more than " + HIGHEST_RATIO + " times its size");
            }
            bytesLeft -= size;
        }
    }
}
