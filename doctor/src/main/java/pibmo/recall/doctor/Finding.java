package pibmo.recall.doctor;

import java.util.Locale;
import java.util.Optional;
import pibmo.recall.agent.json.JsonObject;

/**
 * Holds the result of one check.
 *
 * @param remedy a line for a shell, present unless all is well; a step that no command can take is a {@code #} comment
 */
public record Finding(String id, Verdict verdict, String message, Optional<String> remedy) {
    public enum Verdict {
        OK,
        WARN,
        FAIL;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Finding ok(String id, String message) {
        return new Finding(id, Verdict.OK, message, Optional.empty());
    }

    static Finding warn(String id, String message, String remedy) {
        return of(id, Verdict.WARN, message, remedy);
    }

    static Finding fail(String id, String message, String remedy) {
        return of(id, Verdict.FAIL, message, remedy);
    }

    static Finding of(String id, Verdict verdict, String message, String remedy) {
        return new Finding(id, verdict, message, Optional.of(remedy).filter(line -> verdict != Verdict.OK));
    }

    /** A remedy that is a comment, and stays one whatever the paths in it hold. */
    static String byHand(String step) {
        return "# " + step.replaceAll("\\R", " ");
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("id", id)
                .put("status", verdict.id())
                .put("message", message)
                .put("remedy", remedy.orElse(null));
    }
}
