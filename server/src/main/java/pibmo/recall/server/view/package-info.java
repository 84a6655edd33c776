/** The archive as HTML. Recalled text enters only as text nodes and attribute values, or through {@link pibmo.recall.server.view.Markdown}. */
@NullMarked
package pibmo.recall.server.view;

import org.jspecify.annotations.NullMarked;
