/** JSON on Jackson's streaming core, whose data binding would take longer to start than an idle run takes. */
@NullMarked
package pibmo.recall.agent.json;

import org.jspecify.annotations.NullMarked;
