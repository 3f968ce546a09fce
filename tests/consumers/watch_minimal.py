"""Runs the minimal example on this display: it must animate, and Esc must end it."""

import subprocess
import sys
import time

from PIL import ImageGrab

with subprocess.Popen(sys.argv[1:]) as example:
    try:
        pictures = set()
        while len(pictures) < 4:  # the empty screen, and three frames
            assert example.poll() is None, "the example ended early"
            pictures.add(ImageGrab.grab().tobytes())
            time.sleep(0.05)
        subprocess.run(["xdotool", "search", "--name", "^minimal$", "windowfocus", "--sync",
                        "keydown", "Escape"], check=True)
        assert example.wait() == 0
    finally:
        example.kill()
