/** Measures the built launcher beside rsync, rclone, restic, borg and openssl. */
@NullMarked
package pibmo.recall.bench;

import org.jspecify.annotations.NullMarked;
