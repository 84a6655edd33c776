/** The commands. They put the other modules in sequence, and do all the printing. */
@NullMarked
package pibmo.recall.cli;

import org.jspecify.annotations.NullMarked;
