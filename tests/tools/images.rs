//! `image`, on files that Pillow wrote.

use libtest_mimic::Trial;

use crate::folder::Folder;
use crate::tool::{PYTHON, succeed, trial};

pub fn trials() -> Vec<Trial> {
    let tests: [(&str, fn()); 6] = [
        ("an_image_at_its_own_size_is_unchanged", an_image_at_its_own_size_is_unchanged),
        ("deep_images_keep_their_precision", deep_images_keep_their_precision),
        ("orientation_is_honoured", orientation_is_honoured),
        ("a_shrunk_image_does_not_alias", a_shrunk_image_does_not_alias),
        ("wrap_and_filter", wrap_and_filter),
        ("bad_files_get_clear_errors", bad_files_get_clear_errors),
    ];
    tests.into_iter().map(|(name, test)| trial(format!("images::{name}"), &[PYTHON], test)).collect()
}

/// `render(script, size)` gives the PNG as Pillow reads it, and `floats` the `.npy`. `refused` gives the message.
const PRELUDE: &str = r#"
import subprocess, sys, numpy as np
from PIL import Image, ImageOps
def run(script, size, path):
    return subprocess.run([sys.argv[1], 'render', '-e', script, '--size', '%dx%d' % size, '--device', 'cpu', '-o', path], capture_output=True, text=True)
def written(script, size, path):
    done = run(script, size, path)
    assert done.returncode == 0 and not done.stderr, (script, done.stderr)
    return path
render = lambda script, size: Image.open(written(script, size, 'out.png'))
floats = lambda script, size: np.load(written(script, size, 'out.npy'))
def refused(script, path='out.png'):
    done = run(script, (4, 4), path)
    assert done.returncode == 1, (script, done.stderr)
    return done.stderr
same = lambda a, b: np.array_equal(np.asarray(a.convert('RGBA')), np.asarray(b.convert('RGBA')))
random = np.random.default_rng(1)
noise = Image.fromarray(random.integers(0, 256, (23, 37, 4), dtype=np.uint8))
"#;

fn python(program: &str) {
    let (folder, program) = (Folder::with(&[]), format!("{PRELUDE}{program}"));
    succeed(PYTHON.command().args(["-c", &program, env!("CARGO_BIN_EXE_texloom")]).current_dir(folder.path("")));
}

fn an_image_at_its_own_size_is_unchanged() {
    python(
        r#"
kinds = {'png': '1 L LA P RGB RGBA', 'tga': 'L P RGB RGBA', 'tif': '1 L LA RGB RGBA', 'webp': 'RGB'}
for extension, mode in [(extension, mode) for extension, modes in kinds.items() for mode in modes.split()]:
    source = noise.convert('RGB').convert('P') if mode == 'P' else noise.convert(mode)
    source.save('a.' + extension, lossless=True)
    assert same(render('image("a.%s")' % extension, noise.size), source), (extension, mode)
noise.save('lzw.tif', compression='tiff_lzw')
for options in ['', ', data: true', ', filter: "cubic"', ', filter: "nearest", wrap: "clamp"']:
    assert same(render('image("lzw.tif"%s)' % options, noise.size), noise), options
wide = Image.fromarray(random.integers(0, 2, (3, 8191, 4), dtype=np.uint8) * 255)
wide.save('wide.png')
assert same(render('image("wide.png")', wide.size), wide)
smooth = noise.convert('RGB').resize((148, 92), Image.BICUBIC)
for progressive in [False, True]:
    smooth.save('misnamed.png', 'JPEG', subsampling=0, progressive=progressive)
    assert abs(np.asarray(render('image("misnamed.png")', smooth.size), int) - np.asarray(Image.open('misnamed.png'))).max() <= 4
"#,
    );
}

fn deep_images_keep_their_precision() {
    python(
        r#"
levels = random.integers(0, 65536, (5, 7), dtype=np.uint16)
for name in ['a.png', 'a.tif']:
    Image.fromarray(levels).save(name)
    assert abs(floats('image("%s", data: true)' % name, (7, 5))[..., 0] * 65535.0 - levels).max() < 0.01, name
linear = floats('image("a.png")', (7, 5))[..., 0]
assert abs(linear - np.where(levels > 2650, ((levels / 65535 + 0.055) / 1.055) ** 2.4, levels / 65535 / 12.92)).max() < 1e-6
heights = random.normal(0, 1000, (5, 7)).astype(np.float32)
Image.fromarray(heights).save('f.tif')
assert np.array_equal(floats('image("f.tif", data: true)', (7, 5))[..., 0], heights)
assert np.array_equal(floats('image("f.tif")', (7, 5))[..., 1], heights)
written('image("f.tif", data: true)', (7, 5), 'f.exr')
assert np.array_equal(floats('image("f.exr", data: true)', (7, 5))[..., 0], heights)
written('color(vec3(uv, 3), 0.25)', (7, 5), 'c.exr')
assert np.allclose(floats('image("c.exr")', (7, 5)), floats('color(vec3(uv, 3), 0.25)', (7, 5)), rtol=1e-3)
"#,
    );
}

