/** Tolerant parsing: from the bytes of a file to events. */
@NullMarked
package pibmo.recall.transcript.parse;

import org.jspecify.annotations.NullMarked;
