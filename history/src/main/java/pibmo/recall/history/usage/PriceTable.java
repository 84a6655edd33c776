package pibmo.recall.history.usage;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/** Holds the list prices that come with Recall, and the user's own in their place. */
public final class PriceTable {
    /** The day on which the prices in {@code prices.csv} were taken. */
    public static final String AS_OF = "2026-09-21";

    private static final long LARGEST_FILE = 1 << 20;

    private final Map<String, Price> prices;
    private final Optional<Path> own;
    private final Map<String, Optional<Price>> byModel = new HashMap<>();

    private PriceTable(Map<String, Price> prices, Optional<Path> own) {
        this.prices = prices;
        this.own = own;
    }

    /** Where the user's prices are looked for. */
    public static Optional<Path> usualFile(Host host) {
        return host.configHome().map(folder -> folder.resolve("pibmo/recall-prices.csv"));
    }

    /** With the prices of the named file, or else of the usual one if that exists. */
    public static PriceTable of(Host host, Optional<Path> named) {
        Map<String, Price> prices = new HashMap<>();
        try (InputStream builtIn = requireNonNull(PriceTable.class.getResourceAsStream("prices.csv"))) {
            prices.putAll(PriceFile.read("prices.csv", builtIn));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Optional<Path> own = named.or(() -> usualFile(host).filter(Files::exists));
        own.ifPresent(file -> prices.putAll(read(file)));
        return new PriceTable(prices, own);
    }

    /** The user's file, if one was read. */
    public Optional<Path> ownFile() {
        return own;
    }

    /** A model's name without the date of its release. */
    static String keyOf(String model) {
        return model.toLowerCase(Locale.ROOT).replaceFirst("-\\d{8}$", "");
    }

    Optional<Price> priceOf(String model) {
        return byModel.computeIfAbsent(model, name -> Optional.ofNullable(prices.get(keyOf(name))));
    }

    private static Map<String, Price> read(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new Failure(Failure.Kind.USAGE, file + " is no file. Name a CSV file of prices.");
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            if (Files.size(file) > LARGEST_FILE) {
                throw new Failure(Failure.Kind.USAGE, file + " is over 1 MiB. Keep only the models that you use.");
            }
            return PriceFile.read(file.toString(), bytes);
        } catch (IOException e) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "cannot read the prices in " + file + " (" + e.getMessage() + "). Save it as CSV in UTF-8.");
        }
    }
}
