package pibmo.recall.doctor;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import pibmo.recall.agent.report.Overview;
import pibmo.recall.agent.root.Root;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.host.Programs;
import pibmo.recall.host.ShellWord;
import pibmo.recall.installer.InstalledProgram;

/**
 * Spells Recall's own commands so that they work when pasted.
 *
 * @param program the word that starts the copy of Recall which is running
 */
record Remedies(String program, Root root) {
    /** The installed program is named by its link, since an upgrade removes the release's own folder. */
    static Remedies of(Host host, Path launcher, Root root) {
        if (new Programs(host)
                .find("recall")
                .filter(found -> Links.same(found, launcher))
                .isPresent()) {
            return new Remedies("recall", root);
        }
        Path lasting = Stream.of(
                        host.requireHome().resolve(".local/bin/recall"),
                        InstalledProgram.of(host).launcher())
                .filter(link -> Links.same(link, launcher))
                .findFirst()
                .orElse(launcher);
        return new Remedies(ShellWord.quote(lasting), root);
    }

    /** The step that the system's own error calls for, such as granting access, or else the usual remedy. */
    static String forTrouble(Overview overview, String usual) {
        return overview.nextStep().map(step -> Finding.byHand(step + ".")).orElse(usual);
    }

    String recall(String... words) {
        return program + " " + ShellWord.join(List.of(words)) + " --root " + ShellWord.quote(root.folder());
    }

    String sync() {
        return recall("sync");
    }

    String install() {
        return recall("install");
    }
}
