#!/usr/bin/env bash
# Sets sysyc up. Each command first installs the packages that it needs.
#
#   bash setup.sh        build into build/bin, then compile and run an example
#   bash setup.sh test   build, and run all the tests
#   bash setup.sh lint   build, and run the linters
#
# The packages are Debian's. Where apt has no MLIR 22, or there is no root, the
# first command takes what the build needs from conda-forge, into build/conda.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

readonly build_packages=(
  clang-22 lld-22 llvm-22-dev llvm-22-tools libmlir-22-dev mlir-22-tools
  antlr4 libantlr4-runtime-dev libzstd-dev zlib1g-dev uuid-dev libjemalloc-dev
  cmake ninja-build ccache
)
readonly conda_llvm=22.1.0
readonly conda_packages=(
  {llvmdev,clangxx,lld}"=$conda_llvm" antlr=4.13.1 antlr-cpp-runtime=4.13.1
  zlib zstd cmake ninja python
  gxx=14 # for its library: MLIR 22's headers do not compile with GCC 16's
)
readonly run_packages=(
  qemu-user gcc-riscv64-linux-gnu libc6-dev-riscv64-cross graphviz z3
)
readonly test_packages=(
  python3 python3-psutil g++ g++-riscv64-linux-gnu gdb-multiarch chromium firefox-esr
  gcc-aarch64-linux-gnu libc6-dev-arm64-cross libclang-rt-22-dev dpkg-dev file xz-utils
)
readonly lint_packages=(
  git clang-format-22 clang-tidy-22 shellcheck flake8 mypy
)

readonly conda_prefix=$PWD/build/conda
# Why the last `install` failed, and what it lacked.
obstacle='' missing=()
cmake_options=(${SYSY_WERROR:+"-DSYSY_WERROR=$SYSY_WERROR"})

step() { printf '\n==> %s\n' "$*"; }

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

give_up() {
  cat >&2 <<END
setup.sh: $obstacle. These Debian packages, or their equivalents, are needed:

  ${missing[*]}

To build without them, put micromamba, mamba or conda on the PATH, and run
\`bash setup.sh\`. Or install them, and run this script again or plain CMake:

  cmake -S . -B build -G Ninja && cmake --build build
END
  exit 1
}

install() {
  local package as_root=()
  missing=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  obstacle="there is no apt-get"
  command -v apt-get >/dev/null || return 1
  if ((EUID != 0)); then
    obstacle="installing needs root"
    sudo true 2>/dev/null || return 1
    as_root=(sudo)
  fi
  step "Installing ${missing[*]}"
  obstacle="apt-get failed"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get --quiet)
  # One broken source fails the update, though the others may have all we need.
  "${apt[@]}" update || true
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}"
}

use_conda() {
  if [[ ! -e $conda_prefix/complete ]]; then
    local conda mlir channel=(--override-channels --channel conda-forge)
    conda=$(type -P micromamba || type -P mamba || type -P conda) || give_up
    step "Installing from conda-forge, since $obstacle"
    rm -rf "$conda_prefix"
    "$conda" create --yes --prefix "$conda_prefix" "${channel[@]}" "${conda_packages[@]}"
    # MLIR is linked statically, so its package comes alone, without the shared
    # libraries that not every mirror has. Its CMake files only want them to exist.
    mlir=$("$conda" search --json "${channel[@]}" "mlir=$conda_llvm" |
      grep -o "https\?://[^\"]*/mlir-$conda_llvm-[^\"]*" | tail -n 1)
    "$conda" install --yes --prefix "$conda_prefix" "$mlir"
    touch "$conda_prefix"/lib/lib{MLIR,mlir_{async_runtime,{c_runner,float16,runner}_utils}}.so."${conda_llvm%.*}"
    touch "$conda_prefix/complete"
  fi
  export PATH=$conda_prefix/bin:$PATH
  cmake_options+=("-DCMAKE_PREFIX_PATH=$conda_prefix" "-DCMAKE_BUILD_RPATH=$conda_prefix/lib"
    "-DCMAKE_INSTALL_RPATH=$conda_prefix/lib" -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++)
}

build() {
  step "Building"
  # The variable only chooses for a new build folder; an old one keeps its own.
  CMAKE_GENERATOR=Ninja cmake -S . -B build --log-level=WARNING "${cmake_options[@]}"
  cmake --build build --parallel "$(nproc)"
}

case "$*" in
"")
  if [[ -e $conda_prefix/complete ]] || ! install "${build_packages[@]}"; then use_conda; fi
  install "${run_packages[@]}" ||
    echo "setup.sh: $obstacle, so what needs these will name them: ${missing[*]}" >&2
  build
  action=--interpret
  if type -P qemu-riscv64 riscv64-linux-gnu-gcc >/dev/null; then action=--run; fi
  step "build/bin/sysyc $action examples/mandelbrot.sy"
  build/bin/sysyc "$action" examples/mandelbrot.sy
  ;;
test)
  install "${build_packages[@]}" "${run_packages[@]}" "${test_packages[@]}" || give_up
  build
  step "Testing"
  cmake --build build --target check
  ;;
lint)
  install "${build_packages[@]}" "${run_packages[@]}" "${lint_packages[@]}" || give_up
  build
  step "Linting"
  bash .ci/lint
  ;;
*)
  echo "usage: bash setup.sh [test | lint]" >&2
  exit 1
  ;;
esac
