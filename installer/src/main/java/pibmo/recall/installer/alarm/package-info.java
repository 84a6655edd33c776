/** Tells the desktop when scheduled runs keep failing. */
@NullMarked
package pibmo.recall.installer.alarm;

import org.jspecify.annotations.NullMarked;
