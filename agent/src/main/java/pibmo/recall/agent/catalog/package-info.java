/** {@code pibmo.db}: a fast view of the ledger, the stamps last seen, and the list of runs. */
@NullMarked
package pibmo.recall.agent.catalog;

import org.jspecify.annotations.NullMarked;
