// The workloads as shader tutorials write them: a float hash, a loop over the octaves, and one pixel
// an invocation. The benchmark adds `SIDE`, and `fn shade(p: vec2f) -> f32`.

@group(0) @binding(0) var<storage, read_write> pixels: array<u32>;

fn hash(cell: vec2f) -> vec2f {
    return fract(sin(vec2(dot(cell, vec2(127.1, 311.7)), dot(cell, vec2(269.5, 183.3)))) * 43758.5453);
}

fn slope(cell: vec2f, way: vec2f) -> f32 {
    return dot(hash(cell) * 2 - 1, way);
}

fn perlin(q: vec2f) -> f32 {
    let cell = floor(q);
    let t = q - cell;
    let blend = t * t * t * (t * (t * 6 - 15) + 10);
    let below = mix(slope(cell, t), slope(cell + vec2(1, 0), t - vec2(1, 0)), blend.x);
    let above = mix(slope(cell + vec2(0, 1), t - vec2(0, 1)), slope(cell + 1, t - 1), blend.x);
    return mix(below, above, blend.y);
}

fn bump(cell: vec2f, way: vec2f) -> f32 {
    let falloff = max(0.5 - dot(way, way), 0);
    return falloff * falloff * falloff * falloff * slope(cell, way);
}

fn simplex(q: vec2f) -> f32 {
    const SKEW = 0.3660254;
    const UNSKEW = 0.21132487;
    let cell = floor(q + (q.x + q.y) * SKEW);
    let way = q - cell + (cell.x + cell.y) * UNSKEW;
    let middle = select(vec2f(0, 1), vec2f(1, 0), way.x > way.y);
    return 70 * (bump(cell, way) + bump(cell + middle, way - middle + UNSKEW) + bump(cell + 1, way - 1 + 2 * UNSKEW));
}

fn fbm(start: vec2f) -> f32 {
    var q = start;
    var weight = 0.5;
    var total = 0.5;
    for (var octave = 0; octave < 6; octave++) {
        total += weight * perlin(q);
        q *= 2;
        weight *= 0.5;
    }
    return total;
}

fn simplex_fbm(start: vec2f) -> f32 {
    var q = start;
    var weight = 0.5;
    var total = 0.5;
    for (var octave = 0; octave < 5; octave++) {
        total += weight * simplex(q);
        q *= 2;
        weight *= 0.5;
    }
    return total;
}

fn cells(q: vec2f) -> f32 {
    let cell = floor(q);
    var nearest = 8.0;
    for (var row = -1; row <= 1; row++) {
        for (var column = -1; column <= 1; column++) {
            let offset = vec2f(vec2(column, row));
            let way = offset + hash(cell + offset) - (q - cell);
            nearest = min(nearest, dot(way, way));
        }
    }
    return sqrt(nearest);
}

fn warp(p: vec2f) -> f32 {
    let a = vec2(fbm(p * 3), fbm(p * 3 + 11.3));
    let b = vec2(fbm((p + a) * 3 + 23.9), fbm((p + a) * 3 + 37.1));
    return fbm((p + b) * 3);
}

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let grey = shade((vec2f(id.xy) + 0.5) / SIDE);
    pixels[id.y * SIDE + id.x] = pack4x8unorm(vec4(grey, grey, grey, 1));
}
