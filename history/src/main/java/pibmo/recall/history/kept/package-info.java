/** The archive's files by their ledgers alone, so that nothing here depends on the index. */
@NullMarked
package pibmo.recall.history.kept;

import org.jspecify.annotations.NullMarked;
