package pibmo.recall.history.index;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import pibmo.recall.history.store.Chunk;
import pibmo.recall.history.store.Occurrence;
import pibmo.recall.history.store.Store;
import pibmo.recall.history.store.Tag;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;

/** Tells which files the tool calls edited or read, and which secrets the turns hold. */
public final class ToolUse {
    /** A tool call that edited or read a file. */
    public record Touch(TurnLocation turn, String path, boolean edited) {}

    /** A secret in a turn. */
    public record Sighting(String fingerprint, String kind, String name, TurnLocation turn) {}

    private final SearchIndex index;
    private final Store store;

    ToolUse(SearchIndex index, Store store) {
        this.index = index;
        this.store = store;
    }

    /** In the order in which they happened. */
    public List<Touch> touches(Conversation conversation) {
        return touchesIn(conversation.number(), path -> true);
    }

    /** Of files whose path ends with these names, or of which a tool gave only the end. */
    public List<Touch> touchesOf(String suffix) {
        return touchesNamed(
                Set.of(Chunk.lastNameOf(suffix)),
                path -> path.equals(suffix) || path.endsWith("/" + suffix) || suffix.endsWith("/" + path));
    }

    /** Of files whose path is or ends with one of these. */
    public List<Touch> editsOf(Set<String> ends) {
        return touchesNamed(
                        ends.stream().map(Chunk::lastNameOf).collect(Collectors.toSet()),
                        path -> ends.stream().anyMatch(path::endsWith))
                .stream()
                .filter(Touch::edited)
                .toList();
    }

    /** The conversations with a call that names a file with the last name of one of these paths. */
    public List<Long> conversationsNaming(Collection<String> paths) {
        return paths.stream()
                .map(Chunk::lastNameOf)
                .distinct()
                .flatMap(name -> store.chunks(Tag.TOUCHES.of(name), hash -> false).stream())
                .map(Chunk::conversation)
                .distinct()
                .sorted()
                .toList();
    }

    /** The earliest first. */
    public List<Sighting> secrets() {
        Map<Long, Set<Long>> hashes = new TreeMap<>();
        for (Chunk chunk : store.chunks(Tag.HAS_SECRET.term(), hash -> true)) {
            chunk.turns().stream()
                    .filter(turn -> !turn.secrets().isEmpty())
                    .forEach(turn -> hashes.computeIfAbsent(chunk.conversation(), key -> new HashSet<>())
                            .add(turn.hash()));
        }
        return hashes.entrySet().stream()
                .flatMap(one -> index.turns(one.getKey(), one.getValue()::contains).stream())
                .sorted(Comparator.comparing(TurnLocation::time))
                .flatMap(turn -> turn.copies().stream()
                        .flatMap(copy -> copy.turn().secrets().stream())
                        .distinct()
                        .map(secret -> new Sighting(secret.fingerprint(), secret.kind(), secret.name(), turn)))
                .toList();
    }

    private List<Touch> touchesNamed(Set<String> names, Predicate<String> paths) {
        return conversationsNaming(names).stream()
                .flatMap(conversation -> touchesIn(conversation, paths).stream())
                .toList();
    }

    private List<Touch> touchesIn(long conversation, Predicate<String> paths) {
        Set<Long> calls = new HashSet<>();
        Set<Long> failed = new HashSet<>();
        for (Chunk chunk : store.chunks(Tag.CHUNK_OF.of(conversation), hash -> true)) {
            for (Occurrence turn : chunk.turns()) {
                if (turn.has(Mark.FAILED) && turn.call() != 0 && turn.role() == Role.TOOL_OUTPUT) {
                    failed.add((long) turn.call());
                }
                turn.files().stream().filter(file -> paths.test(file.path())).forEach(file -> calls.add(turn.hash()));
            }
        }
        // An edit that was refused, or did not apply, is none.
        return index.turns(conversation, calls::contains).stream()
                .filter(turn -> !failed.contains(turn.call()))
                .flatMap(turn -> turn.copies().stream()
                        .flatMap(copy -> copy.turn().files().stream())
                        .filter(file -> paths.test(file.path()))
                        .distinct()
                        .map(file -> new Touch(turn, file.path(), file.edited())))
                .toList();
    }
}
