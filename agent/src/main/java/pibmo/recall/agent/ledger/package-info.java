/** The append-only record of every change. With the stored files, it is the archive's truth. */
@NullMarked
package pibmo.recall.agent.ledger;

import org.jspecify.annotations.NullMarked;
