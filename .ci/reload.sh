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
    for _ in $(seq 60); do
        "$@" && return
        sleep 1
    done
    { grep -m 1 -A 40 panicked game.out || tail -n 20 game.out; } >&2
    echo "With hot reloading, this never came true: $*" >&2
    exit 1
}

cargo build --package game_dylib --features dylib-engine "${profile[@]}"
cargo build --package executor --features dylib "${profile[@]}"
mkdir link
STAGEHAND_LINK=$PWD/link cargo run --package executor --features dylib "${profile[@]}" >game.out 2>&1 &
trap 'kill $!' EXIT
wait_until spawns_pass 3

# Three changes to the pooled script, each of which moves the code that follows it.
for round in 1 2 3; do
    sed -i.stock "s/self.age += ctx.dt;/& println!(\"{:?}\", std::collections::BTreeSet::from([\"round $round\"]));/" \
        game/src/launcher.rs
    cargo build --package game_dylib --features dylib-engine "${profile[@]}"
    wait_until grep -q "round $round" game.out
    wait_until spawns_pass $(($(spawns) + 30))
done
