//! Finds what a misspelt name was meant to be.

use unicode_security::skeleton;

/// Longer names are not worth the quadratic comparison.
const LONGEST_NAME: usize = 64;
/// Only a generated script has more names, and comparing them all for each of its errors would take seconds.
pub(crate) const MOST_CANDIDATES: usize = 4096;

/// The candidate nearest to `name`, if any is near. Earlier candidates win ties.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > LONGEST_NAME {
        return None;
    }
    let plain = |text: &str| text.to_lowercase().replace('_', "");
    let wanted = plain(name);
    let length = wanted.chars().count();
    let distance = |candidate: &str| {
        // A Cyrillic `р` looks just like `p`.
        if !name.is_ascii() && skeleton(name).eq(skeleton(candidate)) {
            return Some(0);
        }
        let candidate = plain(candidate);
        let edits = strsim::osa_distance(&wanted, &candidate);
        let abbreviated = length.min(candidate.len()) >= 3 && candidate.starts_with(&wanted);
        let lengthened = candidate.len() >= 4 && wanted.starts_with(&candidate);
        // Swapped letters are a likelier slip than a wrong one: `fmb` is `fbm`, not `fma`.
        let wrong_letter = usize::from(!wanted.chars().all(|letter| candidate.contains(letter)));
        let slip = (edits <= length / 3).then_some(2 * edits + wrong_letter);
        slip.or((abbreviated || lengthened).then_some(LONGEST_NAME + edits))
    };
    let near = candidates
        .into_iter()
        .take(MOST_CANDIDATES)
        .filter(|candidate| *candidate != name && candidate.len() <= LONGEST_NAME);
    near.filter_map(|candidate| Some((distance(candidate)?, candidate)))
        .min_by_key(|found| found.0)
        .map(|found| found.1)
}

/// What to do without a thing that shader languages have and texloom lacks.
pub(crate) fn work_around(name: &str) -> Option<&'static str> {
    Some(match name {
        "break" | "continue" => "a loop always runs its full count; put the rest of its body in an `if`",
        "discard" => "give those pixels the colour `transparent`",
        "fragColor" | "gl_FragColor" => "the last line is the picture, or write `out name = ...`",
        "texture" | "texture2D" => "read a file with `image(\"a.png\")`, and sample any field with `f @ q`",
        "ivec2" | "ivec3" | "ivec4" | "uvec2" | "uvec3" | "uvec4" => "vectors hold floats; round one with `floor(v)`",
        "mat4" => "the matrices are `mat2` and `mat3`",
        "any" | "all" | "lessThan" | "lessThanEqual" | "greaterThan" | "greaterThanEqual" | "equal" | "notEqual" => {
            "there are no vectors of bools; compare with `step(a, b)` or `a == b`, or one component at a time"
        }
        "isnan" | "isinf" => "domain errors such as `x / 0` give 0, so there is rarely anything to test",
        _ => return None,
    })
}

/// What texloom writes for a name that is known from GLSL, HLSL or Shadertoy.
pub(crate) fn translate(name: &str) -> Option<&'static str> {
    Some(match name {
        "iTime" | "u_time" | "TIME" | "t" => "time",
        "iResolution" | "u_resolution" => "resolution",
        "fragCoord" | "gl_FragCoord" => "uv * resolution",
        "vUv" | "st" | "UV" => "uv",
        "x" => "p.x",
        "y" => "p.y",
        "frac" => "fract",
        "fmod" => "mod",
        "rsqrt" => "inversesqrt",
        "int" => "trunc",
        "rand" | "random" => "hash",
        "snoise" => "simplex",
        "float2" => "vec2",
        "float3" => "vec3",
        "float4" => "vec4",
        _ => return None,
    })
}
