#!/usr/bin/python3
"""Runs the swarm on spriteswarm, SDL2's renderer and LÖVE by turns, and prints their ratios.

On Debian it needs libsdl2-dev, love and imagemagick, and xvfb if there is no display.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build-peers"
WIDTH, HEIGHT, WARM_UP_FRAMES = 1920, 1080, 2


def output_of(*command: object, folder: Path) -> bytes:
    done = subprocess.run([str(word) for word in command], cwd=folder, capture_output=True)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{(done.stdout + done.stderr).decode(errors='replace')}")
    return done.stdout


def differing_share(folder: Path) -> float:
    """How much of a peer's last frame is not as we draw it, so that no peer does less work."""
    ours, theirs = (output_of("convert", name, "-depth", 8, "rgb:-", folder=folder)
                    for name in ("ours.png", "peer.png"))
    return sum(abs(a - b) > 2 for a, b in zip(ours, theirs, strict=True)) / len(ours)


def compare(count: str, alpha: str, frames: int, rounds: int, folder: Path) -> None:
    swarm = ["--scene=swarm", f"--size={WIDTH}x{HEIGHT}", f"--count={count}", f"--alpha={alpha}"]
    program = BUILD / "spriteswarm"
    output_of(program, "render", *swarm, f"--steps={frames + WARM_UP_FRAMES}", "-o", "ours.png",
              folder=folder)
    exported = output_of(BUILD / "bench/export_swarm", *swarm, folder=folder)
    (folder / "swarm.bin").write_bytes(exported)
    peers: dict[str, list[object]] = {
        "SDL2": [BUILD / "bench/peer_sdl2", *swarm, f"--frames={frames}"],
        "LÖVE": ["love", ROOT / "bench/love", WIDTH, HEIGHT, frames]}
    medians: dict[str, list[float]] = {name: [] for name in ("tuned", *peers)}
    differing = {"tuned": 0.0}
    for _ in range(rounds):
        report = json.loads(
            output_of(program, "bench", *swarm, f"--frames={frames}", "--json", folder=folder))
        medians["tuned"].append(report["runs"][0]["frame_ms"]["p50"])
        for name, command in peers.items():
            times = output_of(*command, folder=folder).split()
            medians[name].append(statistics.median(map(float, times)))
            if name not in differing:
                differing[name] = differing_share(folder)
    print(f"{count} sprites, alpha {alpha}; {report['machine']['cpu']}; "
          f"{report['machine']['renderer']}")
    for name, values in medians.items():
        frame_ms = statistics.median(values)
        print(f"{name:6}{frame_ms:10.2f} ms {frame_ms / statistics.median(medians['tuned']):7.2f}"
              f" x tuned's time; {differing[name]:.2%} of the picture differs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", default="200k")
    parser.add_argument("--alpha", default="1")
    parser.add_argument("--frames", type=int, default=5, help="timed in each round")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    if min(options.frames, options.rounds) < 1:
        parser.error("--frames and --rounds must be at least 1")
    headless = not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    for tool in ["cmake", "love", "convert"] + ["xvfb-run"] * headless:
        if not shutil.which(tool):
            sys.exit(f"{tool} is missing.\n{__doc__}")
    if headless:
        os.execvp("xvfb-run", ["xvfb-run", "-a", sys.executable, *sys.argv])
    output_of("cmake", "-B", BUILD, "-DSW_PEERS=ON", folder=ROOT)
    output_of("cmake", "--build", BUILD, "--parallel", os.cpu_count() or 1, folder=ROOT)
    with tempfile.TemporaryDirectory() as folder:
        compare(options.count, options.alpha, options.frames, options.rounds, Path(folder))


if __name__ == "__main__":
    main()
