//! A cube with round edges: its faces show a picture undistorted, and its edges catch the light.

type Vector = [f32; 3];

pub const HALF_SIDE: f32 = 0.5;
const RADIUS: f32 = 0.08;
/// The strips in each face's half of an edge.
const STEPS: usize = 6;
/// The directions of right and up on each face, seen from outside.
const FACES: [[Vector; 2]; 6] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]],
    [[0.0, 0.0, -1.0], [0.0, 1.0, 0.0]],
    [[-1.0, 0.0, 0.0], [0.0, 1.0, 0.0]],
    [[0.0, 0.0, 1.0], [0.0, 1.0, 0.0]],
    [[1.0, 0.0, 0.0], [0.0, 0.0, -1.0]],
    [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]],
];

#[derive(Default)]
pub struct Mesh {
    pub positions: Vec<Vector>,
    pub normals: Vec<Vector>,
    pub tangents: Vec<[f32; 4]>,
    /// From the top left, as glTF has them.
    pub uvs: Vec<[f32; 2]>,
    /// Counter-clockwise.
    pub triangles: Vec<[u16; 3]>,
}

impl Mesh {
    /// Each face shows this share of the picture's width and height.
    pub fn cube(shown: [f32; 2]) -> Mesh {
        // The lines of a face's grid: which end of the flat part each is at, and how far round from there.
        let turn = |step: usize| step as f32 / STEPS as f32 * std::f32::consts::FRAC_PI_4;
        let low = (0..=STEPS).rev().map(|step| (-1.0, turn(step)));
        let lines: Vec<(f32, f32)> = low.chain((0..=STEPS).map(|step| (1.0, turn(step)))).collect();
        let flat = HALF_SIDE - RADIUS;
        let along = |(end, turn): (f32, f32)| {
            0.5 * end * (flat + RADIUS * turn) / (flat + RADIUS * std::f32::consts::FRAC_PI_4)
        };
        let mut mesh = Mesh::default();
        for [right, up] in FACES {
            let out = cross(right, up);
            let in_space = |[x, y, z]: Vector| [0, 1, 2].map(|axis| x * right[axis] + y * up[axis] + z * out[axis]);
            let (first, side) = (mesh.positions.len(), lines.len());
            for (&y, &x) in lines.iter().flat_map(|y| lines.iter().map(move |x| (y, x))) {
                let normal = unit([x.0 * x.1.tan(), y.0 * y.1.tan(), 1.0]);
                let corner = [x.0 * flat, y.0 * flat, flat];
                let [tx, ty, tz] = in_space(unit([normal[2], 0.0, -normal[0]]));
                mesh.positions.push(in_space([0, 1, 2].map(|axis| corner[axis] + RADIUS * normal[axis])));
                mesh.normals.push(in_space(normal));
                mesh.tangents.push([tx, ty, tz, 1.0]);
                mesh.uvs.push([shown[0] * (0.5 + along(x)), shown[1] * (0.5 - along(y))]);
            }
            for low in (0..side - 1).flat_map(|row| (0..side - 1).map(move |column| first + row * side + column)) {
                let [a, b, c, d] = [low, low + 1, low + side + 1, low + side].map(|index| index as u16);
                mesh.triangles.extend([[a, b, c], [a, c, d]]);
            }
        }
        mesh
    }
}

fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

fn unit(vector: Vector) -> Vector {
    let length = vector.iter().map(|part| part * part).sum::<f32>().sqrt();
    vector.map(|part| part / length)
}
