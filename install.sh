#!/usr/bin/env bash
# Installs Recall for this user. In a checkout it builds first; in the tarball it needs no Java.
set -euo pipefail

here=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)

usage() {
    cat <<'END'
Usage: bash install.sh [OPTIONS]

Checks that the archive's folder is on a local disk, installs Recall under ~/.local, runs the first sync and
schedules the next. Run it again to upgrade: options that are not given again keep their values.

  --root DIR         where to keep the archive (default: pibmo/recall in your data folder)
  --consolidate DIR  also mirror it into a folder that your machines share
  --every TIME       the time between runs (default: 1h)
  --scheduler KIND   auto, systemd, launchd, cron or none
  --pack-after TIME  compress files that have not changed for that long, such as 30d
  --exclude PATTERN  keep matching files or folders out of the archive
  --machine NAME     this machine's name in the archive
  --force            accept a cloud folder or a remote mount, with its risks
  --dry-run          only print the schedule, and what would be kept
  --yes              ask nothing, even on a terminal
END
}

has() { command -v "$1" >/dev/null; }

# Maven compiles with the JDK in JAVA_HOME if that is set, so that is the one to check.
has_jdk() {
    local version
    version=$("${JAVA_HOME:+$JAVA_HOME/bin/}javac" -version 2>&1) || return 1
    [[ $version =~ javac\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 17))
}

# Prints the command that installs the given things, which are "jdk" and "maven".
install_command() {
    local install jdk sudo='sudo ' packages=()
    ((EUID != 0)) || sudo=
    if has apt-get; then
        install="${sudo}apt-get update && ${sudo}apt-get install -y" jdk=$(debian_jdk)
    elif has dnf; then
        install="${sudo}dnf install -y" jdk=java-21-openjdk-devel
    elif has pacman; then
        install="${sudo}pacman -S --needed" jdk=jdk-openjdk
    elif has zypper; then
        install="${sudo}zypper install -y" jdk=java-21-openjdk-devel
    elif has apk; then
        install="${sudo}apk add" jdk=openjdk21-jdk
    elif has brew || [[ $OSTYPE == darwin* ]]; then
        install='brew install' jdk=openjdk
    else
        install="${sudo}apt-get install -y" jdk=openjdk-17-jdk-headless
        echo "  (no known package manager is on PATH; on Debian or Ubuntu it would be:)"
    fi
    for thing in "$@"; do
        if [[ $thing == jdk ]]; then packages+=("$jdk"); else packages+=("$thing"); fi
    done
    echo "  $install ${packages[*]}"
}

# Debian 13 has no JDK 17, and the default JDK of Ubuntu 22.04 is too old.
debian_jdk() {
    if [[ $(apt-cache pkgnames openjdk-21-jdk-headless 2>/dev/null) ]]; then
        echo openjdk-21-jdk-headless
    else
        echo openjdk-17-jdk-headless
    fi
}

require_tools() {
    local missing=() names=
    if [[ -n ${JAVA_HOME:-} ]] && ! has_jdk; then
        echo "warning: JAVA_HOME ($JAVA_HOME) is not a JDK 17 or newer, so it is not used." >&2
        unset JAVA_HOME
    fi
    # Homebrew does not link its JDK into PATH.
    for prefix in "${HOMEBREW_PREFIX:-/opt/homebrew}" "${HOMEBREW_PREFIX:-/usr/local}"; do
        if [[ -x $prefix/opt/openjdk/bin/javac ]] && ! has_jdk; then export JAVA_HOME=$prefix/opt/openjdk; fi
    done
    has_jdk || { missing+=(jdk) && names='a JDK (17 or newer)'; }
    has mvn || { missing+=(maven) && names="${names:+$names and }Maven"; }
    if [[ -n $names ]]; then
        {
            echo "error: building Recall needs $names. Run this, then 'bash install.sh' again:"
            install_command "${missing[@]}"
        } >&2
        exit 1
    fi
}

for argument in "$@"; do
    if [[ $argument == -h || $argument == --help ]]; then usage && exit; fi
done

if [[ -f $here/lib/recall.jar ]]; then
    exec "$here/bin/recall" install "$@"
fi

require_tools
echo 'Building Recall (the first time, Maven downloads what it needs)...' >&2
if ! log=$(cd -- "$here" && LC_ALL=C.UTF-8 mvn -B -q -Dstyle.color=never -DskipTests package 2>&1 </dev/null); then
    printf '%s\n' "$log" >&2
    echo 'error: the build failed, as Maven says above. It needs the network the first time.' >&2
    exit 1
fi
exec "$here/packaging/target/recall/bin/recall" install "$@"
