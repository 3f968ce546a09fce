#!/usr/bin/env bash
# bench/browser/run.sh [--count N] [--rounds N]
# Builds what peers.js needs, and runs it. On Debian it needs chromium and libsdl2-dev.
set -euo pipefail
cd -- "$(dirname -- "$0")/../.."

{
    ./run.sh build
    ./run.sh build-web
    cmake -B build-peers -DSW_PEERS=ON
    cmake --build build-peers --target export_swarm --parallel "$(nproc)"
    npm ci --prefix web --ignore-scripts --no-audit --no-fund
    npm ci --prefix bench/browser --ignore-scripts --no-audit --no-fund
    web/node_modules/.bin/esbuild bench/browser/{pixi,phaser}.ts --bundle --format=esm \
        --outdir=build-peers --log-level=warning
} >&2
exec node bench/browser/peers.js "$@"
