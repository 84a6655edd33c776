/** The commands that find and read conversations. */
@NullMarked
package pibmo.recall.cli.read;

import org.jspecify.annotations.NullMarked;
