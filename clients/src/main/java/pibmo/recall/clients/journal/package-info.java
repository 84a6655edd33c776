/** Reads Recall's own journal as if a client had written it, so that notes are found and shown like conversations. */
@NullMarked
package pibmo.recall.clients.journal;

import org.jspecify.annotations.NullMarked;
