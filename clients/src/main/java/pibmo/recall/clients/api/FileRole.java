package pibmo.recall.clients.api;

import pibmo.recall.agent.disk.RelativePath;

/**
 * Says what a file of a client is, by its path alone.
 *
 * @param conversation the id of the conversation that it belongs to; with {@code needsHeader} only a start of that, or empty
 * @param needsHeader whether only the file's first records can tell its conversation
 * @param identity equal for a conversation's file wherever its client has moved it, compressed or not; otherwise empty
 * @param projectKey the name that the client made of the project's folder, or empty
 */
public record FileRole(
        RelativePath path,
        Holds holds,
        Part part,
        String conversation,
        boolean needsHeader,
        String identity,
        String projectKey) {
    /** What there is to read in it. Where several files have one turn, the first kind here speaks for it. */
    public enum Holds {
        TRANSCRIPT,
        /** A tool's output that was too long for the transcript. */
        SAVED_OUTPUT,
        MEMORY,
        /** A list of typed prompts or of titles, which may be all that is left of a conversation. */
        PROMPTS,
        /** A long text that was pasted into a prompt, and that the list of prompts only names. */
        PASTE,
        /** A chat that was saved under a name, and does not say which conversation it copies. */
        SAVED_COPY,
        /** The folder that its project key stands for. */
        PROJECT,
        /** The tokens of requests whose turns are not worth reading. */
        USAGE,
        NOTHING
    }

    /** What it is to a conversation. */
    public enum Part {
        /** The client resumes from it. */
        MAIN,
        /** It goes back with the main files: a subagent's transcript, a saved output, a list of tasks. */
        COMPANION,
        NONE
    }

    public boolean isReadable() {
        return holds != Holds.NOTHING;
    }

    /** The file's name up to its first dot. */
    public String stem() {
        return stemOf(path.name());
    }

    public static String stemOf(String name) {
        return name.indexOf('.') < 0 ? name : name.substring(0, name.indexOf('.'));
    }
}
