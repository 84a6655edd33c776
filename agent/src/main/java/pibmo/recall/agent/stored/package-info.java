/** Reads a stored file in whichever form it has: plain, compressed, or as a patch on a later version. */
@NullMarked
package pibmo.recall.agent.stored;

import org.jspecify.annotations.NullMarked;
