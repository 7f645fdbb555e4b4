# shellcheck shell=bash
# Sourced by the other scripts. Gets pinned tools into .tools/, once, and puts them on the PATH.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
tools=$PWD/.tools
export TRUNK_SKIP_VERSION_CHECK=true MAMBA_ROOT_PREFIX=$tools/mamba
PATH=$tools/bin:$PATH
# Trunk refuses any other value.
if [[ -n ${NO_COLOR:-} ]]; then export NO_COLOR=true; else unset NO_COLOR; fi

# once NAME COMMAND...: runs the command unless it has already succeeded under that name with the same arguments.
once() {
  local stamp=$tools/$1.done
  shift
  [[ -f $stamp && $(<"$stamp") == "$*" ]] && return
  mkdir -p "$tools/bin"
  "$@"
  echo "$*" >"$stamp"
}

install_packages() {
  local folder=$tools/$1 platform
  shift
  if ! command -v micromamba >/dev/null; then
    platform=$(uname -sm | sed 's/Linux /linux-/; s/Darwin /osx-/; s/x86_64/64/')
    curl --fail --location --output "$tools/micromamba.part" \
      "https://github.com/mamba-org/micromamba-releases/releases/download/2.3.2-0/micromamba-$platform"
    chmod +x "$tools/micromamba.part"
    mv "$tools/micromamba.part" "$tools/bin/micromamba"
  fi
  rm -rf "$folder"
  micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@"
}

# packages NAME PACKAGE...: a set of programs from conda-forge.
packages() {
  once "$1" install_packages "$@"
  PATH=$tools/$1/bin:$PATH
}

build_tools() {
  rustup target list --installed | grep -qx wasm32-unknown-unknown || rustup target add wasm32-unknown-unknown
  packages build trunk=0.21.14 binaryen=121
  # The same version as the crate in Cargo.toml. A debug build compiles three times as fast.
  once wasm-bindgen cargo install --locked --debug --force --root "$tools" wasm-bindgen-cli --version 0.2.131
}

# The checksum makes a change of the lock file install afresh.
install_node_modules() { npm ci --no-audit --no-fund; }

browser_tools() {
  packages node nodejs=22.22.3
  [[ -d node_modules ]] || rm -f "$tools/npm.done"
  once npm install_node_modules "$(cksum <package-lock.json)"
}
