#!/usr/bin/env bash
# Makes the folder and the archive that a player gets, and proves that the archive runs.
# Usage: .ci/package.sh [--windows] [OUT]    (default: package/ in the target folder)
set -euo pipefail
umask 022

fail() {
    echo "$1" >&2
    exit "${2:-1}"
}

windows=false
if [ "${1:-}" = --windows ]; then
    windows=true
    shift
fi
[[ $# -le 1 && ${1:-} != -* ]] || fail "Usage: .ci/package.sh [--windows] [OUT]" 2
for tool in cargo jq strip tar; do
    command -v "$tool" >/dev/null || fail "Install $tool, then run this again."
done
out=${1:-}
[[ -z $out || $out == /* ]] || out=$PWD/$out
cd "$(dirname "$0")/.."

checkout=$(pwd -P)

if $windows; then
    cargo build --locked --package executor --target x86_64-pc-windows-gnu
else
    cargo build --locked --package executor
fi
metadata=$(cargo metadata --locked --no-deps --format-version 1)
target=$(jq -r .target_directory <<<"$metadata")
version=$(jq -r '.packages[] | select(.name == "executor") | .version' <<<"$metadata")
name=sixfold-$version-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
archive=$name.tar.gz
if $windows; then
    name=sixfold-$version-windows-x86_64
    archive=$name.zip
fi
out=${out:-$target/package}

work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT

write_readme() {
    local program=./sixfold saves="\$HOME/.local/share/sixfold"
    if $windows; then
        program=sixfold.exe
        saves='%APPDATA%\sixfold\data'
    fi
    cat <<README
Sixfold $version

Run $program, and keep the folder data beside it. $program --help lists the flags.
Saves and settings are kept in $saves.

Arena
  A, D         run                 Shift        dash
  Space        jump, twice         Q            parry
  S            drop off a ledge    F            shoot
  J, left      light attack        K, right     heavy attack, or slam
  R            drink the held potion

Explore
  W, A, S, D   walk                Mouse        look
  Space        jump, or rise       F            fly, or land
  Left button  break a block       Right button place the held block

Both
  1-9, wheel   choose the held slot
  E            bag                 Esc          pause

README
    if $windows; then
        echo "It needs Windows 10 or later, and OpenGL 3.3."
        return
    fi
    cat <<README
It needs OpenGL 3.3, ALSA, udev and the X11 libraries. On Debian and Ubuntu:

  apt-get install libasound2 libudev1 libgl1 libegl1 libgl1-mesa-dri libglx-mesa0 \\
      libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2

Where there is no libasound2, it is called libasound2t64.
README
}

assemble() {
    local folder=$work/$name
    mkdir "$folder"
    cp -RL data LICENSE "$folder"
    write_readme >"$folder/README.txt"
    # The dev profile is the optimised one.
    if $windows; then
        x86_64-w64-mingw32-strip -o "$folder/sixfold.exe" "$target/x86_64-pc-windows-gnu/debug/executor.exe"
        (cd "$work" && zip -qr "$archive" "$name")
    else
        strip -o "$folder/sixfold" "$target/debug/executor"
        chmod -R u=rwX,go=rX "$folder"
        tar -czf "$work/$archive" --owner=0 --group=0 --numeric-owner -C "$work" "$name"
    fi
}

# Runs the archive as a player might: read-only, from another folder, and with no toolchain.
prove() {
    local installed="$work/read only games" home=$work/home as_player=() game mode problems
    mkdir "$installed" "$home"
    if $windows; then
        unzip -q "$work/$archive" -d "$installed"
        game=("$checkout/.ci/wine.sh" "$installed/$name/sixfold.exe")
    else
        tar -xzf "$work/$archive" -C "$installed"
        game=(env -i HOME="$home" PATH=/nonexistent "$installed/$name/sixfold")
    fi
    chmod -R a-w "$installed"
    # Permissions do not bind root.
    if [ "$(id -u)" = 0 ] && ! $windows; then
        as_player=(setpriv --reuid="$(id -u nobody)" --regid="$(id -g nobody)" --clear-groups)
        chmod a+rx "$work"
        chown nobody "$home"
    fi
    for mode in arena galaxy; do
        (cd "$home" && timeout 300 "${as_player[@]}" "${game[@]}" \
            --headless --autoplay --frames 120 --mode "$mode" \
            --save-dir "saves-$mode" --report "$mode.json" >"$work/log" 2>&1) ||
            fail "The packaged game failed in $mode:"$'\n'"$(tail -n 20 "$work/log")"
        problems=$(jq -r '.errors[], .warnings[], (select(.frames != 120) | "It ran \(.frames) frames of 120.")' \
            "$home/$mode.json")
        [ -z "$problems" ] || fail "The packaged game had trouble in $mode:"$'\n'"$problems"
        echo "The packaged game runs $mode." >&2
    done
}

assemble
prove
mkdir -p "$out"
rm -rf "${out:?}/$name"
mv "$work/$name" "$work/$archive" "$out"
echo "$out/$archive"
