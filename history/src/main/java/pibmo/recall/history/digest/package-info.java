/** Sums up the work of some days, project by project. */
@NullMarked
package pibmo.recall.history.digest;

import org.jspecify.annotations.NullMarked;
