package pibmo.recall.agent.source;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RelativePath;

/** Recognises what a name alone does not show: virtual environments, applications and core dumps. */
final class ContentRules {
    static final Rule PROGRAM = new Rule(RuleClass.APP_CODE, "a virtual environment or *.app/", true);
    static final Rule CORE_DUMP = new Rule(RuleClass.CREDENTIAL, "a core dump");

    private static final Set<String> MARKERS = Set.of("pyvenv.cfg", "conda-meta");
    private static final Set<String> ENVIRONMENT_PARTS =
            Set.of("pyvenv.cfg", "conda-meta", "bin", "include", "lib", "lib64", "share");

    private static final Pattern OWN_FILE = Pattern.compile("(?is).*\\.(md|py|sh|js|mjs|ts)");

    /** No process is smaller, so most files need not be opened. */
    private static final long SMALLEST_DUMP = 64 * 1024;

    /** ELF of type ET_CORE in either byte order, Mach-O of type MH_CORE, and a minidump. */
    private static final Pattern DUMP_HEADER =
            Pattern.compile("7f454c46.{24}(0400|0004).*|c[ef]faedfe.{16}04000000.*|4d444d5093a7.*");

    private static final int HEADER_LENGTH = 18;

    private ContentRules() {}

    /**
     * The paths that make up a virtual environment or an application in a folder with these entries. That is the whole
     * folder, unless it also has notes or scripts: then it is a skill or a project, whose own files stay.
     */
    static List<RelativePath> programIn(RelativePath folder, List<String> names) {
        boolean isApplication = NameBytes.fold(folder.name()).endsWith(".app");
        if (!isApplication && names.stream().noneMatch(MARKERS::contains)) {
            return List.of();
        }
        Set<String> parts = isApplication ? Set.of("Contents") : ENVIRONMENT_PARTS;
        return names.stream().noneMatch(OWN_FILE.asMatchPredicate())
                ? List.of(folder)
                : names.stream()
                        .filter(parts::contains)
                        .map(name -> new RelativePath(folder + "/" + name))
                        .toList();
    }

    static boolean isCoreDump(SourceFile file) {
        if (!file.stat().isRegular() || file.stat().size() < SMALLEST_DUMP || file.hasTextName() || file.isDatabase()) {
            return false;
        }
        ByteBuffer header = ByteBuffer.allocate(HEADER_LENGTH);
        try (OpenFile in = OpenFile.read(file.location())) {
            return in.fill(header, 0)
                    && DUMP_HEADER
                            .matcher(HexFormat.of().formatHex(header.array()))
                            .matches();
        } catch (DiskException e) {
            // Then it cannot be copied either, and that failure is reported.
            return false;
        }
    }
}
