package pibmo.recall.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.io.TempDir;

/** Checks that the addresses on a release's page still lead somewhere. */
class ReleasedPageIT {
    @TempDir
    Path folder;

    @ForEachRelease
    void everyAddressAnswersAlikeAndHeedsItsParameters(Release release) throws Exception {
        Homes.desktop(folder, release.build());
        Machine laptop = Homes.laptop(folder, release.build());
        Map<Address, Page.Answer> answers = new LinkedHashMap<>();
        try (Page old = new Page(laptop, release.build())) {
            for (Address address : old.crawl(
                    "",
                    "show?ref=11111111",
                    "show?ref=77777777",
                    "search?limit=1",
                    "show?ref=ffffffff",
                    "?days=never")) {
                answers.put(address, old.answer(address));
            }
        }
        assertThat(answers.keySet())
                .as("the crawl's reach")
                .extracting(Address::route)
                .contains("part-results", "part-steps", "part-text", "page.js");

        laptop.json(Build.CURRENT, "index");
        SoftAssertions softly = new SoftAssertions();
        try (Page current = new Page(laptop, Build.CURRENT)) {
            for (Address address : answers.keySet()) {
                Page.Answer before = answers.get(address);
                Page.Answer now = current.answer(address);
                softly.assertThat(now.status()).as("the status of %s", address).isEqualTo(before.status());
                softly.assertThat(now.type()).as("the type of %s", address).isEqualTo(before.type());
                softly.assertThat(now.heeded())
                        .as("the parameters that change %s", address)
                        .containsAll(before.heeded());
                softly.assertThat(now.hasFragment() || !before.hasFragment())
                        .as("%s has #%s", address, address.fragment())
                        .isTrue();
            }
        }
        softly.assertAll();
    }
}
