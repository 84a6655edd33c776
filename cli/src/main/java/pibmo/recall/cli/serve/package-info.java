/** The commands that answer other programs: a browser, an agent, a client's hooks. */
@NullMarked
package pibmo.recall.cli.serve;

import org.jspecify.annotations.NullMarked;
