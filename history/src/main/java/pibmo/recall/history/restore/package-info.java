/** Puts conversations and files back, so that their clients resume them. */
@NullMarked
package pibmo.recall.history.restore;

import org.jspecify.annotations.NullMarked;
