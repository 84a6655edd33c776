/** One run: survey the sources, decide about each changed file, write, and record. */
@NullMarked
package pibmo.recall.agent.sync;

import org.jspecify.annotations.NullMarked;
