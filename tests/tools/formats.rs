//! Each file format, read back.

use libtest_mimic::Trial;

use crate::folder::Folder;
use crate::tool::{PYTHON, succeed, trial};

pub fn trials() -> Vec<Trial> {
    vec![trial("formats::png_and_npy", &[PYTHON], png_and_npy)]
}

fn png_and_npy() {
    let folder = Folder::with(&[("s.tex", "vec3(uv, fbm(p * 4))")]);
    folder.run("render s.tex --size 37x21").quietly();
    folder.run("render s.tex --size 37x21 -o s.npy").quietly();
    let compare = "import numpy as np; from PIL import Image
assert abs(np.asarray(Image.open('s.png')) - 255 * np.load('s.npy')).max() <= 0.501";
    succeed(PYTHON.command().args(["-c", compare]).current_dir(folder.path("")));
}
