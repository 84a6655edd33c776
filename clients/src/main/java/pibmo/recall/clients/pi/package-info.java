/** pi, which appends each conversation to one file, as a tree of records. */
@NullMarked
package pibmo.recall.clients.pi;

import org.jspecify.annotations.NullMarked;
