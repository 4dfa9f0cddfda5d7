#version 100
precision highp float;

// A corner of the square from -1 to 1.
attribute vec2 corner;
// The fields of `Quad`.
attribute vec4 center_half;
attribute vec2 rotation_kind;
attribute vec4 region;
attribute vec4 color;

uniform vec2 field;
// Device pixels to a logical pixel.
uniform vec2 scale;
uniform vec2 atlas_size;

varying vec4 tint;
// For a picture, the place in the atlas. For a shape, device pixels from its centre.
varying vec2 point;
// The kind, and two numbers that depend on it.
varying vec3 shape;

void main() {
    float kind = rotation_kind.y;
    vec2 half_size = center_half.zw;
    vec2 half_pixels = half_size * scale;

    tint = vec4(color.rgb * color.a / 255.0, color.a) / 255.0;
    // With premultiplied alpha, light that hides nothing is added.
    if (kind == 1.0) tint.a = 0.0;

    if (kind < 2.5) {
        point = mix(region.xy, region.zw, corner * 0.5 + 0.5) / atlas_size;
        // A distance field is six units of the font's grid wide.
        shape = vec3(kind, max(half_pixels.x / 3.0, 1.0), 0.0);
    } else {
        // One more pixel all round holds the soft edge.
        half_size += 1.0 / scale;
        point = corner * (half_pixels + 1.0);
        shape = vec3(kind, half_pixels);
        if (kind == 4.0) shape.z = half_pixels.x * region.x / 65535.0;
    }

    vec2 offset = corner * half_size;
    // Some GPUs are only near on the cosine of 0, which would open seams between tiles.
    if (rotation_kind.x != 0.0) {
        float angle = mod(rotation_kind.x, 6.2831853);
        offset = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * offset;
    }
    vec2 position = (center_half.xy + offset) / field * 2.0 - 1.0;
    gl_Position = vec4(position.x, -position.y, 0.0, 1.0);
}
