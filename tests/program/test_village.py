"""The village's sheet, and the scene that is built from it."""

import json
import subprocess
import sys

import numpy as np

from support import ROOT, ProgramTest, read_png

ASSETS = ROOT / "assets"
SHEET = json.loads((ASSETS / "village.json").read_text())
TAGS = {tag["name"]: tag for tag in SHEET["meta"]["frameTags"]}
PAGE = read_png(ASSETS / "village.png")
CELL = 4

# Draws every character as a dot at its feet, in a colour that the palette lacks.
FEET = """
//! margin 0
vec4 effect(Sprite s) {
    vec2 from_feet = s.uv * s.size - vec2(floor(s.size.x / 2.0), 2.0);
    return vec4(1.0, 0.0, 1.0, all(lessThan(abs(from_feet - 0.01), vec2(0.5))));
}
"""


def frames(clip):
    entries = SHEET["frames"][TAGS[clip]["from"]:TAGS[clip]["to"] + 1]
    return [PAGE[r["y"]:r["y"] + r["h"], r["x"]:r["x"] + r["w"]]
            for r in (entry["frame"] for entry in entries)]


def placed(clip):
    """For each frame of a landmark: the part of the default view that it covers, and its pixels."""
    (row, column), = np.argwhere(frames("plan")[1][..., 0] == 1 + list(TAGS).index(clip))
    found = []
    for entry, frame in zip(SHEET["frames"][TAGS[clip]["from"]:], frames(clip)):
        canvas, patch = entry["sourceSize"], entry["spriteSourceSize"]
        left = column * CELL - canvas["w"] // 2 + patch["x"]
        top = row * CELL - canvas["h"] + patch["y"]
        found.append((np.s_[top:top + patch["h"], left:left + patch["w"]], frame))
    return found


def dots(picture):
    return (picture[..., :3] == (255, 0, 255)).all(axis=2)


def grown(mask, reach):
    steps = range(-reach, reach + 1)
    return np.any([np.roll(mask, (y, x), (0, 1)) for y in steps for x in steps], axis=0)


class SheetTest(ProgramTest):
    def test_the_committed_sheet_is_what_its_program_makes(self):
        subprocess.run([sys.executable, "-B", ASSETS / "make_village.py", self.folder], check=True)
        self.assertTrue(json.loads((self.folder / "village.json").read_text()) == SHEET,
                        "run assets/make_village.py")
        self.assert_same(read_png(self.folder / "village.png"), PAGE)
        self.assert_same(read_png(self.folder / "village_n.png"),
                         read_png(ASSETS / "village_n.png"), tolerance=1)

    def test_it_loads_with_no_warning(self):
        self.assertEqual(self.run_program("inspect", ASSETS / "village.json").stderr, "")

    def test_every_kind_walks_and_idles_three_ways(self):
        kinds = [name[:-len("_walk_down")] for name in TAGS if name.endswith("_walk_down")]
        self.assertGreaterEqual(len(kinds), 6)
        for kind in kinds:
            for action in "walk", "idle":
                for facing in "down", "up", "side":
                    clip = f"{kind}_{action}_{facing}"
                    self.assertGreater(len({frame.tobytes() for frame in frames(clip)}), 1, clip)

    def test_the_plain_scenes_get_four_hard_edged_cells(self):
        for clip in "crowd", "swarm":
            self.assertEqual([frame.shape for frame in frames(clip)], [(16, 16, 4)] * 4)
            self.assertEqual(set(np.unique(np.array(frames(clip))[..., 3])), {0, 255})


class SceneTest(ProgramTest):
    def feet(self, *arguments):
        (self.folder / "shaders/effects").mkdir(parents=True, exist_ok=True)
        (self.folder / "shaders/effects/feet.glsl").write_text(FEET)
        return dots(self.render("--shaders", "shaders", "--effect", "feet", *arguments))

    def test_characters_keep_to_open_ground(self):
        zones = frames("plan")[0][..., 0].repeat(CELL, 0).repeat(CELL, 1)
        start, later = self.feet(), self.feet("--steps", 3600)
        for feet in start, later:
            self.assertGreater(feet.sum(), 8000)  # the rest are behind something
            self.assertEqual(int((feet & ~grown(zones > 0, 2)).sum()), 0)
        self.assertLess((start & later).sum(), 500)

    def test_landmarks_stand_whole_where_the_plan_puts_them(self):
        picture = self.render("--alpha", 0, "--set", "sway_texels=0")
        for clip in "castle", "watermill", "fountain", "tent_great", "tree_great", "maypole":
            kept = [(picture[area] == frame)[frame[..., 3] == 255].mean()
                    for area, frame in placed(clip)]
            self.assertGreater(max(kept), 0.9, clip)

    def test_characters_pass_behind_and_in_front_of_a_tent(self):
        area, tent = placed("tent_great")[0]
        solid = tent[..., 3] == 255
        solid[:10] = False  # its pennant moves
        covered = solid & (self.render()[area] != tent).any(axis=2)
        self.assertTrue(covered[-14:].any())
        self.assertFalse(covered[:-14].any())
        self.assertTrue(self.feet()[area][:-30].any())

    def test_the_picture_depends_on_the_seed_and_not_on_threads(self):
        many = "--count", "100k", "--steps", 200, "--size", "400x300", "--zoom", 1
        first = self.render(*many, "--threads", 1)
        self.assert_same(self.render(*many, "--threads", 5), first)
        self.assertTrue((self.render(*many, "--seed", 99) != first).any())

    def test_the_place_grows_with_the_count(self):
        for count, zoom in (1, 5), (2500, 2), (10000, 1):
            self.assert_same(self.render("--count", count),
                             self.render("--count", count, "--zoom", zoom), message=count)
        self.assertGreater(self.feet("--count", "40k", "--zoom", 1, "--center", "1200,0").sum(),
                           3000)

    def test_scenery_fills_taller_and_wider_pictures(self):
        for width, height in (1600, 1200), (2100, 900):
            picture = self.render("--size", f"{width}x{height}")
            for edge in picture[0], picture[-1], picture[:, 0], picture[:, -1]:
                self.assertGreater(len(np.unique(edge, axis=0)), 10)

    def test_the_river_runs_south(self):
        view = "--size", "16x60", "--zoom", 1, "--center", "320,128"
        # 0.75 * 2 / 20 of a 180-texel frame a second.
        self.assert_same(self.render(*view, "--time", 2)[27:], self.render(*view)[:-27])
        self.assertTrue((self.render(*view, "--time", 2) != self.render(*view)).any())

    def test_the_bonfire_shows_each_cell_of_its_sheet(self):
        view = "--size", "40x60", "--zoom", 1, "--center", "596,140", "--alpha", 0
        fire, = frames("fire")
        cells = [cell for row in np.split(fire, 2) for cell in np.split(row, 4, axis=1)]
        shown = []
        for step in range(8):
            picture = self.render(*view, "--time", f"{(step + 0.5) / 12:.3f}")
            shown += [number for number, cell in enumerate(cells)
                      if (picture == cell)[cell[..., 3] > 0].all()]
        self.assertEqual([(number - shown[0]) % 8 for number in shown], list(range(8)))
