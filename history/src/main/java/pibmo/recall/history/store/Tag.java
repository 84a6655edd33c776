package pibmo.recall.history.store;

import org.apache.lucene.index.Term;
import pibmo.recall.transcript.Text;

/** Names the terms by which the index's documents are found and deleted. */
public enum Tag {
    /** Any document of a client, by its id. */
    CLIENT,
    /** A file, by its key. */
    FILE,
    /** The files of a machine. */
    MACHINE,
    /** The stored versions of one source file. */
    VERSION_OF,
    /** The files that belong to a conversation. */
    MEMBER_OF,
    PENDING,
    TROUBLED,
    SPEECHLESS,
    /** The chunks of a conversation. */
    CHUNK_OF,
    /** The chunks from a file. */
    CHUNK_IN,
    /** Those of them that its next reading replaces. */
    TAIL_IN,
    /** The chunks with a call that names a file, by that file's last name. */
    TOUCHES,
    /** The batches of requests. */
    REQUESTS,
    /** The batches from a file, and those of them that its next reading replaces. */
    REQUESTS_IN,
    TAIL_REQUESTS_IN,
    HAS_SECRET,
    HAS_UNKNOWN_WRAPPER,
    /** The chunks with a prompt, by its anchor. */
    PROMPT_AT,
    /** The texts of a conversation. */
    TEXT_OF,
    /** The texts that are part of a dialogue. */
    SPOKEN,
    /** A conversation's row, by its key. */
    ROW,
    /** The same, by its id in lower case. */
    NAMED,
    /** The same, by the folded last name of its folder and of its remote. */
    PROJECT,
    /** A note's row, by the id of the note that it replaces. */
    REPLACES,
    CHILD_OF;

    static final String FIELD = "tag";

    /** Well within Lucene's limit for a term. */
    private static final int LONGEST = 2000;

    /** For a tag that takes no value. As a prefix, it finds every value. */
    public Term term() {
        return of("");
    }

    public Term of(int anchor) {
        return of(Integer.toHexString(anchor));
    }

    public Term of(long key) {
        return of(Long.toHexString(key));
    }

    public Term of(String value) {
        return new Term(FIELD, name() + " " + Text.head(value, LONGEST));
    }
}
