//! Colour spaces, blend modes and palettes, against published values and formulas.

use crate::compare::{assert_near, assert_same};
use crate::field::{Field, value};

/// A different colour at each pixel, with a third of the components exactly 0 or 1.
const COLORS: &str = "fn any(seed) = saturate(hash3(floor(p * resolution), seed: seed) * 1.5 - 0.25)";

#[test]
fn conversions_give_published_values() {
    for (script, expected, tolerance) in [
        // CSS Color 4.
        ("to_hsl(#663399)", [0.75, 0.5, 0.4], 1e-5),
        ("to_srgb(hsl(120 / 360, 1, 0.25))", [0.0, 0.5, 0.0], 1e-5),
        ("to_hsv(#663399)", [0.75, 2.0 / 3.0, 0.6], 1e-5),
        ("rgb(0.04045, 0.5, 1).rgb", [0.003_130_8, 0.214_041, 1.0], 1e-6),
        ("to_oklab(#ffffff)", [1.0, 0.0, 0.0], 1e-5),
        ("to_oklab(#ff0000)", [0.627_96, 0.224_86, 0.125_85], 1e-4),
        ("to_oklch(#ff0000)", [0.627_96, 0.257_68, 29.234 / 360.0], 1e-4),
        ("to_oklch(#00ff00)", [0.866_44, 0.294_83, 142.495 / 360.0], 1e-4),
        ("to_oklch(#0000ff)", [0.452_01, 0.313_21, 264.052 / 360.0], 1e-4),
        ("to_oklch(#808080)", [0.599_87, 0.0, 0.0], 1e-4),
    ] {
        assert_near(script, &expected, tolerance);
    }
}

#[test]
fn every_space_makes_a_round_trip() {
    let colors = format!("{COLORS}; c = rgb(any(0), 0.4)");
    for (make, take) in [("rgb", "srgb"), ("hsv", "hsv"), ("hsl", "hsl"), ("oklab", "oklab"), ("oklch", "oklch")] {
        assert_same(&format!("{colors}; {make}(to_{take}(c), c.a)"), &colors, 5e-5);
    }
    assert_same(&format!("{colors}; adjust(c)"), &colors, 5e-5);
}

#[test]
fn each_control_of_adjust_moves_its_own_coordinate() {
    let change = |control| format!("c = oklch(0.7, 0.05, 0.1); to_oklch(adjust(c, {control}))");
    assert_near(&change("hue: 0.25"), &[0.7, 0.05, 0.35], 1e-4);
    assert_near(&change("saturation: 2"), &[0.7, 0.1, 0.1], 1e-4);
    assert_near(&change("brightness: 0.5"), &[0.35, 0.025, 0.1], 1e-4);
    assert_near(&change("contrast: 0"), &[0.5982, 0.05, 0.1], 1e-4);
}

type Rgb = [f64; 3];

/// The separable modes, case by case as Compositing and Blending Level 1 states them.
fn separable(mode: &str, s: f64, b: f64) -> f64 {
    match mode {
        "normal" => s,
        "multiply" => b * s,
        "screen" => 1.0 - (1.0 - b) * (1.0 - s),
        "overlay" => separable("hard_light", b, s),
        "darken" => b.min(s),
        "lighten" => b.max(s),
        "color_dodge" if b == 0.0 => 0.0,
        "color_dodge" => (b / (1.0 - s)).min(1.0),
        "color_burn" if b == 1.0 => 1.0,
        "color_burn" => 1.0 - ((1.0 - b) / s).min(1.0),
        "hard_light" if s <= 0.5 => separable("multiply", 2.0 * s, b),
        "hard_light" => separable("screen", 2.0 * s - 1.0, b),
        "soft_light" if s <= 0.5 => b - (1.0 - 2.0 * s) * b * (1.0 - b),
        "soft_light" if b <= 0.25 => b + (2.0 * s - 1.0) * (((16.0 * b - 12.0) * b + 4.0) * b - b),
        "soft_light" => b + (2.0 * s - 1.0) * (b.sqrt() - b),
        "difference" => (b - s).abs(),
        "exclusion" => b + s - 2.0 * b * s,
        "add" => (b + s).min(1.0),
        "subtract" => (b - s).max(0.0),
        _ => unreachable!("{mode}"),
    }
}

fn lum(c: Rgb) -> f64 {
    0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]
}

fn extremes(c: Rgb) -> (f64, f64) {
    (c[0].min(c[1]).min(c[2]), c[0].max(c[1]).max(c[2]))
}

fn set_lum(c: Rgb, l: f64) -> Rgb {
    let c = c.map(|x| x + l - lum(c));
    match extremes(c) {
        (low, _) if low < -1e-9 => c.map(|x| l + (x - l) * l / (l - low)),
        (_, high) if high > 1.0 + 1e-9 => c.map(|x| l + (x - l) * (1.0 - l) / (high - l)),
        _ => c,
    }
}

fn set_sat(c: Rgb, like: Rgb) -> Rgb {
    let ((low, high), (from, to)) = (extremes(c), extremes(like));
    c.map(|x| if high > low { (x - low) * (to - from) / (high - low) } else { 0.0 })
}

