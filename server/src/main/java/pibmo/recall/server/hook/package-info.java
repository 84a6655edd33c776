/** What the clients' hooks send, and what they get back. */
@NullMarked
package pibmo.recall.server.hook;

import org.jspecify.annotations.NullMarked;
