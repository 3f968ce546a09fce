"""Runs the program's window on a display of its own, works it with xdotool and reads its pixels."""

import subprocess
import time

import numpy as np
from PIL import ImageGrab

from support import PROGRAM, ProgramTest, read_png

SCREEN = (1024, 768)
HAS_PANEL = b"H lists the keys" in PROGRAM.read_bytes()
BACKDROP = (70, 77, 102)  # behind a transparent background
PATIENCE = 60  # seconds; only a failing test waits that long


class WindowTest(ProgramTest):
    """There is no window manager unless a test starts one, so the window is at the top left."""

    @classmethod
    def setUpClass(cls):
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0",
             "%dx%dx24" % SCREEN], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        cls.addClassCleanup(server.communicate)
        cls.addClassCleanup(server.terminate)
        cls.display = ":" + server.stdout.readline().strip()

    def on_display(self):
        return {**self.environment, "DISPLAY": self.display}

    def xdotool(self, *words):
        done = subprocess.run(["xdotool", *map(str, words)], env=self.on_display(), text=True,
                              errors="replace", capture_output=True, timeout=PATIENCE)
        return done.stdout.strip()

    def wait_until(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            self.assertIsNone(self.process.poll(), f"it ended before {what}\n{self.log()}")
            self.assertLess(time.monotonic(), deadline, f"waited for {what}\n{self.log()}")
            time.sleep(0.02)
        return result

    def open(self, *arguments, size=(400, 300), shim=False, program=PROGRAM, caption=False,
             panel=True):
        arguments += ("--panel",) if panel and "--no-panel" not in arguments else ()
        arguments += () if caption else ("--no-caption",)
        environment = {**self.on_display(), **(self.preload("glfw_shim") if shim else {})}
        self.size = size
        self.xdotool("mousemove", *SCREEN)
        with open(self.folder / "log", "w") as log:
            self.process = subprocess.Popen(
                [program, *map(str, arguments), *(["--size", "%dx%d" % size] if size else [])],
                cwd=self.folder, env=environment, stdout=log, stderr=log)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        self.window = self.wait_until(
            lambda: self.xdotool("search", "--onlyvisible", "--name", "draw call"), "a first frame")
        self.xdotool("windowfocus", "--sync", self.window)

    def quit(self):
        """A clean exit also shows that GL recorded no error, and the sanitizers none either."""
        self.xdotool("key", "Escape")
        self.assertEqual(self.process.wait(PATIENCE), 0, self.log())

    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def wait_for_log(self, text, times=1):
        self.wait_until(lambda: self.log().count(text) >= times, f"{text!r} {times} times")

    def title(self):
        return self.xdotool("getwindowname", self.window)

    def wait_for_title(self, text, present=True):
        self.wait_until(lambda: (text in self.title()) == present, f"{text!r} in the title")

    def pixels(self):
        return np.array(ImageGrab.grab((0, 0, *self.size), xdisplay=self.display))[..., :3]

    def picture_of(self, *arguments):
        """What `render` draws at the window's size, over the window's backdrop."""
        picture = self.render(*arguments, "--size", "%dx%d" % self.size).astype(int)
        alpha = picture[..., 3:]
        return (picture[..., :3] * alpha + BACKDROP * (255 - alpha)) // 255

    def wait_for_picture(self, wanted, part=np.s_[:200]):
        """By default it leaves out the bottom of the window, where messages appear."""
        self.wait_until(lambda: np.array_equal(self.pixels()[part], wanted[part]), "the picture")

    def screenshot(self):
        """What F12 saves, which is the scene after every key so far."""
        number = self.log().count("saved ") + 1
        self.xdotool("key", "F12")
        self.wait_for_log("saved ", number)
        return read_png(self.folder / f"spriteswarm-{number:04}.png")

    def click(self, x, y):
        """The pointer waits until the control lights up, so that it is known to be there."""
        lit = [(0x4c, 0x5a, 0x88), (0x3a, 0x44, 0x66), (0xff, 0xdc, 0x8f)]
        self.xdotool("mousemove", x, y)
        self.wait_until(lambda: tuple(self.pixels()[y, x]) in lit, f"a control at {x}, {y}")
        self.xdotool("click", 1)

    def write(self, name, content):
        """Saves as most editors do: to a new file, which is then renamed."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(path.name + "~")
        draft.write_bytes(content if isinstance(content, bytes) else content.encode())
        draft.replace(path)
