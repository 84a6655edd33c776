/** opencode, and Kilo, which is built on it and has the same tables. */
@NullMarked
package pibmo.recall.clients.opencode;

import org.jspecify.annotations.NullMarked;
