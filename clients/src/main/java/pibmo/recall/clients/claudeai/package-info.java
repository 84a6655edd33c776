/** Holds all that Recall knows about claude.ai's exports. */
@NullMarked
package pibmo.recall.clients.claudeai;

import org.jspecify.annotations.NullMarked;
