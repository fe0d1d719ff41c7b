#!/bin/sh
# Installs whichever of Chromium, Firefox, npm and an emoji font is missing, from Debian's packages.
set -eu
missing=""
[ -n "${CHROMIUM:-}" ] || command -v chromium-headless-shell >/dev/null ||
    missing="$missing chromium-headless-shell"
[ -n "${FIREFOX:-}" ] || command -v firefox-esr >/dev/null || command -v firefox >/dev/null ||
    missing="$missing firefox-esr"
command -v npm >/dev/null || missing="$missing npm"
[ "$(uname)" != Linux ] || fc-list 2>/dev/null | grep -qi emoji ||
    missing="$missing fonts-noto-color-emoji"
[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
    echo "Install these first:$missing. CHROMIUM and FIREFOX may name browsers of your own." >&2
    exit 1
fi
[ "$(id -u)" = 0 ] && sudo="" || sudo=sudo
$sudo apt-get update -qq
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
