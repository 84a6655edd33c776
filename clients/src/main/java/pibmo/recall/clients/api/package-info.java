/** What a client must provide, and the parts that several clients share. */
@NullMarked
package pibmo.recall.clients.api;

import org.jspecify.annotations.NullMarked;
