package pibmo.recall.memory.context;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.LogLine;
import pibmo.recall.history.read.Prompts;
import pibmo.recall.transcript.Mark;

/** Gives a conversation back what its user told it, which a compaction has only summed up. */
public final class Instructions {
    /** How a rule or a correction is worded. */
    private static final Pattern BINDING = Pattern.compile(
            "(?im)^(?:(?:or|oh|ok|hmm),? )?(?:no|nope|wait|stop|actually|wrong)\\b|\\b(?:don['’]?t|do not|never|always|instead|must|should(?:n['’]?t| not)|"
                    + "i['’]d go with|switch to|stick (?:to|with)|change (?:in|of) plan|"
                    + "avoid|prefer|rather|only use|make sure|remember|from now on|i said|i told you|not what|that['’]?s (?:wrong|not))\\b");

    /** A prompt with more characters or lines is mostly a paste, which has every word somewhere. */
    private static final int LONGEST_RULE = 600;

    private static final int MOST_LINES = 8;

    private static final String GAP = "…";
    private static final Pattern PASTED = Pattern.compile("(?ms)```.*?(?:```|\\z)|(?:^>[^\\n]*+\\n?)++");

    /** A line that starts with a word and has none of a log's marks. */
    private static final Pattern TYPED = Pattern.compile(
            "(?i)(?!.*\\b(?:warn|warning|err|error|info|debug|note|hint)\\b[:! ])\\p{L}[^\\t\\[]{0,300}");

    private Instructions() {}

    /** Corrections and rules come first, the latest first. The first request and the other prompts follow as room allows, the long ones last. */
    public static Context of(SearchIndex index, Conversation conversation, int budget) {
        List<Prompts.Prompt> prompts = Prompts.of(index, conversation);
        List<Context.Line> rules = new ArrayList<>();
        List<Context.Line> others = new ArrayList<>();
        List<Context.Line> pastes = new ArrayList<>();
        Set<String> said = new HashSet<>();
        for (int at = prompts.size() - 1; at >= 0; at--) {
            Prompts.Prompt prompt = prompts.get(at);
            String text = prompt.text();
            if (Prompts.saysSomething(text) && said.add(text)) {
                Context.Line line = new Context.Line(prompt.ref(), prompt.ref(), List.of("", text));
                String own = ownWordsIn(text);
                if (prompt.turn().has(Mark.ASIDE)) {
                    rules.add(line);
                } else if (BINDING.matcher(own).find()) {
                    rules.add(new Context.Line(prompt.ref(), prompt.ref(), List.of("", own)));
                } else if (at == 0) {
                    others.add(0, line);
                } else {
                    (own.lines().toList().equals(text.lines().toList()) ? others : pastes).add(line);
                }
            }
        }
        others.addAll(pastes);
        String rest = "recall_show with prompts: true has all";
        return Context.ofWhole(
                "what the user said in this conversation",
                List.of(
                        new Context.Section("Corrections and rules, the latest first:", rules, rest),
                        new Context.Section("Other requests:", others, rest)),
                budget);
    }

    /** A prompt with an ellipsis for each code block, quotation and log. Of a long one, only a sentence at its start or end is left. */
    private static String ownWordsIn(String text) {
        String own = PASTED.matcher(text)
                .replaceAll(GAP)
                .lines()
                .map(line -> LogLine.is(line) ? GAP : line)
                .collect(Collectors.joining("\n"))
                .replaceAll("(?:…\\n)++", GAP + " ")
                .strip();
        if (!isLong(own)) {
            return own;
        }
        List<String> lines = own.lines().toList();
        return Stream.of(lines.get(0), GAP, lines.get(lines.size() - 1))
                .filter(line -> line.equals(GAP) || TYPED.matcher(line).matches())
                .collect(Collectors.joining(" "));
    }

    private static boolean isLong(String text) {
        return text.length() > LONGEST_RULE || text.lines().count() > MOST_LINES;
    }
}
