"""DDS and KTX2. Pillow reads a DDS and decodes blocks, and ktx-parse opens a KTX2."""

from base64 import b64decode

from common import *

NORMAL = "normal = normal_map(fbm(p * 3, 3), 0.1)"
# For each Vulkan format: the mode of its pixels, and Pillow's number for its blocks.
VULKAN = {9: ("L", 0), 70: ("I;16", 0), 37: ("RGBA", 0), 43: ("RGBA", 0), 131: ("RGBA", 1), 132: ("RGBA", 1)}
VULKAN |= {139: ("L", 4), 141: ("RGB", 5), 145: ("RGBA", 7), 146: ("RGBA", 7)}
SRGB_FORMATS = {43, 132, 146}


def ktx2(path):
    """The Vulkan format, and the pixels and the bytes of each level."""
    file = read_with_node(path)
    assert (file["transfer"] == 2) == (file["primaries"] == 1) == (file["format"] in SRGB_FORMATS)
    (mode, blocks), stored = VULKAN[file["format"]], [b64decode(level) for level in file["levels"]]
    size = lambda level: (max(file["width"] >> level, 1), max(file["height"] >> level, 1))
    decoder = ["bcn", blocks, f"BC{blocks}"] if blocks else []
    levels = [pixels(Image.frombytes(mode, size(level), data, *decoder)) for level, data in enumerate(stored)]
    return file["format"], levels, stored


def mips(script, options="", size="64"):
    return ktx2(render(script, "a.ktx2", f"--mips --compression none {options}", size))[1]


def test_each_compression_is_near_the_picture_in_both_containers():
    cases = [
        (COLOR, "", 146, 3, 42),
        (CLEAR, "", 146, 4, 36),
        ("vec3(uv, 0.5)", "", 145, 3, 44),
        (GREY, "", 139, 1, 41),
        (NORMAL, "", 141, 2, 40),
        ("uv", "", 141, 2, 48),
        (COLOR, "--compression bc1", 132, 3, 34),
        (CLEAR, "--compression none", 43, 4, 99),
        (GREY, "--compression none", 9, 1, 99),
    ]
    for script, options, vulkan, channels, decibels in cases:
        found, levels, stored = ktx2(render(script, "a.ktx2", f"--mips {options}"))
        assert found == vulkan and len(levels) == 7 and levels[-1].shape[:2] == (1, 1)
        assert psnr(levels[0][..., :channels], png(script)[..., :channels]) > decibels, (script, options)
        dds = Image.open(render(script, "a.dds", f"--mips {options}"))
        assert np.array_equal(pixels(dds), levels[0])
        assert ("gamma" in dds.info) == (vulkan in {43, 146})
        file = Path("a.dds").read_bytes()
        assert file[28] == 7 and file[148 if file[84:88] == b"DX10" else 128 :] == b"".join(stored)


def test_a_height_keeps_sixteen_bits():
    found, levels, _ = ktx2(render(f"height = {GREY}", "a.ktx2"))
    assert found == 70 and len(levels) == 1 and np.array_equal(levels[0], png(f"height = {GREY}"))


def test_mips_of_colour_are_in_linear_light_and_those_of_data_are_not():
    stripes = "floor(p.x * 64) % 2"
    assert (mips(f"mix(black, white, {stripes})")[2][:, 2:-2] == [188, 188, 188, 255]).all()
    assert (abs(mips(stripes)[2][:, 2:-2] - 127.5) < 1).all()


def test_mips_keep_the_mean_at_any_size():
    for size in ["64", "75x70", "7x23"]:
        levels = mips(GREY, size=size)
        assert abs(levels[-1].item() - levels[0].mean()) < 2, size


def test_clear_pixels_lend_no_colour():
    level = mips("floor(p.x * 64) % 2 > 0.5 ? #ff0000 : #00ff0000")[1][:, 2:-2]
    assert (abs(level - [255, 0, 0, 128]) <= 1).all()


def test_mips_wrap_only_when_tiled():
    script = "sin(p.x * tau * 4) * 0.5 + 0.5"
    tiled, plain = (mips(script, options)[2][0, :, 0] for options in ["--tile", ""])
    assert abs(tiled - np.roll(tiled, 4)).max() <= 1 and abs(plain - np.roll(plain, 4)).max() > 8


def test_mips_of_normals_are_unit_vectors():
    for level in mips("normal = normalize(vec3(signed(hash2(p)) * 2, 1)) * 0.5 + 0.5"):
        assert abs(np.linalg.norm(level[..., :3] / 127.5 - 1, axis=2) - 1).max() < 0.01
