/** The machine that Recall runs on, as one injected value: home, environment, clock, platform and mounts. */
@NullMarked
package pibmo.recall.host;

import org.jspecify.annotations.NullMarked;
