"""GIF, APNG and flipbooks, beside the same frames as numbered files."""

from common import *
from PIL import ImageSequence

MOVING = "ramp(fbm(p * 3 + time, 4), #203060, #c05030, #f0e0a0)"


def numbered(script, frames, options="", size="75x70"):
    render(script, "{frame}.png", f"--frames {frames} {options}", size)
    return np.array([pixels(f"{frame:04}.png", "RGBA") for frame in range(frames)])


def played(path):
    """The frames as they are shown, and the milliseconds of each."""
    frames = [(pixels(frame, "RGBA"), frame.info["duration"]) for frame in ImageSequence.Iterator(Image.open(path))]
    assert Image.open(path).info["loop"] == 0
    return np.array([frame[0] for frame in frames]), [frame[1] for frame in frames]


def test_apng_holds_every_frame_exactly():
    for script, size in [(MOVING, "75x70"), (f"mix(transparent, {MOVING}, fract(uv.x + phase))", "500x400")]:
        frames, delays = played(render(script, "a.apng", "--frames 7 --duration 0.3", size))
        assert np.array_equal(frames, numbered(script, 7, "--duration 0.3", size))
        assert np.allclose(delays, 300 / 7)


def test_gif_lasts_exactly_its_duration_and_has_a_good_palette():
    frames, delays = played(render(MOVING, "a.gif", "--frames 30"))
    assert sum(delays) == 1000 and set(delays) == {30, 40}
    assert psnr(frames[..., :3], numbered(MOVING, 30)[..., :3]) > 50


def test_gif_of_too_many_frames_keeps_them_all_and_says_that_it_is_slower():
    _, delays = played(render(MOVING, "a.gif", "--frames 60", warning="last 1.2 s and not 1"))
    assert delays == [20] * 60


def test_gif_of_every_hue_beats_pillows_palette_and_does_not_flicker():
    script = "hsv(uv.x, uv.y, uv.x > 0.9 ? phase : 0.3 + 0.7 * fbm(p * 2))"
    frames, truth = played(render(script, "a.gif", "--frames 2", "256"))[0], numbered(script, 2, size="256")
    theirs = Image.open("0000.png").quantize().convert("RGB").quantize(palette=Image.open("0000.png").quantize())
    assert psnr(frames[0, ..., :3], truth[0, ..., :3]) > psnr(pixels(theirs, "RGB"), truth[0, ..., :3])
    assert np.array_equal(frames[0, :, :220], frames[1, :, :220])


def test_gif_keeps_few_colours_exactly_and_clears_between_frames():
    script = "abs(uv.x - phase) < 0.2 ? rgb(floor(uv.y * 60) / 60, 0.5, phase) : transparent"
    frames, _ = played(render(script, "a.gif", "--frames 4", warning="no partial transparency"))
    truth = numbered(script, 4)
    shown = truth[..., 3] > 0
    assert np.array_equal(frames[..., 3], truth[..., 3]) and np.array_equal(frames[shown], truth[shown])
    assert np.array_equal(pixels(render("uv.x", "b.gif", size="256x2"), "L"), png("uv.x", size="256x2"))


def test_a_sheet_reads_like_a_page():
    sheet = pixels(render(MOVING, "a.png", "--sheet 3x2 --frames 5"), "RGBA")
    cells = sheet.reshape(2, 70, 3, 75, 4).swapaxes(1, 2).reshape(6, 70, 75, 4)
    assert np.array_equal(cells[:5], numbered(MOVING, 5)) and not cells[5, ..., :3].any()
