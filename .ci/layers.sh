#!/usr/bin/env bash
# Checks that includes point one way. The program shares the plumbing in src/base with the library,
# and sees the rest of it only through spriteswarm.h.
# shellcheck source=.ci/common.sh
source "$(dirname -- "$0")/common.sh"

parts='base|atlas|fonts|texture|sprites|shading|gpu|maps|reload|app'
include='^\s*#\s*include\s*["<]'
status=0

# forbid FOLDER PATTERN REASON
forbid() {
    [[ -d $1 ]] || fail "there is no $1"
    if grep -rnP --include='*.[ch]' --include='*.cpp' "$2" "$1"; then
        echo "$1 $3" >&2
        status=1
    fi
}

# allow FOLDER PARTS: of our own folders, it includes only these.
allow() {
    forbid "$1" "$include(?!($2)/)($parts|src|\.\.)/" "may include only spriteswarm.h and: $2"
}

allow src/include include
allow src/base base
allow src/atlas 'base|atlas'
allow src/fonts 'base|atlas|fonts'
allow src/texture 'base|atlas|texture'
allow src/sprites 'base|atlas|fonts|sprites'
allow src/shading 'base|atlas|shading'
allow src/gpu 'base|atlas|texture|sprites|shading|gpu'
allow src/maps 'base|atlas|sprites|maps'
allow src/reload 'base|atlas|sprites|gpu|maps|reload'
allow src/app 'base|app'
allow examples examples

for folder in src/*/; do
    [[ $folder == src/app/ ]] && continue
    [[ $folder =~ ^src/($parts|include)/$ ]] || fail "$folder has no rule in $0"
    forbid "$folder" "$include(GLFW/|EGL/|SDL|imgui)" "may know nothing of windows"
    [[ $folder == src/gpu/ ]] || forbid "$folder" "$include(glad|GL|OpenGL|KHR)/" "may use no GL"
done

# Prints "FOLDER OTHER" for each include of another folder's header, subfolders counted apart.
folder_edges() {
    grep -rP --include='*.[ch]' --include='*.cpp' -o '^\s*#\s*include\s*"\K[^"]+(?=/[^/"]+")' src |
        sed -E 's|^src/(.*)/[^/]*:|\1 |' | sort -u
}

# tsort names the folders of any circle.
folder_edges | tsort >/dev/null || fail "those folders include each other in a circle"
forbid src '^\s*#\s*include\s*"([^/"]*"|\.)' "must give each of its own headers' paths from src/"
exit $status
