/** The disposable index: which turns there are, where their bytes lie, and which words they have. */
@NullMarked
package pibmo.recall.history.index;

import org.jspecify.annotations.NullMarked;
