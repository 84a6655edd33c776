/** Finds turns: candidates from the index's postings, then a close look at their text. */
@NullMarked
package pibmo.recall.history.search;

import org.jspecify.annotations.NullMarked;
