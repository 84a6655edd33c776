/** Copilot CLI, which gives each conversation a folder with a log of events. */
@NullMarked
package pibmo.recall.clients.copilot;

import org.jspecify.annotations.NullMarked;
