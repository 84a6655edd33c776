/** What a model is given unasked: at the start of a conversation, and after a compaction. */
@NullMarked
package pibmo.recall.memory.context;

import org.jspecify.annotations.NullMarked;
