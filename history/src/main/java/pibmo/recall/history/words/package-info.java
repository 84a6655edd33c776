/** Turns text into the terms that are indexed and searched for. */
@NullMarked
package pibmo.recall.history.words;

import org.jspecify.annotations.NullMarked;
