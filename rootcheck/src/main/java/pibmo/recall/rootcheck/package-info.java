/** The guard: whether a path is plain local storage, and whether it can be trusted. */
@NullMarked
package pibmo.recall.rootcheck;

import org.jspecify.annotations.NullMarked;
