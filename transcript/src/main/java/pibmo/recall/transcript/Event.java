package pibmo.recall.transcript;

/** One thing that a client's file says about a conversation. */
public sealed interface Event permits SessionInfo, Turn, FileChange {}
