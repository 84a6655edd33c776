/** Holds all that Recall knows about ChatGPT's exports. */
@NullMarked
package pibmo.recall.clients.chatgpt;

import org.jspecify.annotations.NullMarked;
