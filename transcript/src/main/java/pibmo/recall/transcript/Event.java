package pibmo.recall.transcript;

/** Represents one thing that a client's file says about a conversation. */
public sealed interface Event permits SessionInfo, Turn, FileChange, Usage {}
