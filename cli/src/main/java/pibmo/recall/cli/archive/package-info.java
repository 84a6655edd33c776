/** The commands that keep, check, configure and restore from the archive. */
@NullMarked
package pibmo.recall.cli.archive;

import org.jspecify.annotations.NullMarked;
