#!/usr/bin/env bash
# Runs what the last release had, unedited, against today's kit and executor: the kit's tests, its
# examples, and data/.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$(pwd -P)

released=07602c3

# Released tests that assert a wrong result. Each line is a test's name, then why it is wrong.
wrong_tests=''

fail() {
    echo "$1" >&2
    exit 1
}

git cat-file -e "$released^{commit}" 2>/dev/null ||
    fail "This clone lacks the released commit $released. Fetch the whole history."
metadata=$(cargo metadata --locked --no-deps --format-version 1)
target=$(jq -r .target_directory <<<"$metadata")
build=$(jq -r '.build_directory // .target_directory' <<<"$metadata")
work=$target/compat
rm -rf "$work"
mkdir -p "$work/kit"
git archive "$released" data | tar -x -C "$work"
git archive "$released:game/stagehand" tests examples | tar -x -C "$work/kit"

# A package that depends on the kit as a game does. The released workspace's tables give it the
# versions that those tests were written for, and the profile that the engine has been built with.
write_manifest() {
    cat <<MANIFEST
[package]
name = "released"
version = "0.0.0"
edition = "2021"

[dependencies]
fyrox-stagehand = { path = "$checkout/game/stagehand" }
$(printf '%s.workspace = true\n' crc32fast fyrox fyrox-sound proptest serde serde_json tempfile thiserror)

[profile.dev.package.released]
opt-level = 0

[workspace]
MANIFEST
    git show "$released:Cargo.toml" | sed -n '/^\[workspace.dependencies\]/,$p' | grep -v 'path = '
}

test_kit() {
    local skips=() name
    while read -r name _; do
        [ -z "$name" ] || skips+=(--skip "$name")
    done <<<"$wrong_tests"
    write_manifest >"$work/kit/Cargo.toml"
    cp Cargo.lock "$work/kit"
    # The test binary runs each example.
    (cd "$work/kit" && CARGO_BUILD_BUILD_DIR=$build CARGO_TARGET_DIR=$work/target \
        cargo test --test kit -- --exact "${skips[@]}")
}

play_data() {
    local executor=$target/debug/executor mode problems
    cargo build --locked --package executor
    cd "$work"
    "$executor" check
    find data/prefabs -name '*.rgs' -exec "$executor" audit-prefab {} +
    for mode in arena galaxy; do
        "$executor" --headless --autoplay --mode "$mode" --save-dir "saves-$mode" --report "$mode.json"
        problems=$(jq -r '.errors[], .warnings[]' "$mode.json")
        [ -z "$problems" ] || fail "The released data had trouble in $mode:"$'\n'"$problems"
    done
    [ "$(jq -r .arena.outcome arena.json)" = won ] || fail "The bot did not win the released Arena."
    [ "$(jq .galaxy.blocks_broken galaxy.json)" -gt 0 ] || fail "The bot did not dig in the released Galaxy."
}

test_kit
play_data
echo "Release $released works with today's kit and executor."
