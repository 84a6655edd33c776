/** The archive's reading commands as MCP tools. */
@NullMarked
package pibmo.recall.server.mcp;

import org.jspecify.annotations.NullMarked;
