"""What each engine gets."""

import io

from common import *

PARTS = {
    "albedo": COLOR,
    "opacity": "uv.y",
    "normal": "normal_map(fbm(p * 3, 3), 0.1)",
    "ao": "uv.x",
    "roughness": GREY,
    "metallic": "uv.y > 0.5",
    "height": "fbm(p * 2, 2)",
    "emission": "rgb(uv.x, 0.2, 0)",
}


def script(names=PARTS):
    return "\n".join(f"out {name} = {PARTS[name]}" for name in names)


def material(preset, names=PARTS, options=""):
    """The files' names, and a function that reads one by what follows the script's name."""
    folder = f"{preset}{len(os.listdir())}"
    os.mkdir(folder)
    files = sorted(os.listdir(render(script(names), folder, f"--preset {preset} {options}")))
    return files, lambda end: next(f"{folder}/{file}" for file in files if file.endswith(end))


def parts(*names):
    return np.dstack([png(PARTS[name]) for name in names])


def glb(path):
    """The scene and its pictures, once Khronos's validator has found nothing wrong."""
    report = read_with_node(path)
    assert report["numErrors"] == report["numWarnings"] == 0, report
    file = Path(path).read_bytes()
    end = 20 + int.from_bytes(file[12:16], "little")
    scene = json.loads(file[20:end])

    def picture(texture):
        view = scene["bufferViews"][scene["images"][scene["textures"][texture["index"]]["source"]]["bufferView"]]
        return pixels(Image.open(io.BytesIO(file[end + 8 + view["byteOffset"] :][: view["byteLength"]])))

    return scene["materials"][0], picture


def test_gltf_is_valid_and_holds_the_maps():
    files, path = material("gltf")
    maps = ["basecolor", "emissive", "height", "normal", "orm"]
    assert files == ["texture.glb"] + [f"texture_{name}.png" for name in maps]
    found, picture = glb(path(".glb"))
    pbr = found["pbrMetallicRoughness"]
    assert np.array_equal(picture(pbr["baseColorTexture"]), parts("albedo", "opacity"))
    assert np.array_equal(picture(pbr["metallicRoughnessTexture"]), parts("ao", "roughness", "metallic"))
    assert np.array_equal(picture(found["normalTexture"]), parts("normal"))
    assert np.array_equal(picture(found["emissiveTexture"]), parts("emission"))
    assert found["occlusionTexture"] == pbr["metallicRoughnessTexture"] and found["alphaMode"] == "BLEND"
    assert [name for name in maps if "srgb" in Image.open(path(f"_{name}.png")).info] == ["basecolor", "emissive"]


def test_a_glb_of_few_maps_is_valid_and_no_metal():
    for names, options in [(["albedo"], "--format jpg"), (["height"], ""), (["normal"], "")]:
        found, _ = glb(render(script(names), "a.glb", options))
        assert found["pbrMetallicRoughness"]["metallicFactor"] == 0 and found["alphaMode"] == "OPAQUE"


def test_unreal_has_green_down():
    files, path = material("unreal")
    assert files == [f"T_texture_{name}.png" for name in ["BaseColor", "Emissive", "Height", "Normal", "ORM"]]
    assert abs(pixels(path("Normal.png")) - (parts("normal") * [1, -1, 1] + [0, 255, 0])).max() <= 1
    assert np.array_equal(pixels(path("ORM.png")), parts("ao", "roughness", "metallic"))
    assert np.array_equal(pixels(path("Height.png")), png(PARTS["height"], "--depth 16"))


def test_unity_has_smoothness_in_alpha():
    _, path = material("unity")
    mask = pixels(path("MaskMap.png"))
    assert np.array_equal(mask[..., :2], parts("metallic", "ao"))
    assert abs(mask[..., 3:] + parts("roughness") - 255).max() <= 1
    assert np.array_equal(pixels(path("Normal.png")), parts("normal"))


def test_godot_gets_a_float_height_and_a_resource_that_finds_its_maps():
    files, path = material("godot")
    assert np.array_equal(exr(path("height.exr"))["Y"], floats(PARTS["height"])[..., 0])
    text = Path(path(".tres")).read_text()
    paths = {name: file for file, name in re.findall(r'path="(.*)" id="(.*)"', text)}
    used = {slot: paths[name] for slot, name in re.findall(r'(\w+)_texture = ExtResource\("(.*)"\)', text)}
    assert used.pop("heightmap") == "texture_height.exr" and len(files) == 6
    assert used == {slot: f"texture_{slot}.png" for slot in ["albedo", "normal", "orm", "emission"]}


def test_missing_channels_are_plain_and_only_makes_a_map_whole():
    _, path = material("gltf", ["metallic"])
    assert (pixels(path("orm.png"))[..., :2] == [255, 128]).all()
    files, path = material("gltf", options="--only roughness")
    assert files == ["texture_orm.png"] and np.array_equal(pixels(path(".png")), parts("ao", "roughness", "metallic"))
