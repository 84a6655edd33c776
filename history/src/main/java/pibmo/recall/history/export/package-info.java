/** The two formats in which the public recap skill reads a session: its items, and its relations. */
@NullMarked
package pibmo.recall.history.export;

import org.jspecify.annotations.NullMarked;
