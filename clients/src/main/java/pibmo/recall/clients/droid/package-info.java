/** Factory's Droid. */
@NullMarked
package pibmo.recall.clients.droid;

import org.jspecify.annotations.NullMarked;
