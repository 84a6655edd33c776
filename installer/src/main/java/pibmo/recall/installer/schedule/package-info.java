/** The schedulers: systemd, launchd and cron. */
@NullMarked
package pibmo.recall.installer.schedule;

import org.jspecify.annotations.NullMarked;
