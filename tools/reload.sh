#!/usr/bin/env bash
# Runs the new project in this folder as the editor's "Debug (HR)" profile does, changes its code, and
# sees through the editor's link that the reloaded script goes on spawning. It needs a display.
set -euo pipefail
export RUSTFLAGS="-C prefer-dynamic=yes"
profile=(--no-default-features --profile dev-hot-reload)

spawns() {
    jq '[.. | .spawns? // 0] | max' link/game.json 2>/dev/null || echo 0
}

spawns_pass() {
    [ "$(spawns)" -gt "$1" ]
}

wait_until() {
    for _ in $(seq 120); do
        "$@" && return
        sleep 1
    done
    tail -n 20 game.out >&2
    echo "With hot reloading, this never came true: $*" >&2
    exit 1
}

cargo build --package game_dylib --features dylib-engine "${profile[@]}"
cargo build --package executor --features dylib "${profile[@]}"
mkdir link
STAGEHAND_LINK=$PWD/link cargo run --package executor --features dylib "${profile[@]}" >game.out 2>&1 &
trap 'kill $!' EXIT
wait_until spawns_pass 3

sed -i.stock 's/self.wait = self.interval;/self.wait = self.interval * 1.5;/' game/src/launcher.rs
cargo build --package game_dylib --features dylib-engine "${profile[@]}"
wait_until grep -q "reloaded successfully" game.out
wait_until spawns_pass $(($(spawns) + 10))
