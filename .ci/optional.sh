#!/usr/bin/env bash
# Builds the program with each optional library hidden from CMake in turn, and then with none of
# them. What is left must work, and what is gone must say so.
# shellcheck source=.ci/common.sh
source "$(dirname -- "$0")/common.sh"
need xvfb xauth python3-pil

folder=build-optional
program=$folder/spriteswarm
render=("$program" render --count 100 --size 64x64 -o "$scratch/picture.png")
/usr/bin/python3 -c 'import sys, PIL.Image
for path in sys.argv[1:]:
    PIL.Image.new("RGB", (2, 2)).save(path)' "$scratch"/sheet.{png,gif,webp}
echo '<TextureAtlas imagePath="sheet.png"><SubTexture name="a" x="0" y="0" width="2" height="2"/>
</TextureAtlas>' >"$scratch/sheet.xml"

# without LIBRARY OPTIONS...
without() {
    echo "Without $1"
    configure $folder -U 'CMAKE_DISABLE_FIND_PACKAGE_*' -U '*SW_IMGUI*'  -DCMAKE_BUILD_TYPE=Debug "${@:2}"
    compile $folder
    expect libc readelf --dynamic $program
    ! grep -E "$1" "$scratch/log" || fail "it still links $1"
}

# refuses PATTERN COMMAND...
refuses() {
    local status=0
    "${@:2}" 2>"$scratch/refusal" || status=$?
    if ((status != 1)) || ! grep -q "$1" "$scratch/refusal"; then
        fail "${*:2} gave status $status and: $(cat "$scratch/refusal")"
    fi
}

without libexpat -DCMAKE_DISABLE_FIND_PACKAGE_EXPAT=ON
refuses libexpat1-dev $program inspect "$scratch/sheet.xml"
quietly $program inspect "$scratch/sheet.gif"

without libgif -DCMAKE_DISABLE_FIND_PACKAGE_GIF=ON
refuses libgif-dev $program inspect "$scratch/sheet.gif"
quietly $program inspect "$scratch/sheet.xml"

without 'libfreetype|libfontconfig|libwebp|libyaml|libzstd' -DSW_WITH_{WEBP,YAML,ZSTD}=OFF \
    -DCMAKE_DISABLE_FIND_PACKAGE_{Freetype,Fontconfig}=ON
echo 'fileFormatVersion: 2' >"$scratch/sheet.png.meta"
refuses libyaml-dev $program inspect "$scratch/sheet.png.meta"
refuses libwebp-dev $program inspect "$scratch/sheet.webp"
echo '<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><layer>
<data encoding="base64" compression="zstd">AAAA</data></layer></map>' >"$scratch/map.tmx"
refuses libzstd-dev $program inspect "$scratch/map.tmx"
printf OTTO >"$scratch/font.otf"
refuses libfreetype-dev "${render[@]}" --font "$scratch/font.otf"
quietly "${render[@]}" --scene gallery

without libEGL -DCMAKE_DISABLE_FIND_PACKAGE_OpenGL=ON
refuses EGL env -u DISPLAY -u WAYLAND_DISPLAY "${render[@]}"
quietly xvfb-run -a "${render[@]}"

# ImGui is found through pkg-config alone.
mkdir "$scratch/no-packages"
PKG_CONFIG_LIBDIR=$scratch/no-packages without libstdc
quietly xvfb-run -a $program --count 100 --size 320x180 --frames 3

echo "With versions of them all that do not fit"
misfits=$scratch/misfits
mkdir -p "$misfits"/{EGL,backends}
touch "$misfits"/{expat.h,EGL/egl.h,imgui.h,imgui_internal.h,backends/imgui_impl_opengl3.h}
grep 'define GIFLIB_' /usr/include/gif_lib.h >"$misfits/gif_lib.h"
sed "s|^includedir=.*|includedir=$misfits|" "$(pkg-config --path imgui)" >"$misfits/imgui.pc"
PKG_CONFIG_PATH=$misfits configure "$scratch/build" -D{EXPAT,GIF,OPENGL_EGL}_INCLUDE_DIR="$misfits"
[[ $(grep -cE '^-- No (expat|giflib|EGL|Dear ImGui) ' "$scratch/log") == 4 ]] ||
    fail "they were not all switched off: $(cat "$scratch/log")"

folder=build-bare
program=$folder/spriteswarm
without 'libexpat|libgif|libEGL|libstdc' -DCMAKE_CXX_COMPILER=NOTFOUND \
    -DCMAKE_DISABLE_FIND_PACKAGE_{EXPAT,GIF,OpenGL}=ON
quietly xvfb-run -a $program --count 100 --size 320x180 --frames 3
