package pibmo.recall.installer.connect;

import java.nio.file.Path;
import pibmo.recall.agent.json.JsonException;

/** Adds Recall's part to one of a client's files, and takes it out. An empty text stands for a file that is not there. */
sealed interface Edit permits HooksEdit, JsonServerEdit, TomlServerEdit, SkillEdit, PluginEdit {

    Path file();

    /** Takes a text without Recall's part. */
    String add(String text) throws JsonException;

    /** Also takes out what has become empty, unless the text from before connecting had it. */
    String remove(String text, String original) throws JsonException;

    /** Adds Recall's part, or brings it up to date. */
    default String update(String text, String original) throws JsonException {
        return isIn(text) ? text : add(remove(text, original));
    }

    /** Whether the text has all that {@link #add} would put there, however its client has laid that out since. */
    boolean isIn(String text) throws JsonException;
}
