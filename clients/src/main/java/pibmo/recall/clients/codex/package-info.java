/** Codex. */
@NullMarked
package pibmo.recall.clients.codex;

import org.jspecify.annotations.NullMarked;
