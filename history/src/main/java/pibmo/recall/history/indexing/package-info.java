/** Brings the index up to date with the ledgers. What it leaves depends on the archive alone. */
@NullMarked
package pibmo.recall.history.indexing;

import org.jspecify.annotations.NullMarked;
