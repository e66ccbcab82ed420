// Lays a strip's planes of words out as the rows of a texture. An invocation makes one word.

struct Shape {
    width: u32,
    // In `words`, the distance from row to row and from plane to plane; in `packed`, from row to row.
    stride: u32,
    plane: u32,
    packed_stride: u32,
    channels: u32,
    // They differ only where floats become half floats.
    bits: u32,
    packed_bits: u32,
    is_bgra: u32,
}

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage, read> words: array<u32>;
@group(0) @binding(2) var<storage, read_write> packed: array<u32>;

const LARGEST_HALF = 65504f;

fn sample(index: u32, row: u32) -> u32 {
    let column = min(index / shape.channels, shape.width - 1u);
    let channel = index % shape.channels;
    let bit = select(channel, 2u - channel, shape.is_bgra != 0u && channel < 3u) * shape.bits;
    let word = words[bit / 32u * shape.plane + row * shape.stride + column];
    if shape.bits != shape.packed_bits {
        return pack2x16float(vec2(clamp(bitcast<f32>(word), -LARGEST_HALF, LARGEST_HALF), 0f));
    }
    return (word >> (bit % 32u)) & (0xffffffffu >> (32u - shape.bits));
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let samples = 32u / shape.packed_bits;
    var word = 0u;
    for (var place = 0u; place < samples; place++) {
        word |= sample(id.x * samples + place, id.y) << (place * shape.packed_bits);
    }
    packed[id.y * shape.packed_stride + id.x] = word;
}
