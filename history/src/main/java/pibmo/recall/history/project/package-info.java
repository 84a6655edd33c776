/** Tells which folders are one project. */
@NullMarked
package pibmo.recall.history.project;

import org.jspecify.annotations.NullMarked;
