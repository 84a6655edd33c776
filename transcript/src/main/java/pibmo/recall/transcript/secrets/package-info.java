/** Finding and masking secrets. */
@NullMarked
package pibmo.recall.transcript.secrets;

import org.jspecify.annotations.NullMarked;
