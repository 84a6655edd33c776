package pibmo.recall.compatibility;

import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import pibmo.recall.launcher.Serving;

/** A build's page, which can be asked for an address or crawled. */
final class Page implements AutoCloseable {
    private static final int EXAMPLES_OF_EACH_KIND = 4;
    private static final Pattern ROUTE_IN_SCRIPT = Pattern.compile("`([a-z-]+)\\?\\$\\{");
    private static final Map<String, String> TYPED =
            Map.of("q", "roundToCents", "since", "2020-01-01", "until", "2099-01-01");

    private final HttpClient client = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();
    private final Serving serving;

    /**
     * How the page answers an address.
     *
     * @param hasFragment whether it has the element that the address points into
     * @param heeded the parameters without which the answer is another
     */
    record Answer(int status, String type, boolean hasFragment, List<String> heeded) {}

    Page(Machine machine, Build build) throws IOException {
        serving = Serving.start(machine.shell, build.launcher());
    }

    /** Follows links, forms and loaded pieces from the seeds, and keeps a few addresses of each kind. */
    Set<Address> crawl(String... seeds) throws IOException, InterruptedException {
        Set<Address> found = new LinkedHashSet<>();
        Map<String, Integer> examples = new HashMap<>();
        Deque<Address> waiting = new ArrayDeque<>();
        for (String seed : seeds) {
            found.add(Address.of(seed));
        }
        waiting.addAll(found);
        while (!waiting.isEmpty()) {
            for (String link : links(get(waiting.remove()))) {
                Address address = Address.of(link);
                if (!found.contains(address)
                        && examples.merge(address.kind(), 1, Integer::sum) <= EXAMPLES_OF_EACH_KIND) {
                    found.add(address);
                    waiting.add(address);
                }
            }
        }
        return found;
    }

    Answer answer(Address address) throws IOException, InterruptedException {
        HttpResponse<String> response = get(address);
        List<String> heeded = new ArrayList<>();
        for (String parameter : address.parameters()) {
            // Asking again tells a parameter's effect from that of the clock.
            if (!get(address.without(parameter)).body().equals(response.body())
                    && get(address).body().equals(response.body())) {
                heeded.add(parameter);
            }
        }
        boolean hasFragment = !address.fragment().isEmpty()
                && Jsoup.parse(response.body()).getElementById(address.fragment()) != null;
        return new Answer(response.statusCode(), type(response), hasFragment, heeded);
    }

    @Override
    public void close() {
        serving.close();
    }

    private HttpResponse<String> get(Address address) throws IOException, InterruptedException {
        return client.send(
                HttpRequest.newBuilder(serving.address().resolve(address.toString()))
                        .timeout(Duration.ofMinutes(1))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    private static String type(HttpResponse<String> response) {
        return response.headers().firstValue("Content-Type").orElse("").split(";")[0];
    }

    private static List<String> links(HttpResponse<String> response) {
        if (type(response).endsWith("javascript")) {
            return ROUTE_IN_SCRIPT
                    .matcher(response.body())
                    .results()
                    .map(route -> route.group(1) + "?q=" + TYPED.get("q"))
                    .toList();
        }
        Document document = Jsoup.parse(response.body());
        List<String> links = new ArrayList<>();
        for (String attribute : List.of("href", "src", "data-load")) {
            links.addAll(document.select("[" + attribute + "]").eachAttr(attribute));
        }
        for (Element form : document.select("form[action]")) {
            form.select("[name]")
                    .forEach(field -> links.add(form.attr("action") + "?" + field.attr("name") + "="
                            + URLEncoder.encode(filledIn(field), StandardCharsets.UTF_8)));
        }
        links.removeIf(link -> link.startsWith("#") || link.matches("[a-z]+:.*"));
        return links;
    }

    private static String filledIn(Element field) {
        Element choice = field.select("option").last();
        return choice != null ? choice.val() : TYPED.getOrDefault(field.attr("name"), "shop");
    }
}
