/** The local page: its HTTP server, and the routes. {@code view} makes the HTML. */
@NullMarked
package pibmo.recall.server.web;

import org.jspecify.annotations.NullMarked;
