package pibmo.recall.installer.connect;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.agent.json.JsonException;

/** Edits a settings file's JSON in place, as text, so that its comments, order and layout stay. */
record JsonText(String text) {
    private static final JsonFactory LENIENT = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();
    private static final Pattern NEXT_COMMA = Pattern.compile("(?s)(?:\\s|//[^\\n]*+|/\\*.*?\\*/)*+,");

    /**
     * A value and its place in the text.
     *
     * @param name empty in a list
     * @param start where its name starts, if it has one
     * @param string its text, if it is a string
     */
    record Value(String name, JsonToken kind, int start, int end, String string, List<Value> members) {
        /** Of a name that is there twice, the clients take the last. */
        Optional<Value> get(String field) {
            return members.stream()
                    .filter(member -> member.name().equals(field))
                    .reduce((one, later) -> later);
        }

        String text(String field) {
            return get(field).map(Value::string).orElse("");
        }

        List<Value> membersOf(String field) {
            return get(field).map(Value::members).orElse(List.of());
        }
    }

    /** A file that is blank or not there counts as an empty object. */
    static JsonText of(String file) {
        return new JsonText(file.isBlank() ? "{}\n" : file);
    }

    Value top() throws JsonException {
        // A space keeps the offsets that a byte order mark has.
        try (JsonParser parser =
                LENIENT.createParser(text.replaceFirst("^\uFEFF", " ").toCharArray())) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new JsonException("it does not start with {");
            }
            Value top = read(parser, "", (int) parser.currentTokenLocation().getCharOffset());
            if (parser.nextToken() != null) {
                throw new JsonException("there is text after the closing }");
            }
            return top;
        } catch (JsonProcessingException e) {
            throw JsonException.of(e);
        } catch (IOException e) {
            throw new UncheckedIOException("reading from memory cannot fail", e);
        }
    }

    /** Whether a parser takes it that allows no trailing comma, and comments only if told so. */
    boolean isStrict(boolean butForComments) {
        JsonFactory strict = JsonFactory.builder()
                .configure(JsonReadFeature.ALLOW_JAVA_COMMENTS, butForComments)
                .build();
        try (JsonParser parser = strict.createParser(text.replaceFirst("^\uFEFF", ""))) {
            parser.nextToken();
            parser.skipChildren();
            return parser.nextToken() == null;
        } catch (IOException e) {
            return false;
        }
    }

    Optional<Value> find(List<String> path) throws JsonException {
        Optional<Value> value = Optional.of(top());
        for (String name : path) {
            value = value.flatMap(found -> found.get(name));
        }
        return value;
    }

    /** Adds a member at the end of an object, or with no name at the end of a list. What leads there is made. */
    JsonText add(List<String> path, String name, String json) throws JsonException {
        Optional<Value> found = find(path);
        if (found.isEmpty()) {
            return add(path.subList(0, path.size() - 1), path.get(path.size() - 1), name.isEmpty() ? "[]" : "{}")
                    .add(path, name, json);
        }
        Value parent = found.get();
        if (parent.kind() != (name.isEmpty() ? JsonToken.START_ARRAY : JsonToken.START_OBJECT)) {
            throw new JsonException(
                    "\"" + String.join(".", path) + "\" is not " + (name.isEmpty() ? "a list" : "an object"));
        }
        String newline = text.contains("\r\n") ? "\r\n" : "\n";
        String step = Pattern.compile("\\n([ \\t]+)\"")
                .matcher(text)
                .results()
                .findFirst()
                .map(line -> line.group(1))
                .orElse("  ");
        String indent = newline + step.repeat(path.size() + 1);
        String member = indent
                + (name.isEmpty() ? "" : "\"" + name + "\": ")
                + json.strip().replace("\n", indent);
        int at = spaceBefore(parent.end() - 1);
        boolean closesOnItsLine = text.substring(at, parent.end()).contains("\n");
        String after = (closesOnItsLine ? "" : newline + step.repeat(path.size())) + text.substring(at);
        if (parent.members().isEmpty()) {
            return new JsonText(text.substring(0, at) + member + after);
        }
        int last = parent.members().get(parent.members().size() - 1).end();
        return new JsonText(
                commaAfter(last).isPresent()
                        ? text.substring(0, at) + member + "," + after
                        : text.substring(0, last) + "," + text.substring(last, at) + member + after);
    }

    /** Puts another string in the place of a member's. */
    JsonText replaceString(Value member, String string) {
        return new JsonText(text.substring(0, member.start()) + TextNode.valueOf(member.name()) + ": "
                + TextNode.valueOf(string) + text.substring(member.end()));
    }

    JsonText remove(Value parent, Value member) {
        int place = parent.members().indexOf(member);
        // The newline that ends a comment must stay, unless another follows.
        Optional<Integer> comma = commaAfter(member.end());
        String rest = comma.map(at -> text.substring(member.end(), at) + text.substring(at + 1))
                .orElseGet(() -> text.substring(member.end()));
        boolean endsItsLine = rest.startsWith("\n") || rest.startsWith("\r\n");
        String before = text.substring(0, endsItsLine ? spaceBefore(member.start()) : member.start());
        if (comma.isEmpty() && place > 0) {
            int earlier = commaAfter(parent.members().get(place - 1).end()).orElseThrow();
            before = before.substring(0, earlier) + before.substring(earlier + 1);
        }
        return new JsonText(before + rest);
    }

    private Optional<Integer> commaAfter(int end) {
        Matcher comma = NEXT_COMMA.matcher(text).region(end, text.length());
        return comma.lookingAt() ? Optional.of(comma.end() - 1) : Optional.empty();
    }

    private int spaceBefore(int end) {
        return text.substring(0, end).stripTrailing().length();
    }

    private static Value read(JsonParser parser, String name, int start) throws IOException {
        JsonToken kind = parser.currentToken();
        List<Value> members = new ArrayList<>();
        while (kind.isStructStart() && !parser.nextToken().isStructEnd()) {
            int at = (int) parser.currentTokenLocation().getCharOffset();
            String field = kind == JsonToken.START_OBJECT ? parser.currentName() : "";
            if (kind == JsonToken.START_OBJECT) {
                parser.nextToken();
            }
            members.add(read(parser, field, at));
        }
        String string = kind == JsonToken.VALUE_STRING ? parser.getText() : "";
        int end = kind == JsonToken.VALUE_STRING
                ? (int) parser.currentLocation().getCharOffset()
                : (int) parser.currentTokenLocation().getCharOffset() + parser.getTextLength();
        return new Value(name, kind, start, end, string, members);
    }
}
