/** The one way in which everything after the ledger reads the archive. */
@NullMarked
package pibmo.recall.agent.reader;

import org.jspecify.annotations.NullMarked;
