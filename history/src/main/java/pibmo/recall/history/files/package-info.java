/** Which files make up each conversation, for search, restore, export, status and the doctor alike. */
@NullMarked
package pibmo.recall.history.files;

import org.jspecify.annotations.NullMarked;
