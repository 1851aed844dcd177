#!/usr/bin/env bash
# Sets sysyc up on Debian 12. Each command first installs the packages it needs.
#
#   bash setup.sh        build into build/bin, then compile and run an example
#   bash setup.sh test   build, and run all the tests
#   bash setup.sh lint   build, and run the linters
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

readonly build_packages=(
  clang-22 lld-22 llvm-22-dev llvm-22-tools libmlir-22-dev mlir-22-tools
  antlr4 libantlr4-runtime-dev libzstd-dev zlib1g-dev uuid-dev libjemalloc-dev
  cmake ninja-build ccache
  qemu-user gcc-riscv64-linux-gnu libc6-dev-riscv64-cross graphviz z3
)
readonly test_packages=(
  python3 python3-psutil g++ g++-riscv64-linux-gnu gdb-multiarch chromium
  firefox-esr gcc-aarch64-linux-gnu libc6-dev-arm64-cross
  libclang-rt-22-dev dpkg-dev file xz-utils
)
readonly lint_packages=(
  git clang-format-22 clang-tidy-22 shellcheck flake8 mypy
)

step() { printf '\n==> %s\n' "$*"; }

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

# give_up REASON PACKAGE...
give_up() {
  cat >&2 <<END
setup.sh: $1. These Debian packages, or their equivalents, are needed:

  ${*:2}

Install them and run this script again, or build with plain CMake:

  cmake -S . -B build -G Ninja && cmake --build build
END
  exit 1
}

install() {
  local package missing=() as_root=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  command -v apt-get >/dev/null || give_up "there is no apt-get" "${missing[@]}"
  if ((EUID != 0)); then
    sudo true 2>/dev/null || give_up "installing needs root" "${missing[@]}"
    as_root=(sudo)
  fi
  step "Installing ${missing[*]}"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get --quiet)
  # One broken source fails the update, though the others may have all we need.
  "${apt[@]}" update || true
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" ||
    give_up "apt-get failed" "${missing[@]}"
}

build() {
  step "Building"
  # The variable only chooses for a new build folder; an old one keeps its own.
  CMAKE_GENERATOR=Ninja cmake -S . -B build --log-level=WARNING \
    ${SYSY_WERROR:+"-DSYSY_WERROR=$SYSY_WERROR"}
  cmake --build build --parallel "$(nproc)"
}

case "$*" in
"")
  install "${build_packages[@]}"
  build
  step "build/bin/sysyc --run examples/mandelbrot.sy"
  build/bin/sysyc --run examples/mandelbrot.sy
  ;;
test)
  install "${build_packages[@]}" "${test_packages[@]}"
  build
  step "Testing"
  cmake --build build --target check
  ;;
lint)
  install "${build_packages[@]}" "${lint_packages[@]}"
  build
  step "Linting"
  bash .ci/lint
  ;;
*)
  echo "usage: bash setup.sh [test | lint]" >&2
  exit 1
  ;;
esac
