#!/usr/bin/env bash
# Proves that the kit works outside this checkout, in projects that `stagehand new` makes.
# Usage: .ci/adopt.sh [survivor] [packaged] [git] [dylib] [wasm] [windows] [web]    (default: all)
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$(pwd -P)

fail() {
    echo "$1" >&2
    exit "${2:-1}"
}

proofs=("$@")
[ $# -gt 0 ] || proofs=(survivor packaged git dylib wasm windows web)
for proof in "${proofs[@]}"; do
    [[ $proof =~ ^(survivor|packaged|git|dylib|wasm|windows|web)$ ]] ||
        fail "Usage: .ci/adopt.sh [survivor] [packaged] [git] [dylib] [wasm] [windows] [web]" 2
done
for tool in cargo git jq xvfb-run; do
    command -v "$tool" >/dev/null || fail "Install $tool, then run this again."
done

metadata=$(cargo metadata --locked --no-deps --format-version 1)
build=$(jq -r '.build_directory // .target_directory' <<<"$metadata")
pictures=$(jq -r .target_directory <<<"$metadata")/adopt
version=$(jq -r '.packages[] | select(.name == "fyrox-stagehand") | .version' <<<"$metadata")

work=$(cd "$(mktemp -d)" && pwd -P)
trap 'rm -rf "$work"' EXIT

# The projects find the compiled engine in this checkout's build folder. Their target folder is
# another, because their binaries have the same names as ours.
export CARGO_BUILD_BUILD_DIR=$build CARGO_TARGET_DIR=$work/target

# This checkout's profile, so that the engine is not compiled again.
played_profile='[profile.dev]
opt-level = 2
debug = false
debug-assertions = false
overflow-checks = false
[profile.dev.package.fyroxed_base]
opt-level = 1'

# The same engine, with the kit left unoptimised, since each project compiles that again.
brisk_profile=$played_profile'
[profile.dev.package.fyrox-stagehand]
opt-level = 0'

# The quickest to compile, for proofs that need an engine of their own.
quick_profile='[profile.dev]
debug = false
debug-assertions = false
overflow-checks = false
opt-level = 0'

# install_command FOLDER CARGO_WORDS: puts the command in $work/FOLDER/bin, once.
install_command() {
    local root=$work/$1
    shift
    [ -d "$root" ] || cargo install --locked --debug --root "$root" "$@"
}

# enter_project FOLDER NAME PROFILE [FLAGS]: makes a project with the command in FOLDER.
enter_project() {
    local command=$work/$1/bin/stagehand name=$2 profile=$3
    shift 3
    cd "$work"
    rm -rf "${work:?}/$name"
    "$command" new "$work/$name" "$@"
    cd "$work/$name"
    mkdir .cargo
    echo "$profile" >.cargo/config.toml
    # The template's table for "*" ends the file. Whatever its level, it would also apply to macros
    # and build scripts, and so give every crate that uses them another place in the build folder.
    sed -i.stock '/^\[profile\.dev\.package\."\*"\]$/,$d' Cargo.toml
}

build_and_test() {
    cargo build --package executor
    cargo build --package editor
    cargo test --package "$1"
    cargo run --package executor -- check
    cargo run --package executor -- --headless --frames 300 --save-dir saves --report report.json
    [ "$(jq '.pools[0].spawns > 0 and .errors == []' report.json)" = true ] ||
        fail "The new project's report has errors, or no spawns."
}

prove_survivor() {
    install_command from-path --path editor/new
    enter_project from-path adopt_survivor "$brisk_profile" --template survivor
    git add --all
    cargo metadata --format-version 1 >/dev/null
    git diff --quiet Cargo.lock || fail "A new project's lock file is out of date. Run ./dev lock."
    cargo test --locked --package adopt_survivor
    git diff --exit-code --stat || fail "Playing has changed the project's files."
}

prove_packaged() {
    local kit=$work/kit crate
    install_command from-path --path editor/new
    echo "$played_profile" >"$work/profile.toml"
    cargo package --config "$work/profile.toml" --allow-dirty \
        --package fyrox-stagehand --package fyrox-stagehand-editor
    # Unpacked where a checkout has them, so that --kit-path takes the folder.
    for crate in game:fyrox-stagehand editor:fyrox-stagehand-editor; do
        mkdir -p "$kit/${crate%:*}/stagehand"
        tar -xzmf "$CARGO_TARGET_DIR/package/${crate#*:}-$version.crate" --strip-components 1 \
            -C "$kit/${crate%:*}/stagehand"
    done
    enter_project from-path adopt_packaged "$played_profile" --style 2d --kit-path "$kit"
    # The packaged editor crate asks the registry for the other one.
    printf '\n[patch.crates-io]\nfyrox-stagehand = { path = "../kit/game/stagehand" }\n' >>Cargo.toml
    build_and_test adopt_packaged
}

prove_git() {
    local url commit
    url=file://$(jq -rn --arg path "$checkout" '$path | split("/") | map(@uri) | join("/")')
    commit=$(git rev-parse HEAD)
    [ -z "$(git status --porcelain)" ] || echo "This proves $commit, without your changes." >&2
    install_command from-git --git "$url" stagehand
    enter_project from-git adopt_git "$played_profile"
    grep -q "^fyrox-stagehand = { git = \"file://.*rev = \"$commit\"" Cargo.toml ||
        fail "The project does not take the kit from $url at $commit."
    build_and_test adopt_git
}

prove_dylib() {
    install_command from-path --path editor/new
    enter_project from-path adopt_dylib "$quick_profile"
    xvfb-run --auto-servernum "$checkout/.ci/reload.sh"
}

prove_wasm() {
    install_command from-path --path editor/new
    enter_project from-path adopt_wasm "$quick_profile"
    rustup target add wasm32-unknown-unknown
    cargo check --package executor-wasm --target wasm32-unknown-unknown --profile release-hot-reload
}

# play_in_browser PROOF NAME: exports the project that is the working directory, and plays it.
play_in_browser() {
    "$work/from-path/bin/stagehand" web --profile dev --out "$work/site"
    # Debian's Python, which has Debian's Selenium.
    /usr/bin/python3 "$checkout/.ci/browser.py" "$1" "$work/site" "$pictures/web/$2"
}

prove_web() {
    local style
    install_command from-path --path editor/new
    for style in 2d 3d; do
        enter_project from-path adopt_web "$quick_profile" --style "$style"
        # An item that is not in the registry yet.
        echo '(id: "coin")' >data/coin.item
        echo '(resource_id: "9e4b7c12-35d8-4a6e-b0f1-7c2d5a8e6199")' >data/coin.item.meta
        play_in_browser plain "$style"
    done
    enter_project from-path adopt_web "$quick_profile" --template survivor
    play_in_browser survivor survivor
    echo "The screenshots are in $pictures/web." >&2
}

# same_on_both NAME WORDS: runs the executor of the working directory on Linux, then under Wine with
# and without a window, and compares the reports.
same_on_both() {
    local name=$1 run=$work/runs/$1 way problems
    shift
    mkdir -p "$run" "$pictures/windows"
    cargo run --package executor -- "$@" --headless --save-dir "$run/linux" --report "$run/linux.json"
    cargo run "${for_windows[@]}" --package executor -- "$@" --headless \
        --save-dir "$run/headless" --report "$run/headless.json"
    xvfb-run --auto-servernum --server-args='-screen 0 1400x900x24' \
        cargo run "${for_windows[@]}" --package executor -- "$@" \
        --save-dir "$run/window" --report "$run/window.json" --screenshot "$pictures/windows/$name.png"
    for way in headless window; do
        problems=$(jq -r '.errors[], .warnings[]' "$run/$way.json")
        [ -z "$problems" ] || fail "$name had trouble on Windows ($way):"$'\n'"$problems"
        [ -s "$run/$way/slot-1.save" ] || fail "$name did not save on Windows ($way)."
        [ "$(jq .state_hash "$run/$way.json")" = "$(jq .state_hash "$run/linux.json")" ] ||
            fail "$name ends in another state on Windows ($way) than on Linux."
    done
}

prove_windows() {
    for_windows=(--target x86_64-pc-windows-gnu --config profile.dev.opt-level=1)
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=$checkout/.ci/wine.sh
    cargo test "${for_windows[@]}" --package executor --package fyrox-stagehand --test kit
    cargo run --package executor -- --headless --autoplay --mode arena --seed 1 --frames 300 \
        --save-dir "$work/bot" --record "$work/bot.jsonl"
    same_on_both sixfold --mode arena --seed 1 --frames 300 --replay "$work/bot.jsonl"
    install_command from-path --path editor/new
    enter_project from-path adopt_windows "$brisk_profile" --template survivor
    same_on_both survivor --seed 1 --replay game/tests/replay.jsonl
    echo "The screenshots are in $pictures/windows." >&2
}

for proof in "${proofs[@]}"; do
    echo "Proving: $proof" >&2
    ("prove_$proof")
done
echo "The kit works outside the checkout: ${proofs[*]}."
