/** The clients' folders, and the rules that say which of their files are kept. Nothing here writes. */
@NullMarked
package pibmo.recall.agent.source;

import org.jspecify.annotations.NullMarked;
