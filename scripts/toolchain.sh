# shellcheck shell=bash
# Switches the calling shell to another Rust toolchain: rustup's, or conda-forge's where rustup
# cannot fetch one. Source it from the root of the workspace.

# Usage: use_conda_rust NAME PACKAGE...
use_conda_rust() {
    local prefix=$PWD/target/toolchains/$1
    shift
    if [[ ! -x $prefix/bin/rustc ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "rustup cannot fetch this toolchain, and there is no micromamba to install $*" >&2
            return 1
        fi
        echo "Taking $* from conda-forge, since rustup has none to give." >&2
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
    fi
    export PATH=$prefix/bin:$PATH
}

# Usage: use_targets wasm32-unknown-unknown
use_targets() {
    # One toolchain serves every target that CI needs, so that it is fetched once.
    local others=(rust-std-{wasm32-unknown-unknown,x86_64-pc-windows-msvc,aarch64-apple-darwin}"=1.96.0")
    rustup target add "$@" || use_conda_rust cross rust=1.96.0 rust-src=1.96.0 "${others[@]}"
}

# Usage: use_rust 1.91
use_rust() {
    if rustup toolchain install "$1" --profile minimal --no-self-update; then
        export RUSTUP_TOOLCHAIN=$1
    else
        use_conda_rust "$1" "rust=$1"
    fi
}
