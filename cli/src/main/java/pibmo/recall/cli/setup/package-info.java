/** The commands that install the program and connect the clients. */
@NullMarked
package pibmo.recall.cli.setup;

import org.jspecify.annotations.NullMarked;
