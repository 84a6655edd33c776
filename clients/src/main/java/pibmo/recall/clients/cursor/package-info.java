/** Cursor: the transcripts of its agent, and its editor's database. */
@NullMarked
package pibmo.recall.clients.cursor;

import org.jspecify.annotations.NullMarked;
