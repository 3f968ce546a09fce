"""The scroll, sheet and crowd ports against their formulas, on rendered pixels."""

import math
import random
from fractions import Fraction

import numpy as np

from support import ProgramTest, noise

MONTH = 30 * 86400


class Ports(ProgramTest):
    def setUp(self):
        super().setUp()
        self.texture = noise(40, 24)
        self.save_image("t.png", self.texture)

    def test_scroll_samples_at_uv_plus_speed_times_t_over_20(self):
        dice = random.Random(2)
        cases = [("0", "2", "2"), ("1.25", "-2", "10"), (f"{MONTH}.3", "7.7", "-0.001")]
        cases += [(f"{dice.randrange(12 * MONTH)}.{dice.randrange(1000)}",
                   f"{dice.uniform(-10, 10):.3f}", f"{dice.uniform(-900, 900):.3f}")
                  for _ in range(8)]
        for time, x, y in cases:
            got = self.render("t.png", "--scene=scroll", "--size=40x24", "--time", time,
                              "--set", f"scroll_speed={x},{y}")
            right, up = (math.floor(Fraction(time) * Fraction(speed) / 20 * side + Fraction(1, 2))
                         for speed, side in ((x, 40), (y, 24)))
            self.assert_same(got, np.roll(self.texture, (up % 24, -right % 40), (0, 1)), 0, time)

    def test_sheet_picks_its_cell_in_either_order_on_and_about_boundaries(self):
        cases = [("0", "12"), ("0.25", "12"), ("0.249999998", "12"), ("0.250000002", "12"),
                 (f"{MONTH + 10}", "7.7"), (f"{MONTH + 9}.99999999", "7.7"), ("3.3", "-5")]
        for time, speed in cases:
            for unity in (0, 1):
                got = self.render("t.png", "--scene=sheet", "--size=8x8", "--grid=5x3",
                                  "--time", time, "--set", f"sheet_speed={speed}",
                                  "--set", f"sheet_unity_order={unity}")
                step = (math.ceil if unity else math.floor)(Fraction(time) * Fraction(speed)) % 15
                top, left = (2 - step // 5 if unity else step // 5) * 8, step % 5 * 8
                self.assert_same(got, self.texture[top:top + 8, left:left + 8], 0, time)

    def test_both_ports_are_lambert_lit(self):
        for scene, direction, light in [("scroll", "0.8,0,0.6", 0.6), ("sheet", "0,0,-1", 0)]:
            got = self.render("t.png", "--scene", scene, "--size=40x24", "--set=ambient=0.25",
                              "--set=light_color=1,0.5,0", f"--set=light_direction={direction}")
            gain = [0.25 + light, 0.25 + light / 2, 0.25, 1]
            self.assert_same(got, np.round(self.texture * gain), tolerance=1)

    def test_the_crowd_fills_whole_number_cells_and_all_play_from_frame_0(self):
        reds = np.array([[[60 * (i + 1), 0, 0, 255] for i in range(4)]])
        self.save_image("reds.png", reds)
        for time, red in [("0", 60), ("0.1", 120), ("0.399", 240), (f"{MONTH}.25", 180)]:
            got = self.render("reds.png", "--grid=4x1", "--fps=10", "--size=110x110",
                              "--center=50.5,50.5", "--zoom=1", "--time", time)
            rows, columns = np.nonzero(got[..., 2] == 0)
            self.assertEqual((np.ptp(rows), np.ptp(columns)), (99, 99))
            self.assertEqual(set(got[rows, columns, 0]), {red})
            # 10,000 throws at 10,000 cells hit 1 - 1/e of them.
            self.assertAlmostEqual(len(rows), 6321, delta=150)

    def test_one_large_frame_does_not_thin_out_a_crowd(self):
        regions = "".join(f"{name}\nbounds: 0,0,4,4\n" for name in "abcdefghijklmnopqrstuvwxyz")
        (self.folder / "t.atlas").write_text(f"t.png\n{regions}")
        few = self.render("t.atlas", "--count=400", "--size=90x90")
        (self.folder / "t.atlas").write_text(f"t.png\n{regions}banner\nbounds: 0,0,40,1\n")
        for picture in (few, self.render("t.atlas", "--count=400", "--size=90x90")):
            self.assertGreater((picture != (38, 43, 68, 255)).any(axis=2).sum(), 3000)

    def test_a_saved_picture_holds_straight_alpha(self):
        self.texture[..., 3] = 128
        got = self.render(self.save_image("half.png", self.texture), "--scene=single")
        self.assert_same(got, self.texture, tolerance=1)

    def test_an_edited_shader_can_draw_on_the_transparent_border(self):
        self.texture[:5] = self.texture[:, 30:] = 0
        self.save_image("trim.png", self.texture)
        self.run_program("init", "mine")
        shader = self.folder / "mine/sprite.frag"
        paint = "if (pixel.a == 0.0) pixel = vec4(0, 0, 1, 1);\n//! margin 0\napply_effect("
        shader.write_text(shader.read_text().replace("apply_effect(", paint))
        self.texture[self.texture[..., 3] == 0] = (0, 0, 255, 255)
        self.assert_same(self.render("trim.png", "--scene=single", "--shaders=mine"), self.texture)
