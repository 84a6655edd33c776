/** Reads the exports of web chats: finds their files in zips and folders, and splits them into conversations and rows. */
@NullMarked
package pibmo.recall.agent.imports;

import org.jspecify.annotations.NullMarked;
