#!/usr/bin/env bash
# Holds maps that are made at random to the pictures of Tiled's own tmxrasterizer.
# shellcheck source=.ci/common.sh
source "$(dirname -- "$0")/common.sh"
need "${test_packages[@]}" tiled=tmxrasterizer
./run.sh build

SW_TEST_TILED=1 env -C tests/program /usr/bin/python3 -B -m unittest test_maps.AgainstTiled
