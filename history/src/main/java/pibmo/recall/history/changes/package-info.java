/** Finds what the agents did to files and repositories, and rebuilds the files. */
@NullMarked
package pibmo.recall.history.changes;

import org.jspecify.annotations.NullMarked;
