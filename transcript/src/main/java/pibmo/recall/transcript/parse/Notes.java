package pibmo.recall.transcript.parse;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Holds short texts by name, as part of a checkpoint. A turn's record is read again without them, so they may leave a
 * turn out or change its role and marks, but never add one other than a notice, or change its hash or text.
 */
public final class Notes {
    private static final String SEPARATOR = "\u0001";

    private final int most;
    private final Map<String, String> texts = new LinkedHashMap<>();

    Notes(int most) {
        this.most = most;
    }

    /** Empty if there is none. */
    public String get(String name) {
        return texts.getOrDefault(plain(name), "");
    }

    public boolean has(String name) {
        return !get(name).isEmpty();
    }

    /** 0 if there is none. */
    public long number(String name) {
        return has(name) ? Long.parseLong(get(name)) : 0;
    }

    public void put(String name, long number) {
        put(name, Long.toString(number));
    }

    public void put(String name, boolean isSet) {
        put(name, isSet ? "1" : "");
    }

    /** An empty text removes it. */
    public void put(String name, String text) {
        texts.remove(plain(name));
        if (!text.isEmpty()) {
            texts.put(plain(name), plain(text));
        }
        if (texts.size() > most) {
            texts.remove(texts.keySet().iterator().next());
        }
    }

    public void clear() {
        texts.clear();
    }

    String save() {
        StringJoiner saved = new StringJoiner(SEPARATOR);
        texts.forEach((name, text) -> saved.add(name).add(text));
        return saved.toString();
    }

    void restore(String saved) {
        String[] parts = saved.split(SEPARATOR, -1);
        for (int at = 1; at < parts.length; at += 2) {
            texts.put(parts[at - 1], parts[at]);
        }
    }

    private static String plain(String text) {
        return text.replace('\0', ' ').replace(SEPARATOR.charAt(0), ' ');
    }
}
