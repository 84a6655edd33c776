"""Stands in for launchctl, as Apple documents it. Its state is files in the working directory.

A test may add these:
  linger   the seconds for which a job stays after its program has ended, as during a first index
  denied   a folder that the job has no privacy grant for
  evicted  a path whose content is only in the cloud
"""

import os
import plistlib
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

LOADED, PID, ENDED, LEAVING = map(Path, ["loaded", "pid", "ended", "leaving"])
SECONDS_TO_UNLOAD = 4


def is_loaded():
    if LEAVING.exists() and time.time() > LEAVING.stat().st_mtime + SECONDS_TO_UNLOAD:
        LEAVING.unlink()
        LOADED.unlink()
    return LOADED.exists()


def failing(name, error):
    """The start of a command line under which opening the path in the named file, or anything now below it, fails."""
    top = Path(Path(name).read_text())
    paths = [word for path in [top, *top.rglob("*")] for word in ("-P", str(path))]
    return ["strace", "-f", "--seccomp-bpf", "-o", "/dev/null", *paths, "-e", "trace=openat", "-e", f"inject=openat:error={error}"]


def start():
    job = plistlib.loads(LOADED.read_bytes())
    assert job["StartCalendarInterval"] == [{"Minute": 0}], job
    command = job["ProgramArguments"]
    if Path("denied").exists():
        command = failing("denied", "EPERM") + command
    elif Path("evicted").exists() and not job.get("MaterializeDatalessFiles"):
        command = failing("evicted", "EDEADLK") + command
    linger = Path("linger").read_text() if Path("linger").exists() else "0"
    ENDED.unlink(missing_ok=True)
    process = subprocess.Popen(
        ["/bin/sh", "-c", f'"$@"; touch ended; sleep {linger}; rm pid', "sh", *command],
        env={"PATH": "/usr/bin:/bin", **job["EnvironmentVariables"]},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    PID.write_text(str(process.pid))


def stop():
    if PID.exists():
        os.killpg(int(PID.read_text()), signal.SIGKILL)
        PID.unlink()


verb, target = sys.argv[1], sys.argv[-1]
if verb == "print":
    sys.exit(0 if is_loaded() or not target.endswith("/com.pibmo.recall") else 113)
elif verb == "bootstrap":
    if is_loaded():
        print("Bootstrap failed: 5: Input/output error", file=sys.stderr)
        sys.exit(5)
    shutil.copy(target, LOADED)
    if plistlib.loads(LOADED.read_bytes())["RunAtLoad"]:
        start()
        # The hardest order for a caller: this run has done its work before the caller goes on.
        while Path("linger").exists() and not ENDED.exists():
            time.sleep(0.1)
        time.sleep(1)
elif verb == "kickstart":
    if "-k" in sys.argv:
        stop()
    if not PID.exists():
        start()
elif verb == "bootout":
    stop()
    LEAVING.touch()
