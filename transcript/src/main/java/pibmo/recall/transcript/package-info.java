/** Reads each client's files as turns. Damage costs only the damaged bytes, and memory never follows a file's size. */
@NullMarked
package pibmo.recall.transcript;

import org.jspecify.annotations.NullMarked;
