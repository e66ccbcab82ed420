struct Strip {
    // Its columns and rows, and the rows that one invocation renders.
    width: u32,
    rows: u32,
    walk: u32,
    // In `words`, the distance from row to row and from plane to plane.
    stride: u32,
    plane: u32,
    // In `table`, the places of the first column's `p.x` and of the first row's `p.y`.
    xs: u32,
    ys: u32,
}

@group(0) @binding(0) var<uniform> strip: Strip;
@group(0) @binding(1) var<storage, read> table: array<u32>;
@group(0) @binding(2) var<storage, read_write> words: array<u32>;
@group(0) @binding(3) var<storage, read_write> extremes: array<atomic<u32>>;

// It compares bits, which no driver can optimise on the assumption that there is no NaN. The load
// keeps a picture that clips everywhere from queueing on one atomic.
fn watch(index: u32, value: f32) {
    let bits = bitcast<u32>(value);
    if bits > 0x3f800000u {
        let slot = index * 2u + (bits >> 31u);
        let size = bits & 0x7fffffffu;
        if size > atomicLoad(&extremes[slot]) { atomicMax(&extremes[slot], size); }
    }
}

fn texel(image: texture_2d<f32>, column: f32, row: f32) -> f32 {
    let last = textureDimensions(image) - 1u;
    return textureLoad(image, vec2u(min(u32(column), last.x), last.y - min(u32(row), last.y)), 0).x;
}

