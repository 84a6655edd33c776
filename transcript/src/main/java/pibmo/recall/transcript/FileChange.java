package pibmo.recall.transcript;

/**
 * Says that the tool call before it edits or reads a file.
 *
 * @param path as the call spells it
 */
public record FileChange(String path, boolean edited) implements Event {}
