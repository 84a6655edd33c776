package pibmo.recall.installer.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;

/** Fills the templates of {@code systemd/} and {@code launchd/}, and manages the files that are made from them. */
final class UnitFiles {
    private static final Pattern PLACEHOLDER = Pattern.compile("@([A-Z]+)@");

    private UnitFiles() {}

    /** Fills the template of the file's name in one pass, so that a path may itself look like a placeholder. */
    static Scheduler.Unit fill(Path file, Map<String, String> values) {
        try (InputStream template =
                requireNonNull(UnitFiles.class.getResourceAsStream(String.valueOf(file.getFileName())))) {
            String text = PLACEHOLDER
                    .matcher(new String(template.readAllBytes(), UTF_8))
                    .replaceAll(name -> Matcher.quoteReplacement(requireNonNull(values.get(name.group(1)))));
            return new Scheduler.Unit(file.toString(), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void write(Scheduler.Unit unit) throws DiskException {
        Path file = Path.of(unit.place());
        Disk.createFoldersDurably(Disk.parentOf(file));
        Disk.writeAtomically(file, unit.text().getBytes(UTF_8));
    }

    static boolean isOnDisk(Scheduler.Unit unit) {
        return unit.text().equals(read(Path.of(unit.place())));
    }

    /** Empty if the file is not there. */
    static String read(Path file) {
        try {
            return new String(Disk.readAll(file), UTF_8);
        } catch (DiskException e) {
            return "";
        }
    }
}
