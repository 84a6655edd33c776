package pibmo.recall.clients.api;

import java.nio.file.Path;
import java.time.Duration;

/**
 * Describes a lock that is taken by creating a folder.
 *
 * @param stale the age at which the client takes the lock over
 */
public record LockFolder(Path folder, Duration stale) {}
