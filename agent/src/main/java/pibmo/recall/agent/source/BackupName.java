package pibmo.recall.agent.source;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises the names that editors, clients and people give to temporary and backup copies. */
final class BackupName {
    private static final String WORD = "bak|bk|backup|old|orig|temp|save|saved|copy|new|prev|previous|sw[a-p]|un";

    /** Each takes one mark off a name, and leaves its groups. */
    private static final List<Pattern> MARKS = Stream.of(
                    "#(.+)#()",
                    "(.+?)~+()",
                    "\\.(.+)()",
                    "copy of (.+)()",
                    "(.+)\\.(?:(?:" + WORD + ")(?:[^a-z.][^.]*)?|tmp[^.]*|[0-9][0-9a-ftz:_-]*)()",
                    "(.+)\\.(?:" + WORD + "|tmp)\\.[0-9a-z]{6,}()",
                    "(.+?)(?: \\(.*\\)|[ ._-]+(?:" + WORD + "|tmp)[ 0-9_-]*|[ _-][0-9][0-9_-]*)(\\.[a-z]+|)")
            .map(Pattern::compile)
            .toList();

    private static final int MOST_NAMES = 32;

    private BackupName() {}

    /** A folded name, then every name that it may be a copy of, or a copy of a copy of. */
    static List<String> withOriginals(String name) {
        List<String> names = new ArrayList<>(List.of(name));
        for (int next = 0; next < names.size() && next < MOST_NAMES; next++) {
            for (Pattern mark : MARKS) {
                Matcher marked = mark.matcher(names.get(next));
                if (marked.matches() && !names.contains(marked.group(1) + marked.group(2))) {
                    names.add(marked.group(1) + marked.group(2));
                }
            }
        }
        return names;
    }
}
