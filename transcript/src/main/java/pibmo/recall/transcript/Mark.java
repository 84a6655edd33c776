package pibmo.recall.transcript;

/** Says something more about a turn, or about one record of it. */
public enum Mark {
    /** The client marks this output as an error. */
    FAILED,
    /** The call was not run, or was stopped, because the user or a rule refused it. */
    REFUSED,
    /** The user's, but no request: a shell command, an answer, or feedback on a refused call. */
    ASIDE,
    /** It was put in a queue. If it was then delivered, that record stands for it. */
    QUEUED,
    /** It came out of the queue, and is one turn with the equal record that went in. */
    DELIVERED,
    /** It is the user's only if an equal record without this mark says so. Otherwise the client injected it. */
    UNCONFIRMED,
    /** It repeats, perhaps shortened, what an earlier record of this file has given. */
    SECOND_COPY,
    /** Its row can change. Of its records in one file, the last has its text. */
    REVISABLE,
    /** It lacks a part, and counts only where the conversation's transcript is lost. */
    INCOMPLETE,
    /** Its tool is the name of a wrapper that its reader does not know. */
    UNKNOWN_WRAPPER,
    /** The conversation went back to before it, or dropped it. Only a whole conversation shows this, so no parser sets it. */
    REWOUND,
    /** No turn, but a notice that the last record with this hash was only a replay. */
    RETRACTS,
    /** No turn, but a notice that the conversation went back to just before the prompt with this anchor. */
    REWINDS,
    /** No turn, but a notice that the prompt whose last record has this anchor was dropped, with its replies. */
    DROPS
}
