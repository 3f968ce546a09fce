"""Tiled maps as scenes: their pictures, their properties, and saving them under the window."""

import json
import os
import subprocess
import sys
import unittest

import numpy as np

from support import ROOT, ProgramTest, read_png
from test_workbench import BLUE, GREEN, RED, WorkbenchTest
from tiled_maps import RandomMap

EXAMPLE = ROOT / "examples/map"
ORIENTATIONS = "orthogonal", "isometric", "staggered", "hexagonal"
TILES = np.repeat([[(*RED, 255), (*GREEN, 255), (*BLUE, 255), (200, 200, 200, 255)]], 8, 1)


def properties(**values):
    return "<properties>%s</properties>" % "".join(
        f'<property name="{name}" value="{value}"/>' for name, value in values.items())


def tiles(numbers, more="", **values):
    return f'<layer {more}>{properties(**values)}<data encoding="csv">{numbers}</data></layer>'


def objects(*things, **values):
    return f'<objectgroup name="things">{properties(**values)}{"".join(things)}</objectgroup>'


def thing(attributes, inside="", **values):
    return f'<object {attributes}>{inside}{properties(**values)}</object>'


def tmx(*layers, **values):
    """Two cells by two, of 8 pixels."""
    return ('<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8" '
            f'backgroundcolor="#102030">{properties(**values)}<tileset firstgid="1" name="t" '
            'tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>'
            f'{"".join(layers)}</map>')


