/** Conversations for reading: a page of turns, a brief, and related ones. All of it is bounded and masked. */
@NullMarked
package pibmo.recall.history.read;

import org.jspecify.annotations.NullMarked;
