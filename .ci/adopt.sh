#!/usr/bin/env bash
# Proves that the kit works outside this checkout, in projects that `stagehand new` makes.
# Usage: .ci/adopt.sh [packaged] [git] [dylib] [wasm]    (default: all)
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$(pwd -P)

fail() {
    echo "$1" >&2
    exit "${2:-1}"
}

proofs=("$@")
[ $# -gt 0 ] || proofs=(packaged git dylib wasm)
for proof in "${proofs[@]}"; do
    [[ $proof =~ ^(packaged|git|dylib|wasm)$ ]] ||
        fail "Usage: .ci/adopt.sh [packaged] [git] [dylib] [wasm]" 2
done
for tool in cargo git jq xvfb-run; do
    command -v "$tool" >/dev/null || fail "Install $tool, then run this again."
done

metadata=$(cargo metadata --locked --no-deps --format-version 1)
build=$(jq -r '.build_directory // .target_directory' <<<"$metadata")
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

# The quickest to compile, for proofs that need an engine of their own.
quick_profile='[profile.dev]
debug = false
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
    rm -rf "${work:?}/$name"
    "$command" new "$work/$name" "$@"
    cd "$work/$name"
    cp "$checkout/Cargo.lock" .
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

for proof in "${proofs[@]}"; do
    echo "Proving: $proof" >&2
    ("prove_$proof")
done
echo "The kit works outside the checkout: ${proofs[*]}."
