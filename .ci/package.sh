#!/usr/bin/env bash
# Makes the folder and the archive that a player gets, and proves that the archive runs.
# Usage: .ci/package.sh [OUT]    (default: package/ in the target folder)
set -euo pipefail
umask 022

fail() {
    echo "$1" >&2
    exit "${2:-1}"
}

[[ $# -le 1 && ${1:-} != -* ]] || fail "Usage: .ci/package.sh [OUT]" 2
for tool in cargo jq strip tar; do
    command -v "$tool" >/dev/null || fail "Install $tool, then run this again."
done
out=${1:-}
[[ -z $out || $out == /* ]] || out=$PWD/$out
cd "$(dirname "$0")/.."

cargo build --locked --package executor
metadata=$(cargo metadata --locked --no-deps --format-version 1)
target=$(jq -r .target_directory <<<"$metadata")
version=$(jq -r '.packages[] | select(.name == "executor") | .version' <<<"$metadata")
name=sixfold-$version-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
out=${out:-$target/package}

work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT

write_readme() {
    cat <<README
Sixfold $version

Run ./sixfold, and keep data/ beside it. ./sixfold --help lists the flags.
Saves and settings are kept in ~/.local/share/sixfold.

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

It needs OpenGL 3.3, ALSA, udev and the X11 libraries. On Debian and Ubuntu:

  apt-get install libasound2 libudev1 libgl1 libegl1 libgl1-mesa-dri libglx-mesa0 \\
      libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2

Where there is no libasound2, it is called libasound2t64.
README
}

assemble() {
    local folder=$work/$name
    mkdir "$folder"
    # The dev profile is the optimised one.
    strip -o "$folder/sixfold" "$target/debug/executor"
    cp -RL data LICENSE "$folder"
    write_readme >"$folder/README.txt"
    chmod -R u=rwX,go=rX "$folder"
    tar -czf "$work/$name.tar.gz" --owner=0 --group=0 --numeric-owner -C "$work" "$name"
}

# Runs the archive as a player might: read-only, from another folder, and with no toolchain.
prove() {
    local installed="$work/read only games" home=$work/home as_player=() mode problems
    mkdir "$installed" "$home"
    tar -xzf "$work/$name.tar.gz" -C "$installed"
    chmod -R a-w "$installed"
    # Permissions do not bind root.
    if [ "$(id -u)" = 0 ]; then
        as_player=(setpriv --reuid="$(id -u nobody)" --regid="$(id -g nobody)" --clear-groups)
        chmod a+rx "$work"
        chown nobody "$home"
    fi
    for mode in arena galaxy; do
        (cd "$home" && timeout 300 "${as_player[@]}" env -i HOME="$home" PATH=/nonexistent \
            "$installed/$name/sixfold" --headless --autoplay --frames 120 --mode "$mode" \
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
mv "$work/$name" "$work/$name.tar.gz" "$out"
echo "$out/$name.tar.gz"
