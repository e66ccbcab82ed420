"""The integer formats."""

from common import *

TYPES = [GREY, "uv", COLOR, CLEAR, "vec4(uv, hash(p), fbm(p))"]


def test_png_is_the_floats_rounded():
    for script in [GREY, "vec3(uv, hash(p))", "vec4(uv.yx, checker(p * 4), fbm(p))"]:
        for size in ["7", "9x200", "700x530"]:
            assert abs(png(script, size=size) - 255 * floats(script, size)).max() < 0.501
    assert abs(png(GREY, "--depth 16", "700x530") - 65535 * floats(GREY, "700x530")).max() < 0.51


def test_png_is_within_a_tenth_of_zlib_level_six():
    smooth, grainy = "ramp(warp(fbm(p*3, 6)), vein, base)", "ramp(fbm(p * 90, 3), #432, #cba)"
    streaked, flat = "ramp(fbm(p * vec2(1, 60)), #531, #c96)", "ramp(bricks(p * vec2(4, 8)).id, red, blue)"
    cases = [smooth, grainy, streaked, flat, CLEAR, "worley(p * 6) / 2", "vec3(uv, 0)", f"height = {GREY}"]
    for script in cases:
        Image.open(render(script, "ours.png", size="600")).save("theirs.png", compress_level=6)
        assert os.path.getsize("ours.png") <= 1.1 * os.path.getsize("theirs.png"), script


def test_lossless_formats_hold_what_png_does():
    for script in TYPES:
        truth = Image.open(render(script, "truth.png"))
        for extension in ["webp", "tif", "tga"]:
            picture = Image.open(render(script, f"a.{extension}"))
            assert ("A" in picture.mode) == ("A" in truth.mode)
            assert np.array_equal(pixels(picture, "RGBA"), pixels(truth, "RGBA")), (script, extension)


def test_heights_keep_sixteen_bits():
    truth = png(f"height = {GREY}")
    assert len(np.unique(truth)) > 256
    assert np.array_equal(pixels(render(f"height = {GREY}", "a.tiff")), truth)
    for path in ["a.raw", "a.r16"]:
        assert np.array_equal(np.fromfile(render(GREY, path), "<u2").reshape(70, 75, 1), truth)
    # Pillow keeps the high bytes of deep colour.
    assert np.array_equal(pixels(render(CLEAR, "a.tif", "--depth 16")), png(CLEAR, "--depth 16"))


def test_jpeg_is_whole_across_its_strips():
    for script in [GREY, "uv", COLOR]:
        for size in ["7", "9x33", "333x301"]:
            assert psnr(pixels(render(script, "a.jpg", size=size)), png(script, size=size)) > 28, (script, size)
    assert psnr(pixels("a.jpg"), pixels("truth.png")) > 44
    assert {layer[1:3] for layer in Image.open("a.jpg").layer} == {(1, 1)}


def test_quality_trades_size_for_error():
    truth = png(COLOR, size="300")
    for extension in ["jpg", "webp"]:
        low, high = (render(COLOR, f"{quality}.{extension}", f"--quality {quality}", "300") for quality in [40, 95])
        assert os.path.getsize(low) < os.path.getsize(high)
        assert 28 < psnr(pixels(low), truth) < psnr(pixels(high), truth)
