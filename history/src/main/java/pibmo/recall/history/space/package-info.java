/** Says what takes the room in a root. */
@NullMarked
package pibmo.recall.history.space;

import org.jspecify.annotations.NullMarked;
