/** Puts the program in a stable place, and remembers how it was set up. */
@NullMarked
package pibmo.recall.installer;

import org.jspecify.annotations.NullMarked;
