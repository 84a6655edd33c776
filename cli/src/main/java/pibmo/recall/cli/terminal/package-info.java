/** Standard input, output and error, and progress bars. */
@NullMarked
package pibmo.recall.cli.terminal;

import org.jspecify.annotations.NullMarked;
