#!/bin/sh
# Installs the PCRE2 headers, unless they are there. Prints to standard error only.
set -eu
exec >&2

has() { command -v "$1" >/dev/null 2>&1; }

has_headers() {
    if has pkg-config && pkg-config --exists libpcre2-8; then return 0; fi
    for prefix in /usr /usr/local /opt/homebrew; do
        if [ -f "$prefix/include/pcre2.h" ]; then return 0; fi
    done
    return 1
}

give_up() {
    echo "PatternRouter needs the PCRE2 headers, and $1."
    echo "Install libpcre2-dev (Debian, Ubuntu), pcre2-devel (Fedora) or pcre2 (Homebrew, Arch)."
    exit 1
}

# On macOS the built-in engine is the default, and it needs no headers.
if [ "$(uname)" = Darwin ] && [ "${PATTERN_ROUTER_ENGINE:-}" != pcre2 ]; then exit 0; fi
if has_headers; then exit 0; fi

if has apt-get; then
    as_root=
    if [ "$(id -u)" -ne 0 ]; then
        has sudo || give_up "apt-get needs root or sudo"
        as_root=sudo
    fi
    echo "Installing libpcre2-dev"
    # One broken package source fails the update, and need not stop the install.
    $as_root apt-get update -qq || true
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq libpcre2-dev || give_up "apt-get failed"
elif has brew; then
    brew install pcre2 || give_up "brew failed"
else
    give_up "neither apt-get nor brew is here"
fi
