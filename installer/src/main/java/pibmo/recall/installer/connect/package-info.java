/** Registers Recall with the clients, and takes exactly that out again. */
@NullMarked
package pibmo.recall.installer.connect;

import org.jspecify.annotations.NullMarked;
