package pibmo.recall.agent.verify;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.json.JsonObject;

/**
 * Describes something that is not as the ledger says.
 *
 * @param goodCopy where the recorded bytes were found whole
 */
public record Flaw(Path path, Kind kind, String detail, Optional<Path> goodCopy) {
    /** The kinds of flaw. */
    public enum Kind {
        DAMAGED("damaged", true),
        MISSING("missing", true),
        UNREADABLE("unreadable", true),
        /** Unreadable for now, as a cloud file is that has been evicted. */
        WITHHELD("unreadable", true),
        NOT_ARRIVED("not arrived yet", true),
        GAP("gap", false),
        LONGER("longer than recorded", false),
        FOREIGN("foreign", false);

        private final String words;
        private final boolean lacksBytes;

        Kind(String words, boolean lacksBytes) {
            this.words = words;
            this.lacksBytes = lacksBytes;
        }

        public String words() {
            return words;
        }

        /** Whether bytes that should be here are not. */
        public boolean lacksBytes() {
            return lacksBytes;
        }

        /** Whether a good copy should take the file's place. */
        public boolean isMendable() {
            return lacksBytes && this != WITHHELD;
        }

        String id() {
            return (this == WITHHELD ? UNREADABLE : this).name().toLowerCase(Locale.ROOT);
        }
    }

    Flaw(Path path, Kind kind, String detail) {
        this(path, kind, detail, Optional.empty());
    }

    static Flaw of(DiskException error) {
        return error.isWithheld()
                ? new Flaw(error.path(), Kind.WITHHELD, error.advice())
                : new Flaw(error.path(), error.isDamage() ? Kind.DAMAGED : Kind.UNREADABLE, error.reason());
    }

    Flaw withGoodCopy(Optional<Path> copy) {
        return new Flaw(path, kind, detail, copy);
    }

    Flaw adding(String remark) {
        return new Flaw(path, kind, detail + "; " + remark, goodCopy);
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("path", NameBytes.textOf(path))
                .put("problem", kind.id())
                .put("detail", detail)
                .put("good_copy", goodCopy.map(NameBytes::textOf).orElse(null));
    }
}
