package pibmo.recall.agent.disk;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Computes the SHA-256 of a file's first bytes, which can be read out on the way and carried on later. */
public final class RunningHash {
    private final MessageDigest digest;
    private long length;

    public RunningHash() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java runtime has SHA-256", e);
        }
    }

    private RunningHash(MessageDigest digest, long length) {
        this.digest = digest;
        this.length = length;
    }

    public static Content of(byte[] bytes) {
        RunningHash hash = new RunningHash();
        hash.add(ByteBuffer.wrap(bytes));
        return hash.content();
    }

    /** The first hex digits of the SHA-256 of some bytes, for use in a name. */
    public static String digits(byte[] bytes, int count) {
        return of(bytes).sha256().substring(0, count);
    }

    public long length() {
        return length;
    }

    public Content content() {
        return new Content(length, HexFormat.of().formatHex(copy().digest.digest()));
    }

    public RunningHash copy() {
        try {
            return new RunningHash((MessageDigest) digest.clone(), length);
        } catch (CloneNotSupportedException e) {
            throw new IllegalStateException("the JDK's SHA-256 can be cloned", e);
        }
    }

    public void add(ByteBuffer bytes) {
        length += bytes.remaining();
        digest.update(bytes);
    }
}
