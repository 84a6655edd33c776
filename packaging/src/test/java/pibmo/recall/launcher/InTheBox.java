package pibmo.recall.launcher;

import java.util.List;
import java.util.Map;

/** Runs a script of {@code src/test/scripts} beside the real clients, in the box that has no network. */
final class InTheBox {
    private InTheBox() {}

    /** Gives the lines that the script printed, one for each promise that it has confirmed. */
    static List<String> run(Shell shell, String script, String argument) throws Exception {
        Needs.root();
        shell.environment.putAll(Map.of(
                "BOX", Needs.shared("tools/real-clients/box").toString(),
                "CLIENTS", Needs.folderIn("RECALL_TEST_CLIENTS").toString(),
                "BUILT", Shell.DISTRIBUTION.toString(),
                "SCRIPTS", Needs.PROJECT.resolve("packaging/src/test/scripts").toString()));
        return shell.script("""
            cp -r "$BUILT" extra; cp "$SCRIPTS/codex-server.py" extra; chmod -R a+rX extra
            { echo "export RECALL_JAVA_OPTS='$RECALL_JAVA_OPTS'"; cat "$SCRIPTS/%s"; } >script
            "$BOX" -r extra "$CLIENTS" box script %s
            """.formatted(script, argument))
                .expect(0)
                .out()
                .lines()
                .toList();
    }
}
