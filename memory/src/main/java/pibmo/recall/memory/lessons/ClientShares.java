package pibmo.recall.memory.lessons;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.memory.evidence.Evidence;
import pibmo.recall.memory.evidence.Work;

/** Tells when an error or a variable belongs to one client, whose sandbox is then its likely cause. */
final class ClientShares {
    /** With fewer conversations of that client, or of the others, it may be chance. */
    private static final int FEWEST = 5;

    private static final double NEARLY_ALL = 0.8;

    private final Map<Long, String> clients = new HashMap<>();

    void add(Work work) {
        clients.put(work.conversation().number(), work.conversation().client());
    }

    /** Adds a sentence to each lesson of which that is true. */
    List<Lesson> addTo(List<Lesson> lessons) {
        return lessons.stream().map(this::addTo).toList();
    }

    private Lesson addTo(Lesson lesson) {
        Map<String, Long> counts = lesson.evidence().stream()
                .map(Evidence::conversation)
                .distinct()
                .collect(Collectors.groupingBy(key -> clients.getOrDefault(key, ""), Collectors.counting()));
        Map.Entry<String, Long> most = Collections.max(counts.entrySet(), Map.Entry.comparingByValue());
        int others = clients.size() - Collections.frequency(clients.values(), most.getKey());
        if (most.getValue() < Math.max(FEWEST, NEARLY_ALL * lesson.conversations()) || others < FEWEST) {
            return lesson;
        }
        String share = " Of its " + lesson.conversations() + " conversations, " + most.getValue() + " were in "
                + Clients.named(most.getKey()).map(Client::title).orElse("one client") + ".";
        return new Lesson(lesson.kind(), lesson.text() + share, lesson.subject(), lesson.refs(), lesson.evidence());
    }
}
