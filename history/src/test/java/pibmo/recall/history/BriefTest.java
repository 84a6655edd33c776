package pibmo.recall.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pibmo.recall.history.read.Brief;
import pibmo.recall.history.read.LatestWork;

/** Checks that a brief is safe to act on. */
class BriefTest extends WithAnIndex {
    /** A command that starts with "!" fails, and one with "?" is refused. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "!npm test, git add ., git commit # npm test",
                "!npm test, npm run lint # npm test",
                "!npm test, cd web && CI=1 npm run test # ''",
                "!go test ./cart -run Round, go test ./... # ''",
                "!make, !npm test, npm test # make",
                "?npm test # ''",
                "!npm test, ?npm test # npm test",
                "!grep -r walrus src | head # ''",
                "!git push, git status # git push",
                "!pytest tests/, python -m pytest tests/ # ''",
                "!npm test, npx jest # ''",
                "!golangci-lint run -c /tmp/a.yaml, mise run lint # ''",
                "!go test ./..., npm test # go test ./...",
                "!make test, make clean # make test",
                "!go build ./... && go test ./..., go test ./... # ''",
                "!mvn test, mvn spotless:apply # mvn test",
                "!mvn test, mvn -q clean verify # ''",
                "!npm test, git checkout test # npm test",
                "!python fix.py, python3 fix.py # ''"
            })
    void failureIsReportedOnlyWhileItStands(String commands, String standing) throws IOException {
        say("one", "ship it");
        for (String command : commands.split(", ", -1)) {
            run(
                    "one",
                    "Bash",
                    "{'command':'" + command.replaceFirst("^[!?]", "") + "'}",
                    command.startsWith("?") ? "Permission to use Bash has been denied." : "output",
                    command.matches("[!?].*"));
        }

        assertThat(briefOf("one").failingCommand()).isEqualTo(standing);
    }

    @Test
    void pipeDoesNotHideAFailedTest() throws IOException {
        say("one", "ship it");
        run("one", "Bash", "{'command':'go test ./... | tail -5'}", "FAIL shop/cart 0.2s", false);
        assertThat(briefOf("one").failure()).isEqualTo("FAIL shop/cart 0.2s");

        run("one", "Bash", "{'command':'go test ./... | tail -5'}", "ok shop/cart, 0 failed", false);
        assertThat(briefOf("one").failure()).isEmpty();
    }

    @Test
    void subagentWithoutItsParentIsBriefedByItsOwnTurns() throws IOException {
        addRows("one", "'isSidechain':true," + prompt("review the cart"), "'isSidechain':true," + reply("it is sound"));

        assertThat(briefOf("one"))
                .extracting(Brief::goal, Brief::lastReply)
                .containsExactly("review the cart", "it is sound");
    }

    @Test
    void whatWasRewoundOrOnlyRunInTheShellIsNoRequest() throws IOException {
        addRows(
                "one",
                linked("a", "x", prompt("use redis")),
                linked("b", "a", reply("redis")),
                linked("c", "x", prompt("use a map")),
                linked("d", "c", reply("a map")),
                linked("e", "d", prompt("<bash-input>ls</bash-input>")),
                linked("f", "e", prompt("<bash-stdout>a.js</bash-stdout>")));

        assertThat(briefOf("one"))
                .extracting(Brief::goal, Brief::lastRequest, Brief::lastReply, Brief::interrupted)
                .containsExactly("use a map", "use a map", "a map", false);
    }

    @Test
    void passingQuestionDoesNotDisplaceTheWork() throws IOException {
        say("work", "drop the old cart");
        run("work", "Bash", "{'command':'git rm src/old.js'}", "rm", false);
        say("question", "what day is it?");

        assertThat(latestIn("/code/shop/src")).isEqualTo("work");
        assertThat(briefOf("work").editedFiles()).containsExactly("/code/shop/src/old.js");
    }

    @Test
    void projectIsFoundByItsWholeNameAndNoOtherStandsIn() throws IOException {
        say("shop", "fix the cart");
        laptop.write(
                file("workshop"),
                "{\"type\":\"user\",\"cwd\":\"/code/workshop\",\"message\":{\"content\":\"sweep\"}}\n");
        laptop.write(
                file("home"),
                "{\"type\":\"user\",\"cwd\":\"" + laptop.host().path("~") + "\",\"message\":{\"content\":\"tidy\"}}\n");

        assertThat(latestIn(" Shop/")).isEqualTo("shop");
        assertThatThrownBy(() -> latestIn("garden")).hasMessageContaining("no conversation in a project named garden");
        assertThatThrownBy(() -> latestIn("~/garden")).hasMessageContaining("no conversation in");
    }

    private String latestIn(String project) {
        update();
        return index().read(found ->
                LatestWork.inProject(laptop.host(), found, project).id());
    }

    private Brief briefOf(String session) {
        update();
        return index().read(found -> Brief.of(laptop.host(), found, found.topOf(session)));
    }
}
