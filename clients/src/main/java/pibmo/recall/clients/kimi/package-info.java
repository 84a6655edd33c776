/** Kimi Code. */
@NullMarked
package pibmo.recall.clients.kimi;

import org.jspecify.annotations.NullMarked;
