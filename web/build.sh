#!/usr/bin/env bash
# web/build.sh [CMAKE-OPTIONS...]
# Builds the program with Emscripten, and the page around it, as build-web/site.
# `./run.sh build-web` first installs what this needs. macOS runs it with bash 3.2.
set -euo pipefail

root=$(CDPATH='' cd -P -- "$(dirname -- "$0")/.." && pwd)
folder=$root/build-web
site=$folder/site
libraries=$folder/libraries
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# shellcheck source=third_party/archive.sh
source "$root/third_party/archive.sh"

# Debian's Emscripten takes a parser from there, where only Debian's own Node.js looks.
export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs
# pipx puts glad there, and a new PATH reaches only new shells.
PATH=$PATH:${HOME-}/.local/bin

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$scratch/log" 2>&1 </dev/null && return
    cat "$scratch/log" >&2
    exit 1
}

build_libraries() {
    fetch_libraries
    quietly emcmake cmake -S "$root/third_party/from_source" -B "$libraries/build" \
        -DCMAKE_BUILD_TYPE=MinSizeRel -DSOURCES="$archive" -DCMAKE_INSTALL_PREFIX="$libraries"
    quietly cmake --build "$libraries/build" --target install --parallel "$jobs"
}

build_program() {
    quietly emcmake cmake -S "$root" -B "$folder/program" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_C_FLAGS=-msimd128 -DSW_INSTALL=OFF -DSW_FETCH_IMGUI=ON "$@"
    sed -n 's/^-- \(No .*\)/\1/p' "$scratch/log" >&2 # features that a missing library switched off
    quietly cmake --build "$folder/program" --target spriteswarm_program --parallel "$jobs"
}

# Emscripten's own cover the C and C++ libraries that it links in.
copy_emscripten_licences() {
    local home
    home=$(em-config EMSCRIPTEN_ROOT)
    if [[ -f $home/LICENSE ]]; then
        cat "$home"/{LICENSE,system/lib/libc/musl/COPYRIGHT,system/lib/libcxx/LICENSE.TXT}
    else
        cat /usr/share/doc/emscripten/copyright
    fi >"$1/emscripten.txt"
}

copy_fetched_licences() {
    local name sources=$folder/program/_deps
    for name in cjson cglm imgui stb utf8proc; do
        cat "$sources/sw_$name-src"/LICENSE* >"$1/$name.txt"
    done
    grep -A2 '^// ProggyClean.ttf' "$sources/sw_imgui-src/imgui_draw.cpp" >>"$1/imgui.txt"
    sed '/\*\//q' "$folder/program/generated/glad-spriteswarm/include/glad/gl.h" >"$1/glad.txt"
}

# CMake refuses a cache that was made before the checkout moved.
made_in=$(sed -n 's/^CMAKE_CACHEFILE_DIR:INTERNAL=//p' "$folder/program/CMakeCache.txt" \
    2>/dev/null || true)
[[ $made_in -ef $folder/program ]] || rm -rf "$folder/program" "$libraries"

licences=$scratch/licences
mkdir "$licences"
if debian_release >/dev/null; then
    # emcc starts Python for each file, and a version manager's takes twice as long as Debian's.
    [[ ! -x /usr/bin/python3 ]] || export EMSDK_PYTHON=${EMSDK_PYTHON:-/usr/bin/python3}
    build_libraries
    cp -ru /usr/include/simde "$libraries/include"
    build_program "${from_archive[@]}" -DCMAKE_FIND_ROOT_PATH="$libraries" "$@"
    copy_licences "$licences"
    cp /usr/share/doc/libsimde-dev/copyright "$licences/simde.txt"
else
    build_program "$@"
    copy_fetched_licences "$licences"
fi
copy_emscripten_licences "$licences"
cp "$root/LICENSE" "$licences/spriteswarm.txt"

# The folder itself stays, for a server that is running in it.
mkdir -p "$site"
rm -rf "${site:?}"/*
cp -R "$licences" "$folder"/program/spriteswarm.{js,wasm} "$site"
"$root/web/pack.sh" "$site"
