package pibmo.recall.history.digest;

import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.read.Prompts;
import pibmo.recall.transcript.Text;

/** Writes a digest as Markdown, to be pasted as it is. What users and agents wrote stays text. */
public final class DigestMarkdown {
    private static final int MOST_REQUESTS = 3;
    private static final int MOST_COMMITS = 30;
    private static final int MOST_FILES = 8;
    private static final int LONGEST_REQUEST = 120;
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("EEE d MMM yyyy", Locale.ENGLISH);

    /** Inline code, or a mark that could start a link, a tag, an emphasis or a block. An underscore inside a word starts none. */
    private static final Pattern MARKS = Pattern.compile(
            "(?<!`)`[^`]+`(?!`)|[\\\\`*\\[<~]|&(?=#?\\w+;)|(?<!\\p{Alnum})_|_(?!\\p{Alnum})|^[#>+-]|(?<=^\\d{1,9})[.)]");

    private final ZoneId zone;
    private final List<String> lines = new ArrayList<>();

    private DigestMarkdown(ZoneId zone) {
        this.zone = zone;
    }

    public static String of(Digest digest, ZoneId zone) {
        DigestMarkdown markdown = new DigestMarkdown(zone);
        markdown.lines.add("# " + heading(digest, zone));
        digest.projects().forEach(markdown::project);
        if (digest.projects().isEmpty()) {
            markdown.lines.addAll(List.of("", "The archive has no work from that time."));
        }
        if (digest.leftOut() > 0) {
            markdown.lines.addAll(
                    List.of("", "This leaves out " + Formats.count(digest.leftOut(), "earlier conversation") + "."));
        }
        return String.join("\n", markdown.lines) + "\n";
    }

    public static String heading(Digest digest, ZoneId zone) {
        String since = DAY.format(digest.filter().since().orElseThrow().atZone(zone));
        return digest.filter()
                .until()
                .map(end -> DAY.format(end.minusMillis(1).atZone(zone)))
                .map(last -> last.equals(since) ? "Work on " + last : "Work from " + since + " to " + last)
                .orElse("Work since " + since);
    }

    private void project(ProjectWork work) {
        lines.addAll(List.of("", "## " + escape(work.name())));
        section("Asked", work.conversations().stream().flatMap(this::asked).toList());
        List<ProjectWork.Committed> commits = work.commits();
        int earlier = Math.max(0, commits.size() - MOST_COMMITS);
        section(
                "Committed",
                Stream.concat(
                                Stream.of("- " + Formats.count(earlier, "earlier commit"))
                                        .filter(line -> earlier > 0),
                                commits.stream()
                                        .skip(earlier)
                                        .map(commit -> item(
                                                (commit.hash().isEmpty() ? "" : "`" + commit.hash() + "` ")
                                                        + escape(commit.subject()),
                                                commit.ref())))
                        .toList());
        List<ProjectWork.Changed> files = work.files();
        section(
                "Changed " + Formats.count(files.size(), "file"),
                Stream.concat(
                                files.stream().limit(MOST_FILES).map(file -> item(code(file.path()), file.ref())),
                                Stream.of("- and " + (files.size() - MOST_FILES) + " more")
                                        .filter(line -> files.size() > MOST_FILES))
                        .toList());
        section(
                "Still open",
                work.open().stream()
                        .map(open -> item(wordsOf(open), open.ref()))
                        .toList());
    }

    /** The conversation's title, and below it the longest requests, which tend to say most. */
    private Stream<String> asked(ProjectWork.Asked asked) {
        Conversation conversation = asked.conversation();
        Prompts.Prompt first = asked.requests().get(0);
        String day = DateTimeFormatter.ofPattern("EEE d MMM", Locale.ENGLISH)
                .format(first.turn().time().atZone(zone));
        String title = conversation.title().replaceFirst("…$", "");
        boolean titledByFirst = Text.line(first.text(), LONGEST_REQUEST).startsWith(title);
        Stream<Prompts.Prompt> shown = Stream.concat(
                Stream.of(first).filter(request -> !titledByFirst && request.startsInWords()),
                asked.requests().stream()
                        .skip(1)
                        .filter(request -> request.startsInWords())
                        .sorted(Comparator.comparingInt(
                                request -> -request.text().length()))
                        .limit(MOST_REQUESTS - 1)
                        .sorted(Comparator.comparing(request -> request.turn().time())));
        String heading = titledByFirst ? Text.line(first.text(), LONGEST_REQUEST) : conversation.title();
        return Stream.concat(
                Stream.of("- " + escape(heading) + " (" + conversation.client() + ", " + day + ", `" + first.ref()
                        + "`)"),
                shown.map(request -> "  " + item(escape(Text.line(request.text(), LONGEST_REQUEST)), request.ref())));
    }

    private static String wordsOf(ProjectWork.Open open) {
        return switch (open.kind()) {
            case TODO -> escape(open.text());
            case FAILING -> "Failing: " + code(open.text());
            case INTERRUPTED -> "Not finished: " + escape(open.text());
        };
    }

    private void section(String heading, List<String> items) {
        if (!items.isEmpty()) {
            lines.addAll(List.of("", "**" + heading + "**", ""));
            lines.addAll(items);
        }
    }

    private static String item(String text, String ref) {
        return "- " + text + " (" + code(ref) + ")";
    }

    private static String code(String text) {
        return text.matches("[^`\\n\\r]+") ? "`" + text + "`" : escape(text);
    }

    private static String escape(String text) {
        return MARKS.matcher(text.replaceAll("\\R", " "))
                .replaceAll(mark ->
                        Matcher.quoteReplacement(mark.group().length() > 1 ? mark.group() : "\\" + mark.group()));
    }
}
