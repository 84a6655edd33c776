/** Judges an archive and its schedule by outcomes. Only reads, and outlasts a dead mount. */
@NullMarked
package pibmo.recall.doctor;

import org.jspecify.annotations.NullMarked;
