/** Qwen Code, whose records are linked like Claude Code's and hold messages like Gemini's. */
@NullMarked
package pibmo.recall.clients.qwen;

import org.jspecify.annotations.NullMarked;
