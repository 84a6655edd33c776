/** Works out what a request to forget covers, and records it. */
@NullMarked
package pibmo.recall.memory.forget;

import org.jspecify.annotations.NullMarked;
