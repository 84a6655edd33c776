/** What all commands are built from. */
@NullMarked
package pibmo.recall.cli.command;

import org.jspecify.annotations.NullMarked;
