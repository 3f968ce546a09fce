"""What writing a file may touch: never an input, never a link itself, and no draft stays."""

import json
import os
import signal
import subprocess

from PIL import Image

from support import PROGRAM, ProgramTest, noise, read_png

SMALL = ["--size=16x16", "--count=4"]
QUICK_BENCH = ["bench", "--no-draw", "--count=4", "--frames=1"]
SEQUENCE = ["--duration=0.3", "--rate=10"]


class Inputs(ProgramTest):
    def write_pack(self, name, image, **meta):
        self.save_image(image, noise(8, 8))
        frames = {name: {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}}
        text = json.dumps({"frames": frames, "meta": {"image": image, **meta}})
        (self.folder / name).write_text(text)

    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def assert_spares(self, name, *arguments):
        before = self.contents()
        done = self.run_program(*arguments, status=1)
        self.assertRegex(done.stderr, f"would replace the input .*{name}")
        self.assertEqual(done.stdout, "")
        self.assertEqual(self.contents(), before)

    def test_a_page_by_any_name(self):
        self.write_pack("hero.json", "hero.png")
        (self.folder / "soft.png").symlink_to("hero.png")
        (self.folder / "here").symlink_to(".")
        os.link(self.folder / "hero.png", self.folder / "hard.png")
        for name in ("hero.png", self.folder / "hero.png", "here/hero.png", "soft.png", "hard.png"):
            with self.subTest(name):
                self.assert_spares("hero.png", "render", "hero.json", *SMALL, "-o", name)

    def test_a_gif(self):
        Image.fromarray(noise(8, 8)).save(self.folder / "a.gif")
        self.assert_spares("a.gif", "render", "a.gif", *SMALL, *SEQUENCE, "-o", "a.gif")

    def test_the_last_name_of_a_sequence_stops_the_first_being_written(self):
        self.write_pack("hero.json", "f2.png")
        self.assert_spares("f2.png", "render", "hero.json", *SMALL, *SEQUENCE, "-o", "f%d.png")

    def test_descriptors_related_packs_and_shaders(self):
        self.write_pack("a.json", "a.png", related_multi_packs=["b.json"])
        self.write_pack("b.json", "b.png")
        self.run_program("init", "mine")
        (self.folder / "mine/effects/own.glsl").write_text(
            "vec4 effect(Sprite s) { return vec4(1.0); }")
        given = ["a.json", "--shaders=mine"]
        for number, name in enumerate(["a.json", "b.json", "b.png", "mine/effects/own.glsl"]):
            with self.subTest(name):
                for suffix in ("png", "svg"):
                    (self.folder / f"{number}.{suffix}").symlink_to(name)
                self.assert_spares(name, "render", *given, *SMALL, "-o", f"{number}.png")
                self.assert_spares(name, *QUICK_BENCH, *given, "--plot", f"{number}.svg")

    def test_the_picture_that_stands_in_for_a_window(self):
        self.save_image("spriteswarm.png", noise(8, 8))
        self.assert_spares("spriteswarm.png", "spriteswarm.png", *SMALL)

    def test_a_namesake_of_the_built_in_sheet_is_no_input(self):
        self.save_image("village.png", noise(8, 8))
        self.run_program("render", *SMALL, "-o", "village.png")
        self.assertEqual(read_png(self.folder / "village.png").shape, (16, 16, 4))


class Refusals(ProgramTest):
    """Drawing this would take hours, so each refusal must come first."""

    ENDLESS = ["render", "--count=1m", "--duration=86400"]

    def test_a_folder_and_one_that_is_read_only(self):
        (self.folder / "a.gif").mkdir()
        (self.folder / "locked").mkdir(mode=0o555)
        done = self.run_program(*self.ENDLESS, "-o", "a.gif", status=1)
        self.assertIn("it is a folder", done.stderr)
        as_a_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
        for words in [[*self.ENDLESS, "-o", "locked/a.gif"], ["init", "locked/mine"]]:
            done = subprocess.run([*as_a_user, PROGRAM, *words], cwd=self.folder, text=True,
                                  env=self.environment, capture_output=True, timeout=60)
            self.assertRegex(done.stderr, "locked/.*: cannot .*: Permission denied")

    def test_a_link_that_leads_into_a_folder_of_frames(self):
        (self.folder / "walk").mkdir()
        self.save_image("walk/1.png", noise(8, 8))
        (self.folder / "out.png").symlink_to("walk/2.png")
        done = self.run_program("render", "walk", *SMALL, "-o", "out.png", status=1)
        self.assertIn("would become a frame", done.stderr)
        self.assertEqual(os.listdir(self.folder / "walk"), ["1.png"])

    def test_a_misspelt_command(self):
        done = self.run_program("rendr", "-o", "a.png", status=2)
        self.assertIn('no command or sheet "rendr"; the commands are render', done.stderr)


class Links(ProgramTest):
    def test_a_chain_of_links_to_nothing_is_followed(self):
        (self.folder / "a/b").mkdir(parents=True)
        links = {"out.png": "a/one", "a/one": self.folder / "a/b/two", "a/b/two": "../end.png"}
        for name, target in links.items():
            (self.folder / name).symlink_to(target)
        picture = self.render(*SMALL)
        self.assertEqual([name for name in links if not (self.folder / name).is_symlink()], [])
        self.assert_same(read_png(self.folder / "a/end.png"), picture)

    def test_a_link_that_cannot_be_followed_stays(self):
        for name, target in {"loop.png": "loop.png", "astray.png": "nowhere/x.png"}.items():
            with self.subTest(name):
                (self.folder / name).symlink_to(target)
                done = self.run_program("render", *SMALL, "-o", name, status=1)
                self.assertIn(f"{name}: cannot write", done.stderr)
                self.assertTrue((self.folder / name).is_symlink())


class Interrupts(ProgramTest):
    def interrupt(self, number, *arguments, ignored=False):
        """Gives the files that are left."""
        self.run_program(
            *arguments, status=0 if ignored else -number,
            env={**self.preload("interrupt_shim"), "SHIM_SIGNAL": str(int(number))},
            preexec_fn=lambda: signal.signal(number, signal.SIG_IGN if ignored else signal.SIG_DFL))
        return sorted(path.name for path in self.folder.rglob("*") if path.is_file())

    def test_a_sequence_ends_with_a_whole_frame(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            with self.subTest(number):
                left = self.interrupt(number, "render", *SMALL, *SEQUENCE, "-o", "f%d.png")
                self.assertEqual(left, ["f0.png"])
                self.assertEqual(read_png(self.folder / "f0.png").shape, (16, 16, 4))

    def test_no_other_output_leaves_a_draft(self):
        self.interrupt(signal.SIGINT, "render", *SMALL, *SEQUENCE, "-o", "a.gif")
        self.interrupt(signal.SIGINT, *QUICK_BENCH, "--plot=a.svg")
        left = self.interrupt(signal.SIGINT, "init", "mine")
        self.assertEqual(len(left), 3)
        self.assertEqual([name for name in left if name.endswith(".tmp")], [])

    def test_a_signal_that_was_ignored_stays_so(self):
        left = self.interrupt(signal.SIGHUP, "render", *SMALL, *SEQUENCE, "-o", "f%d.png",
                              ignored=True)
        self.assertEqual(left, ["f0.png", "f1.png", "f2.png"])
