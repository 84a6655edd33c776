/** Derives, when asked, how files, commands, errors, commits, tickets, notes and conversations are linked. */
@NullMarked
package pibmo.recall.memory.graph;

import org.jspecify.annotations.NullMarked;
