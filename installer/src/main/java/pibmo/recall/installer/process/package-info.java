/** The running program, and the other processes of it that it starts and supervises. */
@NullMarked
package pibmo.recall.installer.process;

import org.jspecify.annotations.NullMarked;
