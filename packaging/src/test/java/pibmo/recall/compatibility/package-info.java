/**
 * Checks the current build against each released commit, which it builds from git history. What is expected comes
 * from running the release: its commands, JSON, MCP tools, addresses, refs, archives and installs.
 */
package pibmo.recall.compatibility;
