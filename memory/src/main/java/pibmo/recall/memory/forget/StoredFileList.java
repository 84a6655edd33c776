package pibmo.recall.memory.forget;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.forgotten.Forgetting;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.reader.ArchiveReader;
import pibmo.recall.agent.reader.StoredContent;
import pibmo.recall.agent.source.Extraction;
import pibmo.recall.agent.source.Imports;
import pibmo.recall.agent.source.Journal;
import pibmo.recall.transcript.parse.JsonFileParser;

/** Lists the stored files of every machine within reach, and picks those that a request covers. */
final class StoredFileList {
    private static final int BLOCK = 1 << 20;

    /** One stored file. */
    record Stored(String machine, Manifest.Item item) {
        StoredContent content() {
            return new StoredContent(machine, item.stored(), item.content());
        }

        /** Where it came from, which for an imported file is the export. */
        String origin() {
            boolean imported = Imports.clientOf(item.file().source()).isPresent();
            return item.first().folder()
                    + (imported
                            ? ""
                            : "/"
                                    + Extraction.databaseOf(item.file().path())
                                            .orElse(item.file().path()));
        }

        Forgetting.File asForgotten(boolean whole) {
            return new Forgetting.File(machine, item.file(), item.stored(), whole);
        }
    }

    private final ArchiveReader archive;
    private final List<Stored> all = new ArrayList<>();

    StoredFileList(ArchiveReader archive) throws DiskException {
        this.archive = archive;
        for (String machine : archive.machines()) {
            archive.manifest(machine).items().stream()
                    .filter(item -> !item.file().toString().startsWith(Journal.SOURCE + "/" + Journal.FORGOTTEN))
                    .forEach(item -> all.add(new Stored(machine, item)));
        }
    }

    List<Stored> where(Predicate<Stored> wanted) {
        return all.stream().filter(wanted).toList();
    }

    List<Path> copiesOf(List<Stored> files) {
        return files.stream()
                .flatMap(file -> archive.locateAll(file.content()).stream())
                .toList();
    }

    /** Reads every file, for the text as it is and as JSON spells it. */
    List<Stored> holding(String text) {
        String quoted = Json.quoted(text);
        String escaped = quoted.substring(1, quoted.length() - 1);
        List<String> forms = Stream.of(text, escaped, inAscii(escaped), text.replace("/", "\\/"))
                .distinct()
                .map(form -> new String(form.getBytes(UTF_8), StandardCharsets.ISO_8859_1))
                .toList();
        return all.parallelStream().filter(file -> holds(file, forms)).toList();
    }

    /** As an export of a web chat may spell it. */
    private static String inAscii(String text) {
        return text.chars()
                .mapToObj(one -> one < 0x80
                        ? Character.toString(one)
                        : "\\u" + HexFormat.of().toHexDigits((char) one))
                .collect(Collectors.joining());
    }

    private boolean holds(Stored file, List<String> forms) {
        int overlap = forms.stream().mapToInt(String::length).max().orElse(0);
        try (InputStream in =
                JsonFileParser.Form.of(file.item.file().path().text()).open(archive.open(file.content()), 0)) {
            String tail = "";
            for (byte[] block = in.readNBytes(BLOCK); block.length > 0; block = in.readNBytes(BLOCK)) {
                String bytes = tail + new String(block, StandardCharsets.ISO_8859_1);
                if (forms.stream().anyMatch(bytes::contains)) {
                    return true;
                }
                tail = bytes.substring(Math.max(0, bytes.length() - overlap));
            }
        } catch (IOException e) {
            // It is masked all the same, should that file come back.
        }
        return false;
    }
}
