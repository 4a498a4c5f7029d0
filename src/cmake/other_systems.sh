# shellcheck shell=bash disable=SC2154
# The commands of ./dev that build with other toolchains than this system's. ./dev sources it,
# and sets its variables.

# from_conda_forge NAME PACKAGE...: installs them once, and prints where.
from_conda_forge() {
  local prefix=$cache/$1
  if ! command -v micromamba >/dev/null; then
    echo "dev: this needs micromamba, to install from conda-forge: ${*:2}" >&2
    return 2
  fi
  [[ -d $prefix/conda-meta ]] || micromamba create -y -q -p "$prefix" -c conda-forge "${@:2}" >&2
  echo "$prefix"
}

current_libraries() {
  from_conda_forge current gcc_linux-64=14 gxx_linux-64=14 'cmake>=4' ninja pkg-config 'catch2>=3' \
    'fmt>=11' expat libboost-devel libutf8proc nlohmann_json pcre2 tomlplusplus xxhash yaml
}

# configure_current DIR PREFIX [CMAKE_OPTION...]
# conda-forge's Vectorscan crashes on a CPU without AVX-512, so the portable search takes its place.
configure_current() {
  configure "$1" -DCMAKE_PREFIX_PATH="$2" -DREWRIGHT_VECTORSCAN=OFF -DREWRIGHT_POSIX=ON "${@:3}"
}

test_current() {
  local prefix dir=$top/build/current file
  need "${build_packages[@]}" "${test_packages[@]}"
  prefix=$(current_libraries)
  # conda-forge has no md4c, and its compiler does not look at the system's files.
  for file in /usr/include/md4c*.h; do ln -sf "$file" "$prefix/include"; done
  for file in /usr/lib/*/libmd4c*; do ln -sf "$file" "$prefix/lib"; done
  for file in /usr/lib/*/pkgconfig/md4c*.pc; do
    sed "s|^prefix=.*|prefix=$prefix|; s|^libdir=.*|libdir=$prefix/lib|" "$file" \
      >"$prefix/lib/pkgconfig/${file##*/}"
  done
  cmake=$prefix/bin/cmake configure_current "$dir" "$prefix" -DREWRIGHT_TESTS=ON \
    -DCMAKE_C_COMPILER="$prefix/bin/x86_64-conda-linux-gnu-gcc" \
    -DCMAKE_CXX_COMPILER="$prefix/bin/x86_64-conda-linux-gnu-g++" \
    -DCMAKE_BUILD_TYPE=Checked -DCMAKE_CXX_FLAGS=-Og -DCMAKE_C_FLAGS=-O1 -DCMAKE_BUILD_RPATH="$prefix/lib"
  cmake=$prefix/bin/cmake run_tests "$dir" "$@"
}

# Only the libraries' headers are at hand for macOS, so nothing is linked.
compile_for_macos() {
  local prefix zig dir=$top/build/macos language
  prefix=$(current_libraries)
  zig=$(from_conda_forge zig zig)/bin/zig
  mkdir -p "$dir"
  for language in cc c++; do
    printf '#!/bin/sh\nexec "%s" %s -target aarch64-macos "$@"\n' "$zig" "$language" >"$dir/$language"
    chmod +x "$dir/$language"
  done
  configure_current "$dir" "$prefix" -DREWRIGHT_TESTS=OFF -DCMAKE_SYSTEM_NAME=Generic \
    -DCMAKE_C_COMPILER="$dir/cc" -DCMAKE_CXX_COMPILER="$dir/c++" -DCMAKE_BUILD_TYPE=Checked \
    -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DCMAKE_FIND_LIBRARY_SUFFIXES=.so \
    -DCMAKE_CXX_FLAGS='-g0 -fno-sanitize=all' -DCMAKE_C_FLAGS='-g0 -fno-sanitize=all' \
    -DCMAKE_DISABLE_FIND_PACKAGE_Catch2=ON -DIconv_IS_BUILT_IN=ON "${unity[@]}"
  compile "$dir" rewright_main rewright_cli
}

# Unpacks Debian's arm64 libraries into the cache, which leaves the system's packages as they are.
arm64_libraries() {
  local root=$cache/arm64 scratch package options
  if [[ ! -d $root ]]; then
    scratch=$(mktemp -d)
    mkdir -p "$scratch/lists/partial" "$scratch/archives/partial" "$cache"
    options=(-qq -o APT::Architecture=arm64 -o APT::Architectures::=arm64 -o Debug::NoLocking=true
      -o Dir::State::Lists="$scratch/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$scratch"
      -o APT::Sandbox::User="$(id -un)")
    apt-get "${options[@]}" update >&2
    apt-get "${options[@]}" install -y --download-only --no-install-recommends \
      libboost-program-options-dev libexpat1-dev libfmt-dev libpcre2-dev libtomlplusplus-dev \
      libutf8proc-dev libvectorscan-dev libxxhash-dev libyaml-dev >&2
    # The cross compiler has its own C and C++ libraries.
    rm -f "$scratch"/archives/{libc6,libc-dev,libgcc,libstdc,linux-libc}*.deb
    for package in "$scratch"/archives/*.deb; do dpkg-deb -x "$package" "$scratch/root"; done
    mv "$scratch/root" "$root"
    rm -rf "$scratch"
  fi
  echo "$root"
}

package_arm64() {
  local root dir=$top/build/arm64
  need "${build_packages[@]}" g++-aarch64-linux-gnu qemu-user
  root=$(arm64_libraries)
  PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_LIBDIR=$root/usr/lib/aarch64-linux-gnu/pkgconfig \
    configure "$dir" -DREWRIGHT_TESTS=OFF -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
    -DCMAKE_FIND_ROOT_PATH="$root" -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64 \
    -DCMAKE_BUILD_TYPE=Optimised -DCMAKE_CXX_FLAGS='-O2 -DNDEBUG' -DCMAKE_C_FLAGS='-O2 -DNDEBUG'
  compile "$dir" tarball
  cp "$dir"/packages/*.tar.gz "$top/build/packages"
}
