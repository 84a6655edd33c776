/** Hands a conversation over to another client. */
@NullMarked
package pibmo.recall.history.handover;

import org.jspecify.annotations.NullMarked;
