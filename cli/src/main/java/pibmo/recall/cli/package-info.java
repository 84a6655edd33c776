/** The entry point, which turns a command line into one of the commands in the packages below. */
@NullMarked
package pibmo.recall.cli;

import org.jspecify.annotations.NullMarked;
