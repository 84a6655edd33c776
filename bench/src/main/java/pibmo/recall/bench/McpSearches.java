package pibmo.recall.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** Times searches as an agent makes them: one after another, in a server that is already running. */
final class McpSearches {
    private static final int WARM_UP = 60;
    private static final int MEASURED = 200;

    private McpSearches() {}

    /** The seconds of each search, in rising order. They are for one to three words, from the commonest to rare ones. */
    static double[] time(String launcher, Path root, Path home) throws IOException {
        Process server = Sample.in(home, Map.of(), launcher, "mcp", "--root", root.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (Writer requests = server.outputWriter(UTF_8);
                BufferedReader replies = server.inputReader(UTF_8)) {
            ask(
                    requests,
                    replies,
                    "'id':0,'method':'initialize','params':{'protocolVersion':'2025-06-18',"
                            + "'capabilities':{},'clientInfo':{'name':'bench','version':'1'}}");
            send(requests, "'method':'notifications/initialized'");
            SplittableRandom random = new SplittableRandom(1);
            double[] seconds = new double[WARM_UP + MEASURED];
            for (int at = 0; at < seconds.length; at++) {
                String query = random.doubles(1 + at % 3)
                        .mapToObj(rarity -> Prose.word((int) Math.pow(50_000, rarity) - 1))
                        .collect(Collectors.joining(" "));
                long start = System.nanoTime();
                ask(
                        requests,
                        replies,
                        "'id':" + (at + 1)
                                + ",'method':'tools/call','params':{'name':'recall_search','arguments':{'query':'"
                                + query + "'}}");
                seconds[at] = (System.nanoTime() - start) / 1e9;
            }
            return Arrays.stream(seconds).skip(WARM_UP).sorted().toArray();
        }
    }

    private static void ask(Writer requests, BufferedReader replies, String fields) throws IOException {
        send(requests, fields);
        String reply = replies.readLine();
        if (reply == null || !reply.contains("\"result\"") || reply.contains("\"isError\":true")) {
            throw new IOException("the server answered " + reply);
        }
    }

    private static void send(Writer requests, String fields) throws IOException {
        requests.write(("{'jsonrpc':'2.0'," + fields + "}\n").replace('\'', '"'));
        requests.flush();
    }
}
