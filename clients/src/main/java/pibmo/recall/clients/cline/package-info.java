/** Cline: its command line program, and its extension for editors. */
@NullMarked
package pibmo.recall.clients.cline;

import org.jspecify.annotations.NullMarked;
