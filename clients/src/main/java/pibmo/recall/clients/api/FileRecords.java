package pibmo.recall.clients.api;

import java.time.Instant;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.transcript.parse.JsonValue;

/** Finds the whole contents of project files that a client's records hold beside their turns. The index keeps none of them. */
@FunctionalInterface
public interface FileRecords {
    /** Takes one record of the transcript with this role. */
    void read(JsonValue record, FileRole transcript, Sink sink);

    /** Hears what is found. */
    interface Sink {
        /** What the file of the call with this id held before the call. */
        void before(String call, String content);

        /** What it held after the call, which may only have read it. */
        void after(String call, String content);

        /** What a file held when a patch deleted it, where the record does not name the call. */
        void deleted(String path, String content);

        /**
         * A copy of a file that the client made.
         *
         * @param path absolute, or from the conversation's folder
         * @param copy where it lies in the client's folder
         */
        void backedUp(String path, RelativePath copy, Instant time);
    }
}
