package pibmo.recall.history.files;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.forgotten.Forgetting;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.forgotten.SecretDigest;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.transcript.Event;
import pibmo.recall.transcript.FileChange;
import pibmo.recall.transcript.ParsedRecord;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.Usage;

/** Reads a file as if what is forgotten had never been in it. Every reading of turns goes through this. */
public final class ForgettingParser implements Parser {
    private static final String MASK = "[masked]";

    /** One field of a checkpoint's state. */
    private static final Pattern STATE_TEXT = Pattern.compile("[^\\x00\\x01]++");

    private final Parser parser;
    private final String client;
    private final Set<String> conversations = new HashSet<>();
    private final Set<String> turns = new HashSet<>();
    private final List<String> folders = new ArrayList<>();
    private final Forgotten forgotten;

    private ForgettingParser(Parser parser, String client, Forgotten forgotten, boolean leavesOut) {
        this.parser = parser;
        this.client = client;
        this.forgotten = forgotten;
        for (Forgetting request : forgotten.requests()) {
            if (leavesOut) {
                conversations.addAll(request.texts().conversations());
                turns.addAll(request.texts().turns());
                request.texts().folders().forEach(folder -> folders.add(folder + "/"));
            }
        }
    }

    public static Parser of(Client client, FileRole role, Forgotten forgotten) {
        return forgotten.requests().isEmpty()
                ? client.parser(role)
                : new ForgettingParser(client.parser(role), client.id(), forgotten, true);
    }

    /** For reading turns again from the middle of a file, where a record does not tell whose it is. */
    public static Parser masking(Client client, FileRole role, Forgotten forgotten) {
        return forgotten.hasSecrets()
                ? new ForgettingParser(client.parser(role), client.id(), forgotten, false)
                : client.parser(role);
    }

    /** Masks the forgotten secrets in a text that comes from no turn. */
    public static String mask(Forgotten forgotten, String text) {
        String masked = text;
        for (Forgetting request : forgotten.requests()) {
            for (SecretDigest secret : request.texts().secrets()) {
                masked = secret.replaceIn(masked, MASK);
            }
        }
        return masked;
    }

    public static String nameOf(String client, String conversation) {
        return client + "/" + conversation;
    }

    public static String nameOf(String client, String conversation, long turnHash) {
        return nameOf(client, conversation) + "/" + Long.toHexString(turnHash);
    }

    @Override
    public Checkpoint parse(SeekableByteChannel file, Checkpoint from, Sink sink) throws IOException {
        Checkpoint end =
                parser.parse(file, from, record -> isForgotten(record.session()) || sink.accept(without(record)));
        // The index stores it, and it has such texts as the folder and the branch.
        return new Checkpoint(
                end.offset(),
                STATE_TEXT
                        .matcher(end.state())
                        .replaceAll(text -> Matcher.quoteReplacement(
                                text.group().matches("-?\\d+") ? text.group() : mask(text.group()))));
    }

    @Override
    public boolean readsFromStart() {
        return parser.readsFromStart();
    }

    private boolean isForgotten(SessionInfo info) {
        return conversations.contains(nameOf(client, info.session()))
                || folders.stream().anyMatch((info.cwd() + "/")::startsWith);
    }

    private ParsedRecord without(ParsedRecord record) {
        SessionInfo info = record.session();
        List<Event> events = new ArrayList<>(List.of(info.masked(this::mask)));
        boolean kept = true;
        for (Event event : record.events().subList(1, record.events().size())) {
            if (event instanceof Turn turn) {
                kept = !turns.contains(nameOf(client, info.session(), turn.hash()));
                events.addAll(kept ? List.of(masked(turn)) : List.of());
            } else if (event instanceof Usage) {
                events.add(event);
            } else if (kept) {
                events.add(
                        event instanceof FileChange change
                                ? new FileChange(mask(change.path()), change.edited())
                                : event);
            }
        }
        // A record that has lost a turn is no sign of a new format.
        return new ParsedRecord(
                record.offset(),
                events,
                record.substantial() && events.size() == record.events().size(),
                record.settled());
    }

    private Turn masked(Turn turn) {
        String text = mask(turn.text());
        if (text.equals(turn.text())) {
            return turn;
        }
        return turn.showing(text).calling(turn.tool(), maskedFields(turn.arguments()));
    }

    private Map<String, @Nullable Object> maskedFields(Map<?, ?> arguments) {
        Map<String, @Nullable Object> masked = new LinkedHashMap<>();
        arguments.forEach((name, value) -> masked.put(String.valueOf(name), maskedValue(value)));
        return masked;
    }

    private @Nullable Object maskedValue(@Nullable Object value) {
        if (value instanceof Map<?, ?> fields) {
            return maskedFields(fields);
        }
        if (value instanceof List<?> items) {
            return items.stream().map(this::maskedValue).toList();
        }
        return value instanceof String text ? mask(text) : value;
    }

    private String mask(String text) {
        return mask(forgotten, text);
    }
}
