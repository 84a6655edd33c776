package pibmo.recall.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import pibmo.recall.history.digest.Digest;
import pibmo.recall.history.digest.DigestMarkdown;
import pibmo.recall.history.index.Filter;

/** Sums up some days' work. */
class DigestTest extends WithAnIndex {
    @Test
    void digestHasTheRequestsCommitsFilesAndOpenWorkOfItsTimeAsText() throws IOException {
        say("old", "Something earlier");
        say("aaaa", "Round <b>half</b> up in *cart_total*");
        run("aaaa", "Edit", "{'file_path':'/code/shop/src/cart.js','old_string':'a','new_string':'b'}", "ok", false);
        run("aaaa", "Write", "{'file_path':'/tmp/scratch.js','content':'b'}", "ok", false);
        say("aaaa", "yes, commit that");
        run("aaaa", "Bash", "{'command':'git commit -m Round'}", "[fix 0a1b2c3] Round", false);
        run("aaaa", "Bash", "{'command':'git commit --amend --no-edit'}", "[fix 4d5e6f7] Round", false);
        run("aaaa", "Bash", "{'command':'git add . && git commit -qm Quietly'}", "done", false);
        run("aaaa", "Bash", "{'command':'grep git commit -m Never'}", "nothing", false);
        run("aaaa", "Bash", "{'command':'git commit -q --amend --no-edit'}", "done", false);
        run("aaaa", "Bash", "{'command':'git commit -m Empty | tail'}", "nothing to commit", false);
        run("aaaa", "Bash", "{'command':'cd $(mktemp -d) && git commit -qm Trial'}", "done", false);
        run("aaaa", "TodoWrite", "{'todos':[{'content':'Test it','status':'pending'}]}", "ok", false);
        update();

        String markdown = index().read(found -> DigestMarkdown.of(
                Digest.of(
                        found,
                        Filter.since(Instant.parse("2026-03-01T10:30:00Z")),
                        10,
                        laptop.host().clock()),
                ZoneOffset.UTC));

        assertThat(markdown.replaceAll("`aaaa:\\p{XDigit}{8}`", "REF")).isEqualTo("""
                # Work since Sun 1 Mar 2026

                ## shop

                **Asked**

                - Round \\<b>half\\</b> up in \\*cart_total\\* (claude, Sun 1 Mar, REF)

                **Committed**

                - `4d5e6f7` Round (REF)
                - Quietly (REF)

                **Changed 1 file**

                - `src/cart.js` (REF)

                **Still open**

                - Test it (REF)
                """);
    }
}
