"""`render --duration`: GIFs and PNG sequences."""

import os
import pty
import resource
import signal
import subprocess
import unittest

import numpy as np
from PIL import Image, ImageSequence

from support import PROGRAM, ProgramTest, noise, read_png

HAS_GIF = b"cannot write GIFs" not in PROGRAM.read_bytes()


class AnimationTest(ProgramTest):
    def setUp(self):
        super().setUp()
        pixels = noise(32, 6)
        pixels[noise(32, 6, seed=2)[..., 0] < 90] = 0
        self.cells = np.split(pixels, 4, axis=1)
        self.strip = [self.save_image("strip.png", pixels), "--grid", "4x1", "--scene", "single"]

    def made(self):
        return sorted(path.name for path in self.folder.iterdir() if path.name != "strip.png")


class Sequences(AnimationTest):
    def test_frames_fall_exactly_on_their_times(self):
        # 1/11 s is no whole number of ticks: steps of it, added up, would miss each second.
        self.run_program("render", *self.strip, "--fps", 1, "--duration", 6, "--rate", 11,
                         "-o", "f%04d.png")
        self.assertEqual(self.made(), [f"f{frame:04}.png" for frame in range(66)])
        for frame, name in enumerate(self.made()):
            self.assert_same(read_png(self.folder / name), self.cells[frame // 11 % 4], 0, name)

    def test_sprites_move_as_they_do_with_steps(self):
        swarm = ["--scene", "swarm", "--count", 40, "--size", "96x64", "--time", 2]
        self.run_program("render", *swarm, "--duration", 0.1, "--rate", 60, "-o", "f%d.png")
        self.assert_same(read_png(self.folder / "f5.png"), self.render(*swarm, "--steps", 5))

    def test_a_name_is_never_a_format(self):
        self.run_program("render", *self.strip, "--duration", 1, "--rate", 2, "-o", "%s%n%02d%.PNG")
        self.assertEqual(self.made(), ["%s%n00%.PNG", "%s%n01%.PNG"])

    def test_wrong_usage_is_refused_before_the_sheet_is_read(self):
        for arguments, advice in [
                (["-o", "a.jpg"], ".png or .gif"),
                (["-o", "a.png", "--duration", 1], "name%04d.png"),
                (["-o", "a%04d.png"], "--duration"),
                (["-o", "a.gif", "--rate", 10], "--duration"),
                (["-o", "a.gif", "--duration", 1, "--rate", 60], "at most 50")]:
            self.assertIn(advice, self.run_program("render", "no.png", *arguments, status=2).stderr)
        self.assertEqual(self.made(), [])

    def test_progress_shows_only_on_a_terminal(self):
        arguments = ["render", *self.strip, "--duration", "0.1", "-o", "f%d.png"]
        self.assertEqual(self.run_program(*arguments).stderr, "")
        reader, terminal = pty.openpty()
        self.addCleanup(os.close, reader)
        subprocess.run([PROGRAM, *arguments], cwd=self.folder, env=self.environment,
                       stderr=terminal, check=True)
        os.close(terminal)
        self.assertIn(b"frame 3 of 3", os.read(reader, 4096))


@unittest.skipUnless(HAS_GIF, "this build has no giflib")
class Gifs(AnimationTest):
    def gif(self, *arguments):
        self.run_program("render", *arguments, "-o", "out.gif")
        with Image.open(self.folder / "out.gif") as image:
            self.assertEqual(image.info["loop"], 0)
            frames = [(np.array(frame.convert("RGBA")), frame.info["duration"])
                      for frame in ImageSequence.Iterator(image)]
        return zip(*frames)

    def test_few_colours_and_transparency_are_exact(self):
        frames, delays = self.gif(*self.strip, "--fps", 25, "--duration", 0.32)
        self.assertEqual(delays, (40,) * 8)
        for index, frame in enumerate(frames):
            self.assert_same(frame * (frame[..., 3:] > 0), self.cells[index % 4])

    def test_delays_add_up_to_the_duration(self):
        for duration, rate, count in [(1, 30, 30), (2.5, 12, 30), (0.77, 7, 5)]:
            _, delays = self.gif(*self.strip, "--duration", duration, "--rate", rate)
            self.assertEqual((len(delays), sum(delays)), (count, round(duration * 1000)))
            self.assertLessEqual(max(delays) - min(delays), 10)

    def test_an_opaque_scene_matches_its_pngs(self):
        village = ["--size=200x120", "--zoom=1", "--count", 2000, "--duration", 0.4, "--rate", 10]
        frames, _ = self.gif(*village)
        self.run_program("render", *village, "-o", "f%d.png")
        for index, frame in enumerate(frames):
            error = abs(frame.astype(int) - read_png(self.folder / f"f{index}.png"))
            self.assertLess(error.mean(), 1)
            self.assertLess(error.max(), 48)

    def test_the_palette_is_fitted_to_very_many_colours(self):
        pixels = noise(400, 300)
        pixels[..., :3] //= 4  # a fixed palette would have only a few colours this dark
        (frame,), _ = self.gif(self.save_image("dark.png", pixels), "--scene", "single")
        self.assertLess(abs(frame.astype(int) - pixels)[..., :3].mean(), 3)

    def test_a_failed_write_leaves_the_earlier_file(self):
        def fill_the_disk():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
        (self.folder / "out.gif").write_text("earlier")
        done = self.run_program("render", *self.strip, "--duration", 1, "-o", "out.gif", status=1,
                                preexec_fn=fill_the_disk, env={"MESA_SHADER_CACHE_DISABLE": "true"})
        self.assertIn("out.gif: cannot write", done.stderr)
        self.assertEqual((self.made(), (self.folder / "out.gif").read_text()),
                         (["out.gif"], "earlier"))
