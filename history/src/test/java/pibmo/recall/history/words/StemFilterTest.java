package pibmo.recall.history.words;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.tartarus.snowball.ext.EnglishStemmer;

class StemFilterTest {
    @Test
    void rememberedStemsAreSnowballsOwn() {
        List<String> words = new ArrayList<>();
        for (String start : List.of("a", "zzzzzzzz", "retr", "happ", "configur", "internationaliz", "sk", "dy")) {
            for (String ending : List.of("", "s", "y", "ies", "ing", "ed", "ation", "iness", "zzzz")) {
                words.add(start + ending);
            }
        }
        words.addAll(List.copyOf(words));
        List<String> stems = new ArrayList<>();

        Terms.scan(String.join(" ", words), (term, kind, start, end) -> stems.add(term));

        assertThat(stems).isEqualTo(words.stream().map(StemFilterTest::snowball).toList());
    }

    private static String snowball(String word) {
        EnglishStemmer stemmer = new EnglishStemmer();
        stemmer.setCurrent(word);
        stemmer.stem();
        return stemmer.getCurrent();
    }
}
