"""The example effects, on rendered pixels."""

import itertools
import subprocess
import sys

import numpy as np

from support import ROOT, ProgramTest, noise, read_png

MONTH = 30 * 24 * 3600
NAMES = "outline", "flash", "dissolve", "palette", "sway", "water", "burn", "recolor", "halo"
RED = 200, 40, 40, 255


def block(colour=RED):
    """An 8 x 12 block in the middle of a clear 24 x 24 frame."""
    pixels = np.zeros((24, 24, 4), np.uint8)
    pixels[6:18, 8:16] = colour
    return pixels


class EffectsTest(ProgramTest):
    def draw(self, effect, pixels, time=0, *more, **uniforms):
        settings = [f"--set={effect}_{name}={value}" for name, value in uniforms.items()]
        return self.render(self.save_image("sheet.png", pixels), "--scene", "single",
                           "--effect", effect, "--time", time, *settings, *more)

    def test_outline_surrounds_the_shape(self):
        for width, corners in (1, 0), (1, 1), (3, 0), (2, 1):
            wanted = np.zeros_like(block())
            for y, x in itertools.product(range(-width, width + 1), repeat=2):
                if corners or abs(x) + abs(y) <= width:
                    wanted[6 + y:18 + y, 8 + x:16 + x] = 0, 255, 0, 255
            wanted[6:18, 8:16] = RED
            self.assert_same(
                self.draw("outline", block(), color="0,1,0", width=width, corners=corners), wanted)

    def test_outline_has_room_outside_a_full_frame(self):
        got = self.draw("outline", noise(8, 8), 0, "--size", "16x16", "--zoom", 1,
                        width=3, corners=1)
        self.assertEqual(np.count_nonzero(got[..., 3]), 14 * 14)

    def test_flash_fades_back_and_keeps_the_shape(self):
        for time, colour in (0, (0, 0, 255, 255)), (0.2, (100, 20, 148, 255)), (0.5, RED):
            got = self.draw("flash", block(), time, together=1, color="0,0,1")
            self.assert_same(got, block(colour), tolerance=1, message=f"at {time} s")

    def test_dissolve_takes_grains_away_in_order_and_brings_them_back(self):
        sheet = noise(32, 32)
        pictures = [self.draw("dissolve", sheet, half / 2, color="0,1,0", grain=2)
                    for half in range(8)]
        for picture in pictures:
            left = picture[..., 3] > 0
            glowing = (picture == (0, 255, 0, 255)).all(axis=2)
            self.assertTrue((picture == sheet)[left & ~glowing].all())
            self.assertTrue((left == left[::2, ::2].repeat(2, 0).repeat(2, 1)).all())
        masks = sorted((picture[..., 3] > 0 for picture in pictures), key=np.sum)
        self.assertLess(masks[0].mean(), 0.2)
        self.assertGreater(masks[-1].mean(), 0.8)
        for fewer, more in zip(masks, masks[1:]):
            self.assertFalse((fewer & ~more).any())
        self.assertTrue((pictures[0] == (0, 255, 0, 255)).all(axis=2).any())

    def test_palette_turns_hues_and_leaves_greys(self):
        sheet = [[RED, (90, 90, 90, 255)]]
        seen = {tuple(map(tuple, self.draw("palette", sheet, time, teams=3, rate=0.333)[0]))
                for time in range(3)}
        self.assertEqual(seen, {(colour, (90, 90, 90, 255))
                                for colour in (RED, (40, 200, 40, 255), (40, 40, 200, 255))})

    def test_sway_leans_the_top_both_ways_and_holds_the_foot(self):
        pole = np.zeros((64, 24, 4), np.uint8)
        pole[:, 12] = RED
        tops = []
        for quarter in range(4):
            got = self.draw("sway", pole, quarter / 4, texels=6, rate=1)
            self.assertEqual(list(np.flatnonzero(got[-1, :, 3])), [12])
            tops.append(int(got[0, :, 3].argmax()) - 12)
        self.assertEqual(tops[:2], [-top for top in tops[2:]])
        self.assertAlmostEqual(np.hypot(*tops[:2]), 6, delta=1)

    def test_water_is_two_layers_that_drift_apart(self):
        sheet = np.zeros((10, 990, 4), np.uint8)
        sheet[..., 3] = 255
        sheet[:, 100, 2] = 200
        for time, columns in (0, [100, 595]), (2, [78, 613]):
            wanted = sheet * np.array([0, 0, 0, 1], np.uint8)
            wanted[:, columns, 2] = 100
            self.assert_same(self.draw("water", sheet, time, murk=0), wanted, tolerance=1)

    def test_water_keeps_a_shape(self):
        self.assert_same(self.draw("water", block(), 3)[..., 3:], block()[..., 3:])

    def test_burn_takes_the_images_dark_texels_first(self):
        ramp = np.tile(np.arange(8) * 32 + 16, (8, 1))
        got = self.draw("burn", noise(8, 8), 0, "--params", 0.5, size=8, edge=0.001,
                        noise=self.save_image("ramp.png", ramp))
        left = got[..., 3] > 0
        self.assertTrue((left == left[0]).all() and (got == noise(8, 8))[left].all())
        self.assertEqual(left[0].sum(), 4)

    def test_recolor_looks_brightness_up_in_the_chosen_row(self):
        palettes = noise(2, 3)
        sheet = [[(20, 20, 20, 255), (220, 220, 220, 255)]]
        for row in range(3):
            got = self.draw("recolor", sheet, 0, "--params", row + 1,
                            palettes=self.save_image("palettes.png", palettes))
            self.assert_same(got, palettes[row:row + 1])

    def test_river_carries_the_frame_along_its_flow_map(self):
        sheet = noise(16, 16)
        for flow, step in ((255, 128, 0), (0, 1)), ((128, 1, 0), (1, 0)):
            got = self.draw("river", sheet, 0.75, rate=1, drift=8,
                            flow=self.save_image("flow.png", [[flow]]))
            both = sum(np.roll(sheet, [way * n for n in step], (0, 1)) / 2 for way in (2, -2))
            self.assert_same(got, both, tolerance=1)

    def test_halo_adds_light_around_the_shape(self):
        got = self.draw("halo", block(), 0, "--background", "400000", color="0,0,1")
        self.assert_same(got[8:9, 10:11], np.array([[(184, 24, 24, 255)]]), tolerance=1)
        self.assertEqual(tuple(got[0, 0]), (64, 0, 0, 255))
        self.assertEqual(tuple(got[12, 6, :2]), (64, 0))
        self.assertGreater(got[12, 6, 2], got[12, 4, 2])

    def test_ripple_stirs_only_what_is_near_the_pointer(self):
        sheet = noise(64, 64)
        got = self.draw("ripple", sheet, 0, "--pointer", "16,-16", radius=12)
        rows, columns = np.nonzero((got != sheet).any(axis=2))
        self.assertGreater(len(rows), 200)
        self.assertLess(np.hypot(rows + 0.5 - 48, columns + 0.5 - 48).max(), 12)

    def test_the_images_are_what_their_program_makes_and_init_writes_them(self):
        subprocess.run([sys.executable, "-B", ROOT / "assets/make_effect_images.py",
                        self.folder / "made"], check=True)
        self.run_program("init", "mine")
        for name in "burn_noise", "recolor_palettes", "river_flow":
            self.assert_same(read_png(self.folder / f"mine/effects/{name}.png"),
                             read_png(self.folder / f"made/{name}.png"), tolerance=1)

    def test_what_repeats_is_exact_after_a_month(self):
        sheet = noise(32, 32)
        for effect in "flash", "dissolve", "palette", "sway", "burn", "river", "ripple":
            self.assert_same(self.draw(effect, sheet, f"{MONTH}.01", rate=1.1),
                             self.draw(effect, sheet, "0.01", rate=1.1), message=effect)

    def test_each_changes_a_crowd_with_no_settings(self):
        crowd = "--scene", "crowd", "--count", 100, "--size", "320x180"
        plain = self.render(*crowd)
        for effect in NAMES:
            changed = (self.render(*crowd, "--effect", effect) != plain).any(axis=2)
            self.assertGreater(changed.mean(), 0.02, effect)
