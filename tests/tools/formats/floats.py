"""The formats of unclamped floats."""

from common import *


def test_exr_of_a_number_has_one_unclamped_channel():
    for script in ["fbm(p * 3) * 900 - 400", "7", "hash(p)"]:
        channels = exr(render(script, "a.exr"))
        assert list(channels) == ["Y"] and np.array_equal(channels["Y"], floats(script)[..., 0])


def test_exr_colour_is_linear_and_premultiplied_and_data_is_not():
    stacked = lambda channels, names: np.dstack([channels[name] for name in names])
    truth = floats(f"{CLEAR} * 3")
    truth[..., :3] *= truth[..., 3:]
    assert np.array_equal(stacked(exr(render(f"{CLEAR} * 3", "a.exr")), "RGBA"), truth)
    assert np.array_equal(stacked(exr(render(f"{CLEAR} * 3", "a.exr", "--depth 16")), "RGBA"), truth.astype("f2"))
    assert np.array_equal(stacked(exr(render("vec4(p - 1, 2, 0.5)", "a.exr")), "RGBA"), floats("vec4(p - 1, 2, 0.5)"))
    assert np.array_equal(stacked(exr(render("p - 1", "a.exr")), "RGB"), floats("vec3(p - 1, 0)"))


def test_tiff_of_floats_is_exact():
    script = "fbm(p * 3) * 900 - 400"
    assert np.array_equal(np.asarray(Image.open(render(script, "a.tif", "--depth 32"))), floats(script)[..., 0])
