/** The registry of clients. */
@NullMarked
package pibmo.recall.clients;

import org.jspecify.annotations.NullMarked;
