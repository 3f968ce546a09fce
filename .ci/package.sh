#!/usr/bin/env bash
# Builds a copy of the checkout as a newcomer would, installs and packs it, and deletes the copy.
# Then everything that was made must work without it.
# shellcheck source=.ci/common.sh
source "$(dirname -- "$0")/common.sh"
need dpkg-dev file libsdl2-dev xvfb xauth xdotool python3-pil

copy="$scratch/a checkout"
mkdir "$copy" "$scratch/empty"
files . | xargs -0 cp --parents -t "$copy"
cp -r tests/consumers examples assets/village.{json,png} "$scratch"
git -C "$copy" init -q -b main
git -C "$copy" add -A
git -C "$copy" -c user.name=CI -c user.email=ci@localhost commit -q -m "A copy"
git clone -q --bare "$copy" "$scratch/spriteswarm.git"
cd "$scratch/empty"

echo "run.sh, from another folder"
quietly cmake -S "$copy" -B "$copy/build" -DSW_WERROR=ON
[[ -z $("$copy/run.sh" build) ]] || fail "run.sh wrote to standard output"
quietly "$copy/run.sh" render --size 320x180 -o "a picture.png"
mv "a picture.png" "$scratch/expected.png"

echo "cmake --install and cpack"
quietly cmake --install "$copy/build" --prefix "$scratch/elsewhere"
mv "$scratch/elsewhere" "$scratch/installed"
quietly cpack --config "$copy/build/CPackConfig.cmake" -B "$scratch/packages"
rm -rf "$copy"
dpkg-deb --extract "$scratch"/packages/*.deb "$scratch/deb"
mkdir "$scratch/tarball"
tar -xf "$scratch"/packages/*.tar.gz --strip-components=1 -C "$scratch/tarball"
for package in libc6 libcjson1 libegl1 libexpat1 libfreetype6 libgif7 libgl1 libglfw3 libutf8proc2; do
    expect "(^| )$package( |,|$)" dpkg-deb --field "$scratch"/packages/*.deb Depends
done
expect '^Inst spriteswarm ' apt-get install --simulate --reinstall "$scratch"/packages/*.deb

# consume NAME N [OPTIONS...] builds and runs a project that follows the manual's Nth recipe.
consume() {
    snippet cmake "$2" >"$scratch/recipe.cmake"
    quietly cmake -S "$scratch/consumers" -B "$scratch/$1" -G Ninja -DSW_WERROR=ON \
        -DRECIPE="$scratch/recipe.cmake" "${@:3}"
    compile "$scratch/$1"
    expect '^frame 2, 1 drawn$' "$scratch/$1/consumer"
}

for prefix in installed deb/usr tarball; do
    echo "$prefix: the program, find_package and pkg-config"
    quietly "$scratch/$prefix/bin/spriteswarm" render --size 320x180 -o picture.png
    cmp picture.png "$scratch/expected.png"
    rm picture.png
    consume "found-${prefix%/*}" 1 -DCMAKE_PREFIX_PATH="$scratch/$prefix"
    read -ra flags < <(PKG_CONFIG_PATH=$scratch/$prefix/lib/pkgconfig pkg-config --cflags --libs spriteswarm)
    quietly c++ "$scratch/consumers/consumer.cpp" "${flags[@]}" -o "$scratch/consumer"
    expect '^frame 2, 1 drawn$' "$scratch/consumer"
done

# play FOLDER runs the examples that were built there.
play() (
    cd "$scratch"
    xvfb-run -a -s '-screen 0 640x360x24' "$1/game" --soak 20
    xvfb-run -a -s '-screen 0 640x480x24 -noreset' timeout 60 /usr/bin/python3 \
        consumers/watch_minimal.py "$1/minimal" village.json coin
)

echo "The examples, against the installed library"
quietly cmake -S "$scratch/examples" -B "$scratch/examples/build" -G Ninja \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$scratch/installed"
compile "$scratch/examples/build" minimal game instancing
xvfb-run -a "$scratch/examples/build/instancing" 3
play "$scratch/examples/build"

echo "FetchContent from a git address, with the examples; and add_subdirectory"
consume fetched 2 -DSPRITESWARM_URL="file://$scratch/spriteswarm.git" -DEXAMPLES="$scratch/examples"
play "$scratch/fetched/examples"
git clone -q "$scratch/spriteswarm.git" "$scratch/consumers/spriteswarm"
consume added 3
