# shellcheck shell=sh
# Fetches what building the page needs, once. Source it from the project's folder.
tools="$PWD/target/tools"
wasm=wasm32-unknown-unknown
PATH="$tools/bin:$PWD/src/web/node_modules/.bin:$PATH"

has() { command -v "$1" >/dev/null 2>&1; }
has npm || { echo "Node.js 20 or later is needed: see https://nodejs.org" >&2; exit 1; }

# Where rustup cannot add the target, conda-forge's Rust stands in.
if [ ! -d "$tools/rust" ] && [ ! -d "$(rustc --print target-libdir --target $wasm)" ] && ! rustup target add $wasm; then
    has micromamba || { echo "Rust's $wasm target is needed, and rustup could not add it." >&2; exit 1; }
    micromamba create --quiet --yes --prefix "$tools/rust" --channel conda-forge rust=1.96.0 rust-std-$wasm=1.96.0
fi
wasm_cargo() { env PATH="$tools/rust/bin:$PATH" cargo "$@"; }

# The tool has to be of the same version as the crate.
bindgen=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
[ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $bindgen" ] ||
    cargo install wasm-bindgen-cli --version "$bindgen" --bin wasm-bindgen --no-default-features --debug --root "$tools"

[ -n "$(find src/web/node_modules/.package-lock.json -newer src/web/package-lock.json 2>/dev/null)" ] ||
    npm ci --prefix src/web --no-audit --no-fund
