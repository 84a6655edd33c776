package pibmo.recall.history.digest;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import pibmo.recall.history.changes.Call;
import pibmo.recall.history.changes.CommitCall;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.Brief;
import pibmo.recall.history.read.Prompts;
import pibmo.recall.history.read.Todo;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.transcript.FileChange;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Text;

/** Reads the conversations of one project for what was done within a filter's times. */
final class WorkGatherer {
    private static final int LONGEST_TEXT = 160;

    private final SearchIndex index;
    private final Filter filter;
    private final List<ProjectWork.Asked> asked = new ArrayList<>();
    private final Map<String, ProjectWork.Committed> commits = new LinkedHashMap<>();
    private final Map<String, ProjectWork.Changed> files = new TreeMap<>();
    private final List<ProjectWork.Open> open = new ArrayList<>();
    private long unasked;

    WorkGatherer(SearchIndex index, Filter filter) {
        this.index = index;
        this.filter = filter;
    }

    ProjectWork gather(String folder, List<Conversation> conversations) {
        conversations.forEach(this::read);
        return new ProjectWork(
                folder,
                asked,
                unasked,
                commits.values().stream()
                        .sorted(Comparator.comparing(ProjectWork.Committed::time))
                        .toList(),
                files.values().stream()
                        .sorted(Comparator.comparingLong(file -> -file.edits()))
                        .toList(),
                open);
    }

    private void read(Conversation conversation) {
        List<Prompts.Prompt> prompts = Prompts.of(index, conversation).stream()
                .filter(prompt -> prompt.turn().conversation() == conversation.number())
                .toList();
        List<Call> calls = Stream.concat(Stream.of(conversation), index.childrenOf(conversation).stream())
                .flatMap(one -> Call.allIn(index, one.number()).stream())
                .filter(call -> isWithin(call.turn()))
                .toList();
        List<Prompts.Prompt> within =
                prompts.stream().filter(prompt -> isWithin(prompt.turn())).toList();
        List<Prompts.Prompt> requests =
                within.stream().filter(Prompts.Prompt::asksForWork).toList();
        if (prompts.isEmpty()) {
            unasked++;
        } else if (!requests.isEmpty() || (!within.isEmpty() && !calls.isEmpty())) {
            asked.add(new ProjectWork.Asked(conversation, requests.isEmpty() ? within : requests));
            noteOpenWork(conversation, within.get(within.size() - 1));
        }
        CommitCall.among(index, calls).forEach(this::noteCommits);
        calls.stream().filter(call -> !call.failed()).forEach(this::noteFiles);
    }

    /** A commit that was amended or made again counts once, under its last hash. */
    private void noteCommits(CommitCall commit) {
        for (CommitCall.Printed made : commit.made()) {
            commits.put(
                    commit.call().conversation().id() + " " + made.subject(),
                    new ProjectWork.Committed(
                            made.hash(),
                            Text.line(made.subject(), LONGEST_TEXT),
                            commit.call().time(),
                            commit.call().ref()));
        }
    }

    /** Files outside the conversation's folder are mostly scratch files and the client's own notes. */
    private void noteFiles(Call call) {
        String folder = call.conversation().cwd() + "/";
        for (FileChange file : call.files()) {
            if (file.edited() && file.path().startsWith(folder)) {
                String path = file.path().substring(folder.length());
                files.merge(
                        path,
                        new ProjectWork.Changed(path, 1, call.ref()),
                        (earlier, later) -> new ProjectWork.Changed(path, earlier.edits() + 1, later.ref()));
            }
        }
    }

    private void noteOpenWork(Conversation conversation, Prompts.Prompt last) {
        List<TurnLocation> turns = index.turns(conversation).stream()
                .filter(turn -> turn.agent().isEmpty() && !turn.has(Mark.REWOUND))
                .toList();
        for (Todo todo : Todo.openAmong(index, turns)) {
            if (isWithin(todo.call())) {
                open.add(new ProjectWork.Open(
                        ProjectWork.Open.Kind.TODO,
                        Text.line(todo.text(), LONGEST_TEXT),
                        conversation.ref(todo.call())));
            }
        }
        // How a conversation ended is no part of a time that ends before it.
        if (!filter.covers(conversation.last().toEpochMilli())) {
            return;
        }
        Brief brief = Brief.ofWords(index, conversation);
        if (!brief.failingCommand().isEmpty()) {
            open.add(new ProjectWork.Open(
                    ProjectWork.Open.Kind.FAILING,
                    Text.line(brief.failingCommand(), LONGEST_TEXT),
                    brief.failingRef()));
        }
        if (brief.interrupted() && brief.openTodos().isEmpty() && last.asksForWork()) {
            open.add(new ProjectWork.Open(
                    ProjectWork.Open.Kind.INTERRUPTED, Text.line(last.text(), LONGEST_TEXT), last.ref()));
        }
    }

    private boolean isWithin(TurnLocation turn) {
        return filter.covers(turn.time().toEpochMilli());
    }
}
