package pibmo.recall.memory.graph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.history.store.Chunk;
import pibmo.recall.memory.evidence.Evidence;
import pibmo.recall.memory.evidence.Fix;
import pibmo.recall.memory.evidence.Origin;
import pibmo.recall.memory.evidence.Run;
import pibmo.recall.memory.evidence.Work;
import pibmo.recall.memory.evidence.WorkReader;

/** Derives the links that one conversation shows. */
final class WorkLinks {
    /** Among more things than this, standing together says nothing about any two. */
    private static final int MOST_TOGETHER = 6;

    private static final Pattern COMMITTED =
            Pattern.compile("(?m)^\\[[^\\]\\n]{1,200} ([0-9a-f]{7,40}+)] ([^\\n]{1,200}+)"
                    + "(?:\\n(?: Date: [^\\n]{1,60}+\\n)? (\\d{1,6}+) files? changed)?");

    private final Work work;
    private final Node self;
    private final Map<String, Set<String>> pathsByName = new HashMap<>();
    private final List<Link> links = new ArrayList<>();

    private WorkLinks(Work work, Node self) {
        this.work = work;
        this.self = self;
    }

    /** Takes the node of the conversation, or of the one whose subagent it is. */
    static List<Link> of(Work work, Node self) {
        WorkLinks found = new WorkLinks(work, self);
        found.addTouches();
        found.addSpeech();
        found.addRuns();
        found.addFixes();
        return found.links;
    }

    private void addTouches() {
        for (Work.Touch touch : work.touches()) {
            pathsByName
                    .computeIfAbsent(Chunk.lastNameOf(touch.path()), name -> new HashSet<>())
                    .add(touch.path());
            links.add(new Link(
                    self, touch.edited() ? Edge.Kind.EDITED : Edge.Kind.READ, fileOf(touch), touch.evidence()));
        }
        int from = -1;
        for (Work.Said prompt : work.saidBy(Origin.USER)) {
            addEditedTogether(work.editsBetween(from, prompt.position()));
            from = prompt.position();
        }
        addEditedTogether(work.editsBetween(from, Integer.MAX_VALUE));
    }

    private void addEditedTogether(List<Work.Touch> edits) {
        Map<Node, Evidence> files = new HashMap<>();
        edits.forEach(edit -> files.putIfAbsent(fileOf(edit), edit.evidence()));
        addPairs(files, Edge.Kind.EDITED_WITH);
    }

    private void addSpeech() {
        for (Work.Said said : work.said()) {
            Map<Node, Evidence> named = new HashMap<>();
            for (Node node : Names.in(said.text(), this::pathOf)) {
                named.put(node, said.evidence());
                links.add(new Link(self, Edge.Kind.MENTIONS, node, said.evidence()));
            }
            addPairs(named, Edge.Kind.NAMED_WITH);
        }
    }

    private void addRuns() {
        int lastCommit = -1;
        for (Run run : work.runs()) {
            run.commands().forEach(one -> links.add(new Link(self, Edge.Kind.RAN, Node.command(one), run.call())));
            run.error().map(Node::of).ifPresent(error -> {
                links.add(new Link(self, Edge.Kind.MET, error, run.output()));
                Fix.blamedIn(run)
                        .ifPresent(command ->
                                links.add(new Link(Node.command(command), Edge.Kind.FAILED_WITH, error, run.output())));
            });
            Matcher made = COMMITTED.matcher(run.line().contains("git commit") ? run.shown() : "");
            while (made.find()) {
                Node commit = Node.commit(made.group(1), made.group(2));
                links.add(new Link(self, Edge.Kind.COMMITTED, commit, run.output()));
                int size = made.group(3) == null ? MOST_TOGETHER : Integer.parseInt(made.group(3));
                addEditsBefore(commit, work.editsBetween(lastCommit, run.position()), size);
                for (Node named : Names.in(made.group(2), this::pathOf)) {
                    links.add(new Link(commit, Edge.Kind.MENTIONS, named, run.output()));
                }
                lastCommit = run.position();
            }
        }
    }

    /** A commit holds no more files than git said, so the earlier edits went into some other commit. */
    private void addEditsBefore(Node commit, List<Work.Touch> edits, int size) {
        Set<String> paths = new HashSet<>();
        for (int at = edits.size() - 1; at >= 0 && paths.size() < size; at--) {
            Work.Touch edit = edits.get(at);
            if (paths.add(edit.path())) {
                links.add(new Link(commit, Edge.Kind.FOLLOWS_EDIT, fileOf(edit), edit.evidence()));
            }
        }
    }

    private void addFixes() {
        for (Fix fix : Fix.in(work)) {
            Map<Node, Evidence> changes = new LinkedHashMap<>();
            fix.edits().forEach(edit -> changes.put(fileOf(edit), edit.evidence()));
            if (changes.isEmpty()) {
                fix.commands()
                        .forEach(run -> run.commands().forEach(one -> changes.put(Node.command(one), run.call())));
            }
            if (changes.size() <= MOST_TOGETHER) {
                changes.forEach((change, evidence) ->
                        links.add(new Link(Node.of(fix.error()), Edge.Kind.STOPPED_AFTER, change, evidence)));
            }
        }
    }

    /** Such a link has no direction, so it starts at the lower id. */
    private void addPairs(Map<Node, Evidence> nodes, Edge.Kind kind) {
        if (nodes.size() <= MOST_TOGETHER) {
            nodes.forEach((to, evidence) -> nodes.keySet().stream()
                    .filter(from -> from.id().compareTo(to.id()) < 0)
                    .forEach(from -> links.add(new Link(from, kind, to, evidence))));
        }
    }

    /** The one file that the conversation touched and that ends so, or else the path as it was written. */
    private String pathOf(String named) {
        String path = WorkReader.within(work.conversation(), named);
        List<String> fitting = pathsByName.getOrDefault(Chunk.lastNameOf(path), Set.of()).stream()
                .filter(touched -> ("/" + touched).endsWith("/" + path))
                .toList();
        return fitting.size() == 1 ? fitting.get(0) : path;
    }

    private static Node fileOf(Work.Touch touch) {
        return Node.of(Node.Kind.FILE, touch.path());
    }
}
