package pibmo.recall.agent.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Converts file names to text and back, without loss and whatever the locale. A byte {@code XX} that is not UTF-8
 * becomes the lone surrogate {@code U+DCXX}, which no real name holds.
 *
 * <p>{@code Path.toString} loses such bytes. A file URI is Java's only way in and out that keeps them.
 */
public final class NameBytes {
    private static final int FIRST_STRAY = 0xDC80;
    private static final int LAST_STRAY = 0xDCFF;
    private static final int STRAY_BASE = 0xDC00;

    /** {@code toUri} looks at the file. Nothing lies below this one, so no link or mount can make it wait. */
    private static final String NOWHERE = "/dev/null/";

    private static final Pattern FINAL_DOTS = Pattern.compile("[. ]+(?=/|$)");

    private NameBytes() {}

    public static boolean isStrayByte(int codePoint) {
        return codePoint >= FIRST_STRAY && codePoint <= LAST_STRAY;
    }

    public static boolean isUtf8(String text) {
        return isAscii(text) || text.codePoints().noneMatch(NameBytes::isStrayByte);
    }

    public static String textOf(Path path) {
        String lossy = path.toString();
        if (isAscii(lossy)) {
            return lossy;
        }
        Path relative = path.subpath(0, path.getNameCount());
        String escaped =
                path.getFileSystem().getPath(NOWHERE).resolve(relative).toUri().getRawPath();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int at = NOWHERE.length();
        while (at < escaped.length()) {
            boolean percent = escaped.charAt(at) == '%';
            bytes.write(percent ? HexFormat.fromHexDigits(escaped, at + 1, at + 3) : escaped.charAt(at));
            at += percent ? 3 : 1;
        }
        return (path.isAbsolute() ? "/" : "") + decode(bytes.toByteArray());
    }

    static Path absolutePathOf(byte[] bytes, FileSystem fileSystem) {
        String text = new String(bytes, UTF_8);
        // Only ASCII has a byte for each character, and no replacement.
        return text.length() == bytes.length && text.indexOf('\uFFFD') < 0
                ? fileSystem.getPath(text)
                : fileSystem.getPath("/").resolve(relativePathOf(decode(bytes).substring(1), fileSystem));
    }

    static Path relativePathOf(String text, FileSystem fileSystem) {
        if (isAscii(text)) {
            return fileSystem.getPath(text);
        }
        String escaped = HexFormat.of().withPrefix("%").formatHex(encode(text)).replace("%2f", "/");
        Path absolute = fileSystem.provider().getPath(URI.create("file:///" + escaped));
        return absolute.subpath(0, absolute.getNameCount());
    }

    public static String decode(byte[] bytes) {
        String plain = new String(bytes, UTF_8);
        if (plain.indexOf('\uFFFD') < 0) {
            return plain;
        }
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer out = CharBuffer.allocate(bytes.length);
        while (decoder.decode(in, out, true).isError()) {
            out.put((char) (STRAY_BASE + Byte.toUnsignedInt(in.get())));
        }
        return out.flip().toString();
    }

    public static byte[] encode(String text) {
        if (isUtf8(text)) {
            return text.getBytes(UTF_8);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        text.codePoints().forEach(codePoint -> {
            if (isStrayByte(codePoint)) {
                bytes.write(codePoint - STRAY_BASE);
            } else {
                bytes.writeBytes(Character.toString(codePoint).getBytes(UTF_8));
            }
        });
        return bytes.toByteArray();
    }

    /** The form in which names that differ only in letter case or Unicode composition are equal. */
    public static String fold(String text) {
        String composed = isAscii(text)
                ? text
                : Normalizer.normalize(text, Normalizer.Form.NFC).toUpperCase(Locale.ROOT);
        return composed.toLowerCase(Locale.ROOT);
    }

    /** Equal for two paths that some file system would take for one. Windows drops a name's final dots and spaces. */
    public static String loosen(String path) {
        return FINAL_DOTS.matcher(fold(path)).replaceAll("");
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80) {
                return false;
            }
        }
        return true;
    }
}
