/** Hashes what is stored against the ledgers, and repairs it from other copies. */
@NullMarked
package pibmo.recall.agent.verify;

import org.jspecify.annotations.NullMarked;
