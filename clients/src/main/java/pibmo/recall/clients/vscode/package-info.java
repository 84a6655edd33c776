/** Copilot Chat in VS Code and its other editions. */
@NullMarked
package pibmo.recall.clients.vscode;

import org.jspecify.annotations.NullMarked;
