/** Gemini CLI, and Antigravity, which shares its folder. */
@NullMarked
package pibmo.recall.clients.gemini;

import org.jspecify.annotations.NullMarked;