fn orientation_is_honoured() {
    python(
        r#"
for orientation, name in [(n, 'a.png') for n in range(1, 9)] + [(6, 'a.webp'), (8, 'a.jpg'), (3, 'a.tif'), (6, 'a.tif')]:
    exif = Image.Exif()
    exif[0x112] = orientation
    noise.convert('L').save(name, exif=exif, lossless=True)
    # Some versions of Pillow turn a TIFF twice.
    noise.convert('L').save('twin.png', exif=exif)
    shown = ImageOps.exif_transpose(Image.open('twin.png' if name == 'a.tif' else name)).convert('L')
    assert shown.size == ((23, 37) if orientation > 4 else (37, 23))
    found = render('image("%s")' % name, shown.size).convert('L')
    assert abs(np.asarray(found, int) - np.asarray(shown)).max() <= 2, (orientation, name)
"#,
    );
}

fn a_shrunk_image_does_not_alias() {
    python(
        r#"
Image.fromarray((np.indices((510, 510)).sum(0) % 2 * 255).astype(np.uint8)).save('checks.png')
for script in ['i', 'rotate(i, 0.3)', 'i @ (p * vec2(1, 9))', 'i @ (p * p + p)']:
    found = floats('i = image("checks.png"); ' + script, (67, 67))[..., :3]
    assert abs(found - 0.5).max() < 0.01, script
Image.fromarray(np.tile(np.linspace(0, 255, 400).astype(np.uint8), (300, 1))).save('ramp.png')
for side in [8, 50, 500]:
    x = (np.arange(side) + 0.5) / side
    found = floats('image("ramp.png", wrap: "clamp", data: true) @ (0.2 + 0.6 * p * p)', (side, side))[..., 0]
    assert abs(found - (0.2 + 0.6 * x * x)).max() < 0.01, side
Image.fromarray(np.array([[[255, 0, 0, 255], [0, 0, 255, 0]]], np.uint8)).save('half.png')
assert np.allclose(floats('image("half.png")', (1, 1)), [1, 0, 0, 0.5], atol=1e-6)
"#,
    );
}

fn wrap_and_filter() {
    python(
        r#"
Image.fromarray(np.array([[0, 1, 4, 9]], np.float32)).save('a.tif')
row = lambda options, at, width: floats('image("a.tif", data: true, %s) @ %s' % (options, at), (width, 1)).ravel()
assert np.allclose(row('wrap: "repeat"', '(p + 2)', 4), [4, 9, 0, 1])
assert np.allclose(row('wrap: "clamp"', '(p + 2)', 4), [4, 9, 9, 9])
assert np.allclose(row('wrap: "mirror"', '(p + 2)', 4), [4, 9, 9, 4])
assert np.allclose(row('filter: "nearest"', 'p', 8), [0, 0, 1, 1, 4, 4, 9, 9])
assert np.allclose(row('filter: "linear"', '(p + 0.5)', 4), [0.5, 2.5, 6.5, 4.5], atol=1e-4)
assert abs(row('filter: "cubic"', '(p + 0.5)', 4)[1] - 1.5 ** 2) < 1e-4
"#,
    );
}

fn bad_files_get_clear_errors() {
    python(
        r#"
import struct, zlib
big = noise.convert('RGB').resize((200, 200))
for name in ['a.png', 'a.jpg', 'a.webp', 'a.tif', 'a.tga', 'a.exr']:
    written('hash(p)', big.size, name) if name == 'a.exr' else big.save(name)
    whole = open(name, 'rb').read()
    for length in [14, len(whole) // 2]:
        open(name, 'wb').write(whole[:length])
        assert 'cannot read `%s`: it is damaged or cut short' % name in refused('image("%s")' % name), (name, length)
for text in [b'', b'<html>']:
    open('text.png', 'wb').write(text)
    assert 'it is not a PNG, JPEG' in refused('image("text.png")')
big.save('a.png')
file = bytearray(open('a.png', 'rb').read())
file[16:24] = struct.pack('>II', 60000, 60000)
file[29:33] = struct.pack('>I', zlib.crc32(file[12:29]))
open('huge.png', 'wb').write(file)
assert 'it is 60000x60000, and an image has at most' in refused('image("huge.png")')
assert 'cannot read `gone.png`' in refused('image("gone.png")')
assert "outside the script's folder" in refused('image("../a.png")')
before = open('a.png', 'rb').read()
assert 'a.png' in refused('image("a.png")', path='a.png') and open('a.png', 'rb').read() == before
"#,
    );
}
