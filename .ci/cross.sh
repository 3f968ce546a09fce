#!/usr/bin/env bash
# Builds the library and the program for 64-bit Arm, and runs the tests of the sprite kernels under
# qemu. Debian's headers stand in for the pinned sources.
# shellcheck source=.ci/common.sh
source "$(dirname -- "$0")/common.sh"
# shellcheck source=.ci/archive.sh
source .ci/archive.sh
need "${test_packages[@]}" gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user libsimde-dev

mkdir -p "$archive/cglm/include"
cp -ru /usr/include/cglm "$archive/cglm/include"
options=(-DSW_PANEL=OFF -DFETCHCONTENT_SOURCE_DIR_SW_{CGLM="$archive/cglm",STB=/usr/include/stb})

fetch_arm64 libcmocka{0,-dev} libcjson{1,-dev} libgif{7,-dev} libglfw3{,-dev} libutf8proc{2,-dev}
cp -ru /usr/include/simde "$archive/arm64/usr/include"
libraries=$archive/arm64/usr/lib/aarch64-linux-gnu
# GLFW's own needs, X11 and the rest, are left for the loader on the real machine to find.
PKG_CONFIG_LIBDIR=$libraries/pkgconfig PKG_CONFIG_SYSROOT_DIR=$archive/arm64 \
    configure build-arm64 --toolchain cmake/toolchain-arm64.cmake "${options[@]}" -DSW_TESTS=ON \
    -DCMAKE_FIND_ROOT_PATH="$archive/arm64" -DCMAKE_EXE_LINKER_FLAGS=-Wl,--allow-shlib-undefined
compile build-arm64 spriteswarm_program tests/sprites/all
QEMU_SET_ENV=LD_LIBRARY_PATH=$libraries \
    ctest --test-dir build-arm64/tests/sprites --output-on-failure --no-tests=error --parallel "$jobs"
QEMU_SET_ENV=LD_LIBRARY_PATH=$libraries expect 'the vector kernel is NEON' \
    ctest --test-dir build-arm64/tests/sprites --verbose -R kernels
