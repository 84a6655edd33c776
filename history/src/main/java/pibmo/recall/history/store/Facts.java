package pibmo.recall.history.store;

import java.util.List;
import java.util.stream.Stream;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.secrets.Secrets;

/**
 * Holds what some consecutive records say of their conversation. It comes out the same however the records are cut into
 * runs. A text that they do not give is empty.
 *
 * @param moved whether the conversation itself has moved to {@code cwd}
 * @param ownBranch whether its own agent named the branch, rather than a subagent
 * @param prompt the start of the first request
 */
public record Facts(
        String cwd,
        boolean moved,
        String branch,
        boolean ownBranch,
        String remote,
        String forkedFrom,
        String title,
        SessionInfo.TitleRank titleRank,
        String prompt,
        List<String> children,
        Ends ends) {
    public static final Facts NONE =
            new Facts("", false, "", false, "", "", "", SessionInfo.TitleRank.NONE, "", List.of(), Ends.NONE);

    public static final int LONGEST_TITLE = 80;

    /**
     * The anchors by which other conversations may name this one's records. One that is unknown is 0.
     *
     * @param firstPrompt which a copy of the conversation repeats
     * @param lastSpoken that of the last record with a turn, and {@code last} that of the last of any kind
     */
    public record Ends(int firstPrompt, int lastSpoken, int last) {
        static final Ends NONE = new Ends(0, 0, 0);

        Ends then(Ends later) {
            return new Ends(
                    firstPrompt == 0 ? later.firstPrompt : firstPrompt,
                    later.lastSpoken == 0 ? lastSpoken : later.lastSpoken,
                    later.last == 0 ? last : later.last);
        }
    }

    /** Those of one record. It looks for a title among the turns only if {@code needsTitle}, since that costs. */
    public static Facts of(SessionInfo info, List<Turn> turns, boolean needsTitle) {
        String request = "";
        String aside = "";
        int anchor = 0;
        for (Turn turn : turns) {
            if (turn.role() == Role.USER && !turn.marks().contains(Mark.UNCONFIRMED)) {
                anchor = anchor == 0 ? turn.anchor() : anchor;
                if (turn.marks().contains(Mark.ASIDE)) {
                    aside = turn.text();
                } else if (needsTitle && request.isEmpty()) {
                    request = Text.line(Secrets.mask(turn.text()), LONGEST_TITLE);
                }
            }
        }
        boolean byAside = info.titleRank() == SessionInfo.TitleRank.NONE && !aside.isEmpty();
        return new Facts(
                info.cwd(),
                info.moved(),
                info.branch(),
                info.agent().isEmpty() && !info.branch().isEmpty(),
                info.remote(),
                info.forkedFrom().equals(info.session()) ? "" : info.forkedFrom(),
                byAside ? aside : info.title(),
                byAside ? SessionInfo.TitleRank.FALLBACK : info.titleRank(),
                request,
                info.children(),
                new Ends(anchor, turns.isEmpty() ? 0 : info.record(), info.record()));
    }

    /** The first folder counts, since that is where the client resumes it. The last branch does. */
    public Facts then(Facts later) {
        boolean renamed = later.titleRank == titleRank && titleRank.compareTo(SessionInfo.TitleRank.MADE) >= 0;
        Facts titled = renamed || later.titleRank.compareTo(titleRank) > 0 ? later : this;
        return new Facts(
                later.moved || cwd.isEmpty() ? later.cwd : cwd,
                moved || later.moved,
                later.ownBranch || branch.isEmpty() ? later.branch : branch,
                ownBranch || later.ownBranch,
                remote.isEmpty() ? later.remote : remote,
                later.forkedFrom.isEmpty() ? forkedFrom : later.forkedFrom,
                titled.title,
                titled.titleRank,
                prompt.isEmpty() ? later.prompt : prompt,
                later.children.isEmpty()
                        ? children
                        : Stream.concat(children.stream(), later.children.stream())
                                .distinct()
                                .toList(),
                ends.then(later.ends));
    }

    /** As they may be stored. */
    public Facts masked() {
        return new Facts(
                cwd,
                moved,
                Secrets.mask(branch),
                ownBranch,
                remote,
                forkedFrom,
                title.isEmpty() ? "" : Text.line(Secrets.mask(title), LONGEST_TITLE),
                titleRank,
                prompt,
                children,
                ends);
    }

    void write(Output out) {
        out.text(cwd)
                .flag(moved)
                .text(branch)
                .flag(ownBranch)
                .text(remote)
                .text(forkedFrom)
                .text(title)
                .constant(titleRank)
                .text(prompt)
                .list(children, Output::text)
                .digest(ends.firstPrompt)
                .digest(ends.lastSpoken)
                .digest(ends.last);
    }

    static Facts from(Input in) {
        return new Facts(
                in.text(),
                in.flag(),
                in.text(),
                in.flag(),
                in.text(),
                in.text(),
                in.text(),
                in.constant(SessionInfo.TitleRank.values()),
                in.text(),
                in.list(Input::text),
                new Ends(in.digest(), in.digest(), in.digest()));
    }
}
