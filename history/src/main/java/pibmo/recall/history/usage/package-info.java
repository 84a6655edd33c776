/** Counts requests and tokens, and prices them. */
@NullMarked
package pibmo.recall.history.usage;

import org.jspecify.annotations.NullMarked;