def premultiplied(pixels):
    return np.dstack([pixels[..., :3] * pixels[..., 3:].astype(int) // 255, pixels[..., 3]])


@unittest.skipUnless(os.environ.get("SW_TEST_TILED"), ".ci/tiled.sh runs it, with Tiled")
class AgainstTiled(ProgramTest):
    def test_random_maps_in_xml_and_json(self):
        def run(*words):
            subprocess.run(words, cwd=self.folder, check=True, capture_output=True,
                           env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
        for seed in range(80):
            made = RandomMap(self.folder, seed, ORIENTATIONS[seed % 4])
            run("tmxrasterizer", "--no-smoothing", made.without_templates, "tiled.png")
            run("tiled", "--export-map", "json", made.path, "map.tmj")
            wanted = premultiplied(read_png(self.folder / "tiled.png"))
            for name in "map.tmx", "map.tmj":
                self.assert_same(premultiplied(self.render(name)), wanted, 3, f"{seed} {name}")


class Pictures(ProgramTest):
    def draw(self, text, *more):
        self.save_image("tiles.png", TILES.repeat(8, 0))
        (self.folder / "m.tmx").write_text(text)
        return self.render("m.tmx", *more)

    def test_a_part_of_any_map_is_that_part_of_the_whole(self):
        for seed in range(8):
            made = RandomMap(self.folder, seed, ORIENTATIONS[seed % 4])
            text = made.path.read_text().replace("parallaxx", "unused")
            made.path.write_text(text)
            view = made.path, "--zoom", 1, "--center=20,-20"
            whole = self.render(*view, "--size", "400x400")
            self.assert_same(self.render(*view, "--size", "20x20"), whole[190:210, 190:210])

    def test_flips_offsets_tint_and_opacity(self):
        self.save_image("corner.png", [[(*RED, 255), (*GREEN, 255)], [(*BLUE, 255), (0, 0, 0, 0)]])
        got = self.draw(tmx(tiles("1,0,0,4", 'offsetx="-2" tintcolor="#80ffff" opacity="0.5"')))
        self.assertEqual(got.shape, (16, 18, 4))
        self.assertEqual((tuple(got[0, 0]), got[0, 8, 3]), ((128, 0, 0, 128), 0))
        small = tmx(tiles(f"1,{1 | 1 << 31},{1 | 1 << 29},{1 | 5 << 29}"))
        got = self.draw(small.replace('"8"', '"2"').replace("tiles.png", "corner.png"))
        letters = {RED: "r", GREEN: "g", BLUE: "b", (0, 0, 0): "."}
        self.assertEqual(["".join(letters[tuple(p[:3])] for p in row) for row in got],
                         ["rggr", "b..b", "rbbr", "g..g"])

    def test_neighbouring_ysort_layers_are_one(self):
        low, high = thing('gid="1" y="12"'), thing('gid="2" y="10"')
        for middle, wanted in ("", RED), (tiles("0,0,0,0"), GREEN):
            got = self.draw(tmx(objects(low, ysort="true"), middle, objects(high, ysort="true")))
            self.assertEqual(tuple(got[6, 2, :3]), wanted)
        got = self.draw(tmx(objects(low, ysort="true"), tiles("3,0,3,0", ysort="true")))
        self.assertEqual([tuple(got[y, 2, :3]) for y in (6, 10)], [RED, BLUE])

    def test_lights_blends_and_the_maps_own_options(self):
        lamp = thing('x="4" y="4"', "<point/>", light=6, light_color="#ff0000")
        scene = tiles("4,4,4,0"), objects(lamp, thing('gid="2" x="8" y="16"', unlit="true"),
                                          thing('gid="3" y="16"', blend="add"))
        got = self.draw(tmx(*scene, light_color=0.25))
        self.assertGreater(got[4, 4, 0], 200)
        self.assertEqual([tuple(got[y, x, :3]) for y, x in [(2, 14), (12, 12), (14, 2)]],
                         [(50, 50, 50), GREEN, (50, 50, 255)])
        got = self.draw(tmx(*scene, light_color=0.25), "--set", "light_color=0.5")
        self.assertEqual(got[2, 14, 0], 100)
        plain = tmx(tiles("4,4,4,4"))
        dressed = tmx(tiles("4,4,4,4"), **{"over": "night", "pass": "grade"})
        self.assert_same(self.draw(dressed), self.draw(plain, "--over=night", "--pass=grade"))
        self.assert_same(self.draw(dressed, "--over=none", "--pass=none"), self.draw(plain))

    def test_an_object_plays_a_clip_and_text_is_drawn(self):
        clip = dict(sheet="tiles.png", grid="4x1", fps=10)
        got = self.draw(tmx(objects(thing('width="4" height="2"', **clip),
                                    thing('x="12" y="16"', "<point/>", **clip))), "--time", 0.1)
        wanted = np.zeros((16, 16, 4))
        wanted[:2, :4] = wanted[8:, 8:] = *GREEN, 255
        self.assert_same(got, wanted)
        got = self.draw(tmx(objects(thing('width="16"', '<text color="#ff0000">H</text>'))))
        self.assertGreater((got == (*RED, 255)).all(axis=2).sum(), 5)

    def test_only_tileds_own_view_has_no_background(self):
        self.assertEqual(self.draw(tmx())[0, 0, 3], 0)
        self.assertEqual(tuple(self.draw(tmx(), "--center=8,-8")[0, 0]), (16, 32, 48, 255))

    def test_what_the_renderer_lacks_is_named(self):
        for text, said in [
                (tmx(objects(thing('id="3" gid="1"', effect="scrol"))),
                 'm.tmx: layer "things", object 3: there is no effect "scrol"'),
                (tmx(**{"pass": "blom"}), 'm.tmx: the map\'s property pass is "blom"'),
                (tmx(scroll_speed="1,2,3"), 'property scroll_speed is "1,2,3"')]:
            self.draw(tmx())
            (self.folder / "m.tmx").write_text(text)
            self.assertIn(said, self.run_program("render", "m.tmx", "-o", "x.png", status=1).stderr)

    def test_bench_takes_a_map(self):
        self.draw(tmx(tiles("1,2,3,0")))
        done = self.run_program("bench", "m.tmx", "--frames", 3, "--size", "64x64", "--json")
        run, = json.loads(done.stdout)["runs"]
        self.assertEqual((run["count"], run["draw_calls"]), (3, 1))

    def test_the_example_is_what_its_program_makes_and_is_built_in(self):
        made = self.folder / "made"
        subprocess.run([sys.executable, "-B", ROOT / "assets/make_map.py", made], check=True)
        self.assertEqual(sorted(os.listdir(made)), sorted(os.listdir(EXAMPLE)))
        for path in made.iterdir():
            if path.suffix == ".png":
                self.assert_same(read_png(path), read_png(EXAMPLE / path.name), tolerance=1)
            else:
                self.assertEqual(path.read_text(), (EXAMPLE / path.name).read_text())
        self.assert_same(self.render(EXAMPLE / "falls.tmx"), self.render("--scene", "map"))
        self.assertEqual(self.run_program("inspect", EXAMPLE / "falls.tmx").stdout.count("Warn"), 0)


class InTheWindow(WorkbenchTest):
    def test_saving_keeps_the_camera_and_a_fault_keeps_the_scene(self):
        self.save_image("tiles.png", TILES.repeat(8, 0))
        self.write("m.tmx", tmx(tiles("1,2,2,2")))
        self.open("m.tmx", "--no-panel", "--zoom", 20, "--center=4,-4")
        self.wait_for_title("map |")
        self.wait_for_color(RED)
        self.write("m.tmx", tmx(tiles("4,2,2,2"), lit="true", light_color=0.5))
        self.wait_for_color((100, 100, 100))
        for turn, fault in enumerate([tiles("9,2,2,2"), tiles("1,1,1,1", effect="gone")], 1):
            self.write("m.tmx", tmx(fault))
            self.wait_for_log('layer "":', turn)
            self.assertEqual(self.color(), (100, 100, 100))
        self.write("m.tmx", tmx(tiles("4,2,2,2"), over="night", night_moon="0,0,1", night_lamps=0))
        self.wait_for_color((0, 0, 200))
        self.xdotool("key", "n")
        self.wait_for_color((200, 200, 200))
        self.save_image("tiles.png", TILES[:, ::-1].repeat(8, 0))
        self.wait_for_color(RED)
        self.xdotool("key", "c")
        self.wait_for_log("--over=none")
        self.assertNotIn("--set", self.log())
        self.quit()

    def test_the_key_shows_the_built_in_map_whatever_the_sheets(self):
        self.open("white.png", "--no-panel")
        self.xdotool("key", 8)
        self.wait_for_title("map |")
        self.xdotool("key", 6)
        self.wait_for_title("single | 1 sprite | 1 draw call")
        self.quit()
