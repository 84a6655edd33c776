/** Reads and writes a repository's vault: the team's pages and daily entries, in the EchoesVault format. */
@NullMarked
package pibmo.recall.memory.vault;

import org.jspecify.annotations.NullMarked;
