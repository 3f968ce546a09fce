"""`inspect`, the hints and the limits, as a user meets them on the command line."""

import json
import os
import resource
import struct

from PIL import Image

from support import SANITIZED, ProgramTest


def entry(x, **more):
    return {"frame": {"x": x, "y": 0, "w": 8, "h": 8}, **more}


class Sheets(ProgramTest):
    def setUp(self):
        super().setUp()
        self.folder /= "my shëets"
        self.folder.mkdir()
        strip = Image.new("RGBA", (32, 8))
        for cell in range(4):
            strip.paste((60 * cell, 200, 0, 255), (8 * cell + 1, 2, 8 * cell + 7, 8))
        strip.save(self.folder / "hero.png")

    def inspect(self, *arguments):
        return json.loads(self.run_program("inspect", *arguments, "--json").stdout)

    def write_sheet(self, frames, **meta):
        (self.folder / "hero.json").write_text(json.dumps({"frames": frames, "meta": meta}))

    def write_tagged_sheet(self):
        tag = {"name": "walk", "from": 1, "to": 9, "direction": "pingpong", "repeat": "3"}
        frames = {f"f{i}": entry(8 * i, duration=ms) for i, ms in enumerate([100, 250, 50])}
        self.write_sheet(frames, frameTags=[tag])

    def test_json_lists_pages_frames_clips_and_warnings(self):
        self.write_tagged_sheet()
        sheet = self.inspect("hero.json")
        self.assertEqual(sheet["pages"], [{"name": "hero.png", "width": 32, "height": 8}])
        self.assertEqual([(f["name"], f["width"], f["height"]) for f in sheet["frames"]],
                         [("f0", 8, 8), ("f1", 8, 8), ("f2", 8, 8)])
        self.assertEqual(sheet["frames"][1]["ink"], {"x": 1, "y": 2, "width": 6, "height": 6})
        self.assertEqual(sheet["clips"], [{"name": "walk", "frames": [1, 2], "repeat": 3,
                                           "durations_ms": [250, 50], "direction": "pingpong"}])
        self.assertIn("cut short", sheet["warnings"][0])
        self.assertIsNone(sheet["hint"])

    def test_the_readable_form_says_the_same(self):
        self.write_tagged_sheet()
        text = self.run_program("inspect", "hero.json").stdout
        for part in ("hero.json: aseprite, 1 page, 3 frames, 1 clip", "8x8 at 16,0",
                     '"walk": 2 frames in 300 ms, pingpong, 3 times', "frames 1-2, for 250 50 ms",
                     "cut short"):
            self.assertIn(part, text)

    def test_grid_options_cut_an_image_and_set_exact_durations(self):
        sheet = self.inspect("hero.png", "--grid", "4x1", "--fps", "7")
        self.assertEqual(sheet["clips"][0]["durations_ms"], [1000 / 7] * 4)
        self.assertIsNone(sheet["hint"])

    def test_a_strip_gets_its_likely_grid(self):
        self.assertIn("try --grid 4x1", self.inspect("hero.png")["hint"])
        self.assertIn("try --grid 4x1", self.run_program("inspect", "hero.png").stdout)
        drawn = self.run_program("render", "hero.png", "--count", 4, "--size", "8x8", "-o", "x.png")
        self.assertIn("try --grid 4x1", drawn.stderr)

    def test_an_image_beside_its_descriptor_says_so(self):
        self.write_tagged_sheet()
        self.assertIn("try hero.json", self.inspect("hero.png")["hint"])

    def test_names_stay_text(self):
        name = 'a"b\\c\n\x1b[2J\x9b é 🦊'
        self.write_sheet({name: entry(0)}, image=name)
        self.assertEqual(self.inspect("hero.json")["clips"][0]["name"], name)
        self.assertNotRegex(self.run_program("inspect", "hero.json").stdout, "[\x1b\x9b]")

    def test_a_path_that_is_not_utf8_still_gives_valid_json(self):
        name = os.fsdecode(b"\xe9\xed\xa0\x80.png")
        (self.folder / "hero.png").rename(self.folder / name)
        self.assertEqual(self.inspect(name)["pages"][0]["name"], "\ufffd" * 4 + ".png")

    def test_an_image_is_found_on_disk_despite_a_stale_path_and_case(self):
        self.write_sheet({"a": entry(0)}, image="D:\\old art\\HERO.PNG")
        (self.folder / "hero.json").rename(self.folder / "other.json")
        sheet = self.inspect(str(self.folder / "other.json"))
        self.assertEqual(sheet["pages"][0]["name"], str(self.folder / "hero.png"))

    def test_wrong_usage_and_a_bad_file_differ_in_status(self):
        self.write_sheet({"a": entry(0)})
        refused = self.run_program("inspect", "hero.json", "--grid", "2x2", status=2)
        self.assertIn("only for a plain image", refused.stderr)
        self.write_sheet({"a": entry(30)})
        refused = self.run_program("inspect", "hero.json", "--json", status=1)
        self.assertIn('hero.json: frame "a" (8x8 at 30,0) lies outside hero.png', refused.stderr)
        self.assertEqual(refused.stdout, "")

    def test_limits_are_refused_under_a_cap_on_memory_and_time(self):
        def cap():
            resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
            if not SANITIZED:  # a sanitizer sets aside terabytes of addresses
                resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))

        png = (self.folder / "hero.png").read_bytes()
        for name, side in (("huge.png", 20000), ("full.png", 16384)):
            (self.folder / name).write_bytes(png[:16] + struct.pack(">II", side, side) + png[24:])
        (self.folder / "two.atlas").write_text("full.png\nr\nbounds:0,0,1,1\n\nhero.png\n")
        (self.folder / "many.atlas").write_text("hero.png\n" + "r\nbounds:0,0,1,1\n" * 262145)
        with open(self.folder / "long.json", "wb") as file:
            file.truncate(1 << 30)
        for name, limit in (("huge.png", "16384 pixels"), ("two.atlas", "268435456 texels"),
                            ("many.atlas", "262144 frames"), ("long.json", "64 MiB")):
            with self.subTest(name):
                refused = self.run_program("inspect", name, status=1, preexec_fn=cap)
                self.assertRegex(refused.stderr, f"{name}.*limit of {limit}")
