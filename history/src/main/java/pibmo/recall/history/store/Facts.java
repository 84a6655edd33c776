package pibmo.recall.history.store;

import java.util.List;
import java.util.stream.Stream;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.secrets.Secrets;

/**
 * Holds what some consecutive records say of their conversation. It comes out the same however the records are cut into
 * runs. A text that they do not give is empty.
 *
 * @param moved whether the conversation itself has moved to {@code cwd}
 * @param ownBranch whether its own agent named the branch, rather than a subagent
 * @param prompt the start of the first prompt
 */
public record Facts(
        String cwd,
        boolean moved,
        String branch,
        boolean ownBranch,
        String forkedFrom,
        String title,
        SessionInfo.TitleRank titleRank,
        String prompt,
        List<String> children) {
    public static final Facts NONE = new Facts("", false, "", false, "", "", SessionInfo.TitleRank.NONE, "", List.of());

    public static final int LONGEST_TITLE = 80;

    public static Facts of(SessionInfo info, String prompt) {
        return new Facts(
                info.cwd(),
                info.moved(),
                info.branch(),
                info.agent().isEmpty() && !info.branch().isEmpty(),
                info.forkedFrom().equals(info.session()) ? "" : info.forkedFrom(),
                info.title(),
                info.titleRank(),
                prompt,
                info.children());
    }

    /** The first folder counts, since that is where the client resumes it. The last branch does. */
    public Facts then(Facts later) {
        Facts titled = later.titleRank != SessionInfo.TitleRank.NONE && later.titleRank.compareTo(titleRank) >= 0
                ? later
                : this;
        return new Facts(
                later.moved || cwd.isEmpty() ? later.cwd : cwd,
                moved || later.moved,
                later.ownBranch || branch.isEmpty() ? later.branch : branch,
                ownBranch || later.ownBranch,
                later.forkedFrom.isEmpty() ? forkedFrom : later.forkedFrom,
                titled.title,
                titled.titleRank,
                prompt.isEmpty() ? later.prompt : prompt,
                later.children.isEmpty()
                        ? children
                        : Stream.concat(children.stream(), later.children.stream())
                                .distinct()
                                .toList());
    }

    /** As they may be stored. */
    public Facts masked() {
        return new Facts(
                cwd,
                moved,
                Secrets.mask(branch),
                ownBranch,
                forkedFrom,
                title.isEmpty() ? "" : Text.line(Secrets.mask(title), LONGEST_TITLE),
                titleRank,
                prompt,
                children);
    }

    void write(Output out) {
        out.text(cwd)
                .flag(moved)
                .text(branch)
                .flag(ownBranch)
                .text(forkedFrom)
                .text(title)
                .constant(titleRank)
                .text(prompt)
                .list(children, Output::text);
    }

    static Facts from(Input in) {
        return new Facts(
                in.text(),
                in.flag(),
                in.text(),
                in.flag(),
                in.text(),
                in.text(),
                in.constant(SessionInfo.TitleRank.values()),
                in.text(),
                in.list(Input::text));
    }
}
