/** Finds the conversation that made a commit or a line. */
@NullMarked
package pibmo.recall.history.blame;

import org.jspecify.annotations.NullMarked;
