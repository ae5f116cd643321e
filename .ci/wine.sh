#!/usr/bin/env bash
# Runs a Windows program under Wine, in a prefix that is kept in the user's cache.
# Usage: .ci/wine.sh PROGRAM [WORDS]
set -euo pipefail
export WINEPREFIX=${XDG_CACHE_HOME:-$HOME/.cache}/stagehand-wine WINEDEBUG=-all LC_ALL=C.UTF-8
# Wine would offer to download .NET and a browser engine.
export WINEDLLOVERRIDES='mscoree,mshtml='

random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [ ! -e "$random" ]; then
    mkdir -p "$WINEPREFIX"
    wineboot --init >/dev/null 2>&1
fi
# Rust's standard library takes its random numbers from this library, which Wine 8 lacks.
if [ ! -e "$random" ]; then
    x86_64-w64-mingw32-gcc -shared -o "$random" -x c - -ladvapi32 <<'SOURCE'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return RtlGenRandom(bytes, count);
}
SOURCE
fi
# Windows comes with fonts for other scripts, and Wine does not.
for font in /usr/share/fonts/truetype/{dejavu/DejaVuSans.ttf,wqy/wqy-microhei.ttc}; do
    [ ! -e "$font" ] || cp --update "$font" "$WINEPREFIX/drive_c/windows/Fonts/"
done
# A server that lingers from the last program would keep to that one's display.
wineserver --wait
exec wine "$@"
