/** The commands for what is remembered. */
@NullMarked
package pibmo.recall.cli.memory;

import org.jspecify.annotations.NullMarked;
