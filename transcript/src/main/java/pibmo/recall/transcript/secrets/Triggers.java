package pibmo.recall.transcript.secrets;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pibmo.recall.transcript.secrets.Secrets.Found;

/** A table of the texts that can lead to a secret, and the pass that calls each one's finder where it occurs. */
final class Triggers {
    /** A slot is the low five bits of three characters, which are the same in either case. */
    private static final int SLOTS = 1 << 15;

    /** Looks for secrets at or near a trigger, within a bounded distance unless it finds one. */
    interface Finder {
        List<Found> find(String text, int at);
    }

    private record Trigger(
            String start,
            boolean anyCase,
            Finder finder,
            @Nullable Trigger next) {}

    private final @Nullable Trigger[] table = new Trigger[SLOTS];

    /** Adds a trigger of three or more characters. If it starts with a letter, it counts only at a word's start. */
    void add(String start, Finder finder) {
        add(start, false, finder);
    }

    private void add(String start, boolean anyCase, Finder finder) {
        int slot = slotAt(start, 0);
        table[slot] = append(table[slot], new Trigger(start, anyCase, finder, null));
    }

    /** Adds a trigger that counts in any case, and inside a word too. */
    void addAnywhere(String start, Finder finder) {
        add(start, true, finder);
    }

    /** Lists what the finders find, in the order of their triggers. The findings may overlap. */
    List<Found> scan(String text) {
        List<Found> found = new ArrayList<>();
        int at = next(text, 0);
        while (at >= 0) {
            // The text between a trigger and its secret is scanned too, since it may hold another secret.
            Found last = found.isEmpty() ? null : found.get(found.size() - 1);
            if (last != null && at >= last.start() && at < last.end()) {
                at = next(text, last.end());
            } else {
                found.addAll(findAt(text, at));
                at = next(text, at + 1);
            }
        }
        return found;
    }

    /** Returns the findings of the first trigger at this place that has any. */
    List<Found> findAt(String text, int at) {
        Trigger trigger = at + 2 < text.length() ? table[slotAt(text, at)] : null;
        for (; trigger != null; trigger = trigger.next()) {
            String start = trigger.start();
            boolean applies = trigger.anyCase()
                    ? text.regionMatches(true, at, start, 0, start.length())
                    : text.startsWith(start, at) && !isMidWord(text, at);
            List<Found> found = applies ? trigger.finder().find(text, at) : List.of();
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    private int next(String text, int from) {
        int slot = 0;
        for (int at = from; at < text.length(); at++) {
            slot = shift(slot, text.charAt(at));
            if (table[slot] != null && at >= from + 2) {
                return at - 2;
            }
        }
        return -1;
    }

    private static boolean isMidWord(String text, int at) {
        // A word also starts after an escape such as \n or %3D, and after a word of a script without spaces.
        return at > 0
                && Character.isLetter(text.charAt(at))
                && Values.isAlphanumeric(text.charAt(at - 1))
                && !(at > 1 && text.charAt(at - 2) == '\\')
                && !(at > 2 && text.charAt(at - 3) == '%');
    }

    private static int slotAt(String text, int at) {
        return shift(shift(shift(0, text.charAt(at)), text.charAt(at + 1)), text.charAt(at + 2));
    }

    private static int shift(int slot, char character) {
        return ((slot << 5) | (character & 31)) & (SLOTS - 1);
    }

    private static Trigger append(@Nullable Trigger first, Trigger last) {
        return first == null
                ? last
                : new Trigger(first.start(), first.anyCase(), first.finder(), append(first.next(), last));
    }
}
