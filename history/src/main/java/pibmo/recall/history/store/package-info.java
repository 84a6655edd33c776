/** The documents of the Lucene index, and how a conversation's turns follow from them. */
@NullMarked
package pibmo.recall.history.store;

import org.jspecify.annotations.NullMarked;
