package pibmo.recall.history.digest;

import java.time.Clock;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;

/**
 * Holds the work within a filter, the busiest project first.
 *
 * @param filter with the time that it starts at
 * @param leftOut the number of earlier conversations that the limit left out
 */
public record Digest(Filter filter, List<ProjectWork> projects, long leftOut) {
    public static final int USUAL_CONVERSATIONS = 200;

    /** Without a start, it covers the time from the working day before the last day. */
    public static Digest of(SearchIndex index, Filter given, int mostConversations, Clock clock) {
        Filter filter = given.since().isPresent() ? given : given.with(Filter.since(usualStart(given, clock)));
        List<Conversation> all = index.conversations(filter, Integer.MAX_VALUE);
        Map<String, List<Conversation>> byProject = all.stream()
                .limit(mostConversations)
                .sorted(Comparator.comparing(Conversation::first))
                .collect(Collectors.groupingBy(
                        one -> index.projects().folderOf(one.cwd()), TreeMap::new, Collectors.toList()));
        List<ProjectWork> projects = byProject.entrySet().stream()
                .map(project -> new WorkGatherer(index, filter).gather(project.getKey(), project.getValue()))
                .filter(work -> !work.conversations().isEmpty()
                        || !work.commits().isEmpty()
                        || !work.files().isEmpty())
                .sorted(Comparator.comparingInt(
                        work -> -work.conversations().size() - work.commits().size()))
                .toList();
        return new Digest(filter, projects, Math.max(0, all.size() - mostConversations));
    }

    public JsonObject addTo(JsonObject json) {
        return json.put("since", filter.since().orElse(null))
                .put("until", filter.until().orElse(null))
                .put("left_out", leftOut)
                .put("projects", projects.stream().map(ProjectWork::toJson).toList());
    }

    private static Instant usualStart(Filter filter, Clock clock) {
        LocalDate day = LocalDate.ofInstant(
                        filter.until().map(end -> end.minusMillis(1)).orElse(clock.instant()), clock.getZone())
                .minusDays(1);
        boolean isWeekend = day.getDayOfWeek().compareTo(DayOfWeek.FRIDAY) > 0;
        return (isWeekend ? day.with(DayOfWeek.FRIDAY) : day)
                .atStartOfDay(clock.getZone())
                .toInstant();
    }
}
