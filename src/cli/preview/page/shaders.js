// Lights a metallic-roughness material by one lamp and a grey studio. Space is the camera's, but for
// its distance: x is right, y is up, and the object is at the origin.

/** Squares along each side of the mesh. Its vertices must number under 65,535. */
export const GRID = 224;

const SHARED = `#version 300 es
precision highp float;
const float PI = 3.14159265;
const vec3 EYE = vec3(0, 0, 5);
uniform highp sampler2D height_map;
uniform float relief, aspect;

// The maps have their top row first.
vec2 flipped(vec2 uv) { return vec2(uv.x, 1.0 - uv.y); }
`;

export const VERTEX = `${SHARED}
uniform float is_sphere, repeat;
uniform vec2 turn, lens;
out vec3 position, up, across;
out vec2 uv;

mat2 rotation(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }

// The sphere spins about its poles, and the plane about its normal, before either is tipped.
vec3 turned(vec3 v) {
    if (is_sphere > 0.0) v.zx = rotation(turn.x) * v.zx; else v.xy = rotation(turn.x) * v.xy;
    v.yz = rotation(turn.y) * v.yz;
    return v;
}

void main() {
    vec2 place = vec2(gl_VertexID % ${GRID + 1}, gl_VertexID / ${GRID + 1}) / ${GRID}.0 - 0.5;
    // The copies of the picture over the mesh, and the length of one copy's shorter side.
    vec2 copies;
    float unit;
    if (is_sphere > 0.0) {
        vec2 angles = place * vec2(2.0 * PI, PI);
        position = up = vec3(cos(angles.y) * sin(angles.x), sin(angles.y), cos(angles.y) * cos(angles.x));
        across = vec3(cos(angles.x), 0, -sin(angles.x));
        copies = repeat * vec2(3, 1.5 * aspect);
        // The vertices of a pole must stay together.
        unit = 2.0 * PI / copies.x / max(aspect, 1.0) * smoothstep(0.0, 0.4, cos(angles.y));
    } else {
        vec2 sides = 1.9 * min(vec2(aspect, 1.0 / aspect), 1.0);
        position = vec3(place * sides, 0);
        up = vec3(0, 0, 1);
        across = vec3(1, 0, 0);
        copies = vec2(repeat);
        unit = min(sides.x, sides.y) / repeat;
    }
    uv = place * copies + (is_sphere > 0.0 ? vec2(0.5) : copies / 2.0);
    float detail = log2(float(textureSize(height_map, 0).x) * copies.x / ${GRID}.0);
    position = turned(position + up * relief * unit * (textureLod(height_map, flipped(uv), detail).r - 0.5));
    up = turned(up);
    across = turned(across);
    // Zooming narrows the lens, so the object always lies between the clipping planes, 3 and 9 away.
    float depth = EYE.z - position.z;
    gl_Position = vec4(position.xy * lens * 4.2, 2.0 * depth - 9.0, depth);
}`;

export const FRAGMENT = `${SHARED}
uniform sampler2D albedo_map, normal_map, roughness_map, metallic_map, ao_map, emission_map, opacity_map;
uniform float has_normals, exposure;
uniform vec3 light;
in vec3 position, up, across;
in vec2 uv;
out vec4 pixel;

vec4 map(sampler2D image) { return texture(image, flipped(uv)); }

// From the normal map, whose green is up; without one, from the slope of the height.
vec3 surface_normal() {
    if (has_normals > 0.0) return map(normal_map).xyz * 2.0 - 1.0;
    vec2 texel = max(1.0 / vec2(textureSize(height_map, 0)), fwidth(uv) / 2.0);
    vec2 rise = vec2(
        texture(height_map, flipped(uv + vec2(texel.x, 0))).r - texture(height_map, flipped(uv - vec2(texel.x, 0))).r,
        texture(height_map, flipped(uv + vec2(0, texel.y))).r - texture(height_map, flipped(uv - vec2(0, texel.y))).r);
    return vec3(-relief * rise / (2.0 * texel * max(vec2(aspect, 1.0 / aspect), 1.0)), 1);
}

// A round soft box, which keeps its energy as blurring spreads it.
float soft_box(vec3 direction, vec3 toward, float size, float blur) {
    float spread = size + blur * blur;
    return exp((dot(direction, normalize(toward)) - 1.0) / spread) * size / spread;
}

float studio(vec3 direction, float blur) {
    float sky = mix(0.1, 0.42, smoothstep(-0.1 - blur, 0.1 + blur, direction.y + 0.15));
    return sky + 2.2 * soft_box(direction, vec3(1, 0.3, 0.1), 0.04, blur) + 1.6 * soft_box(direction, light, 0.05, blur);
}

// GGX, with Smith's height-correlated masking and Schlick's Fresnel term, times pi.
vec3 glint(vec3 n, vec3 view, vec3 f0, float roughness) {
    vec3 halfway = normalize(view + light);
    float a2 = pow(roughness, 4.0);
    float nh = max(dot(n, halfway), 0.0), nl = max(dot(n, light), 1e-4), nv = max(dot(n, view), 1e-4);
    float peak = nh * nh * (a2 - 1.0) + 1.0;
    float masking = 0.5 / (nl * sqrt(a2 + (1.0 - a2) * nv * nv) + nv * sqrt(a2 + (1.0 - a2) * nl * nl));
    return a2 / (peak * peak) * masking * mix(f0, vec3(1), pow(clamp(1.0 - dot(view, halfway), 0.0, 1.0), 5.0));
}

// Leaves colours alone up to a knee, and from there eases them to white.
vec3 displayed(vec3 linear) {
    const float KNEE = 0.7;
    float peak = max(max(linear.r, linear.g), max(linear.b, 1e-6));
    float eased = peak < KNEE ? peak : 1.0 - (1.0 - KNEE) * exp((KNEE - peak) / (1.0 - KNEE));
    vec3 c = mix(vec3(eased), linear * eased / peak, exp(0.2 * (eased - peak)));
    return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

void main() {
    vec3 facing = normalize(up), tangent = normalize(across);
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 n = normalize(mat3(tangent, cross(facing, tangent), facing) * surface_normal()) * side;
    vec3 view = normalize(EYE - position);
    vec4 albedo = map(albedo_map);
    float roughness = max(map(roughness_map).r, 0.06), metallic = map(metallic_map).r;
    vec3 f0 = mix(vec3(0.04), albedo.rgb, metallic), matte = albedo.rgb * (1.0 - metallic);

    // A bump on the dark side is in the object's own shadow.
    float lamp = 0.85 * max(dot(n, light), 0.0) * smoothstep(-0.1, 0.1, dot(facing, light) * side);
    vec3 mirrored = mix(f0, max(f0, 1.0 - roughness), pow(1.0 - clamp(dot(n, view), 0.0, 1.0), 5.0));
    vec3 ambient = matte * (1.0 - mirrored) * 0.6 * studio(n, 1.0) + mirrored * studio(reflect(-view, n), roughness);
    vec4 emission = map(emission_map);
    vec3 total = lamp * (matte + glint(n, view, f0, roughness)) + ambient * map(ao_map).r + emission.rgb * emission.a;
    float alpha = albedo.a * map(opacity_map).r;
    if (alpha < 0.004) discard;
    pixel = vec4(displayed(total * exposure) * alpha, alpha);
}`;