fn blended(mode: &str, s: Rgb, b: Rgb) -> Rgb {
    match mode {
        "hue" => set_lum(set_sat(s, b), lum(b)),
        "saturation" => set_lum(set_sat(b, s), lum(b)),
        "color" => set_lum(s, lum(b)),
        "luminosity" => set_lum(b, lum(s)),
        _ => [0, 1, 2].map(|channel| separable(mode, s[channel], b[channel])),
    }
}

#[test]
fn blend_modes_follow_the_specification_at_any_alpha() {
    let modes = "normal multiply screen overlay darken lighten color_dodge color_burn hard_light soft_light \
                 difference exclusion hue saturation color luminosity add subtract";
    let [sources, backdrops, alphas] = [0, 1, 2].map(|seed| Field::of(&format!("{COLORS}; any({seed})"), 32));
    for mode in modes.split(' ') {
        let script = format!(
            "{COLORS}; a = any(2); c = blend(rgb(any(0), a.x), rgb(any(1), a.y), \"{mode}\", opacity: a.z)
             vec4(to_srgb(c) * c.a, c.a)"
        );
        for (index, found) in Field::of(&script, 32).values.chunks(4).enumerate() {
            let [s, b, a] =
                [&sources, &backdrops, &alphas].map(|field| [0, 1, 2].map(|i| f64::from(field.values[index * 3 + i])));
            let (top, bottom, both) = (a[0] * a[2], a[1], blended(mode, s, b));
            let premultiplied =
                |i: usize| top * (1.0 - bottom) * s[i] + top * bottom * both[i] + (1.0 - top) * bottom * b[i];
            let expected = [premultiplied(0), premultiplied(1), premultiplied(2), top + bottom * (1.0 - top)];
            let close = found.iter().zip(expected).all(|(&found, expected)| (f64::from(found) - expected).abs() < 2e-4);
            assert!(close, "{mode} of {s:?} on {b:?} with {a:?}: {found:?}, not {expected:?}");
        }
    }
}

#[test]
fn floats_blend_as_data() {
    assert_near("blend(0.25, 0.75, \"overlay\")", &[0.625], 1e-6);
}

#[test]
fn over_is_right_for_straight_alpha() {
    assert_near("over(color(1, 0, 0, 0.5), color(0, 0, 1, 0.5))", &[2.0 / 3.0, 0.0, 1.0 / 3.0, 0.75], 1e-6);
    assert_near("over(color(1, 0, 0, 0.5), color(0, 1, 0, 0), opacity: 0.5)", &[1.0, 0.0, 0.0, 0.25], 1e-6);
    let layers = format!("{COLORS}; fn c(i) = color(any(i), 0.1 + 0.9 * any(i + 3).x)");
    let (left, right) = ("over(over(c(0), c(1)), c(2))", "over(c(0), over(c(1), c(2)))");
    assert_same(&format!("{layers}; {left}"), &format!("{layers}; {right}"), 1e-5);
}

/// Every 51st entry of matplotlib's tables.
const COLOR_MAPS: [(&str, [u32; 6]); 6] = [
    ("viridis", [0x440154, 0x414487, 0x2a788e, 0x22a884, 0x7ad151, 0xfde725]),
    ("magma", [0x000004, 0x3b0f70, 0x8c2981, 0xde4968, 0xfe9f6d, 0xfcfdbf]),
    ("inferno", [0x000004, 0x420a68, 0x932667, 0xdd513a, 0xfca50a, 0xfcffa4]),
    ("plasma", [0x0d0887, 0x6a00a8, 0xb12a90, 0xe16462, 0xfca636, 0xf0f921]),
    ("cividis", [0x00224e, 0x35456c, 0x666970, 0x948e77, 0xc8b866, 0xfee838]),
    ("turbo", [0x30123b, 0x3e9bfe, 0x46f884, 0xe1dd37, 0xf05b12, 0x7a0403]),
];

#[test]
fn color_maps_match_their_tables() {
    for (name, table) in COLOR_MAPS {
        for (index, entry) in table.into_iter().enumerate() {
            let expected = [16, 8, 0].map(|shift| (entry >> shift & 255) as f32);
            assert_near(&format!("to_srgb({name}({index} / 5)) * 255"), &expected, 4.0);
        }
        assert_eq!(value(&format!("{name}(7)")), value(&format!("{name}(1)")));
    }
}

#[test]
fn a_cosine_palette_is_in_srgb() {
    assert_near("to_srgb(cosine_palette(0))", &[1.0, 0.25, 0.25], 1e-5);
}

#[test]
fn blackbody_lies_on_the_planckian_locus() {
    // CIE 1931 chromaticities. 2856 K is illuminant A.
    for (kelvin, xy) in
        [(2000, [0.5267, 0.4133]), (2856, [0.4476, 0.4074]), (6500, [0.3135, 0.3237]), (10000, [0.2807, 0.2884])]
    {
        let script = format!(
            "xyz = blackbody({kelvin}).rgb * mat3(0.4124, 0.3576, 0.1805, 0.2126, 0.7152, 0.0722, 0.0193, 0.1192, 0.9505)
             xyz.xy / dot(xyz, vec3(1))"
        );
        assert_near(&script, &xy, 1e-3);
    }
}
