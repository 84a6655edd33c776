/** Bytes on disk: names that survive any locale, streaming reads, and the only code that writes. */
@NullMarked
package pibmo.recall.agent.disk;

import org.jspecify.annotations.NullMarked;
