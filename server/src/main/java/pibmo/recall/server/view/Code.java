package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/** Colours the comments, strings, numbers and keywords that most languages share. */
final class Code {

    private static final Pattern PLAIN =
            Pattern.compile("(?i)|text|txt|plain|plaintext|console|log|output|md|markdown");
    private static final Pattern HASH_COMMENTS =
            Pattern.compile("(?i)sh|bash|zsh|shell|py|python|rb|ruby|ya?ml|toml|ini|make(file)?|dockerfile|r|perl");
    private static final String REST =
            "|(?<string>\"[^\"\\\\\\n]*+(?:\\\\.[^\"\\\\\\n]*+){0,50}+\"|(?<!\\w)'[^'\\n]{0,500}+')"
                    + "|(?<number>\\b\\d[\\d_.]*+\\b)|(?<keyword>\\b(?:as|async|await|break|case|catch|class|const|continue|def|do|done|elif|else|enum|export"
                    + "|extends|false|fi|final|finally|fn|for|from|func|function|if|impl|import|in|interface|let|match|mut|new|nil|None|null|package"
                    + "|private|pub|public|raise|record|return|static|struct|switch|then|throw|true|True|False|try|type|use|var|void|while|with|yield"
                    + "|SELECT|FROM|WHERE|JOIN|INSERT|UPDATE|DELETE|CREATE|ORDER|GROUP|BY)\\b)";
    private static final Pattern WITH_HASHES = Pattern.compile("(?<comment>(?<!\\S)#[^\\n]*+)" + REST);
    private static final Pattern WITH_SLASHES =
            Pattern.compile("(?<comment>(?<!\\S)//[^\\n]*+|(?<!\\S)/\\*(?s:.{0,2000}?)\\*/)" + REST);

    private Code() {}

    static Element of(String text, String language) {
        if (language.matches("diff|patch")) {
            return Diffs.lines(text.lines().toList());
        }
        if (PLAIN.matcher(language).matches()) {
            return tag("code", text);
        }
        Element code = tag("code");
        Matcher token = (HASH_COMMENTS.matcher(language).matches() ? WITH_HASHES : WITH_SLASHES).matcher(text);
        int copied = 0;
        for (; token.find(); copied = token.end()) {
            String kind = Stream.of("comment", "string", "number")
                    .filter(name -> token.group(name) != null)
                    .findFirst()
                    .orElse("keyword");
            code.appendText(text.substring(copied, token.start())).appendChild(tag("span." + kind, token.group()));
        }
        return code.appendText(text.substring(copied));
    }
}
