/** Claude Code and Claude Desktop. */
@NullMarked
package pibmo.recall.clients.claude;

import org.jspecify.annotations.NullMarked;
