#version 100
precision highp float;

// A corner of the square from -1 to 1.
attribute vec2 corner;
// The fields of `Quad`.
attribute vec4 center_half;
attribute float rotation;
// The kind, and whether it is additive, nearest and transposed.
attribute vec4 fill;
attribute vec4 region;
attribute vec4 color;
attribute vec4 flash;

// The fields of `Projection`.
uniform vec2 area;
uniform vec2 origin;
uniform vec2 offset;
uniform vec2 scale;
uniform vec2 turn;

varying vec4 tint;
// The colour that is added where the picture is opaque.
varying vec3 solid;
// A point, the kind (1 for a picture with nearest filtering), and a distance field's sharpness.
// For a picture, the point is in texels of its region. For a shape, device pixels from its centre.
varying vec4 point_kind;
// For a picture, its region. For a shape, two lengths in device pixels.
varying vec4 limits;

void main() {
    float kind = fill.x + fill.z;
    vec2 half_size = center_half.zw;
    vec2 half_pixels = half_size * scale;

    float alpha = color.a / 255.0;
    float flashed = flash.a / 255.0;
    tint = vec4(color.rgb / 255.0 * (1.0 - flashed), 1.0) * alpha;
    solid = flash.rgb / 255.0 * flashed * alpha;
    // With premultiplied alpha, light that hides nothing is added.
    tint.a *= 1.0 - fill.y;

    vec2 point;
    if (kind < 2.5) {
        point = (mix(corner, corner.yx, fill.w) * 0.5 + 0.5) * region.zw;
        limits = region;
    } else {
        // One more pixel all round holds the soft edge.
        half_size += 1.0 / scale;
        point = corner * (half_pixels + 1.0);
        limits = vec4(half_pixels, 0.0, 0.0);
        if (kind == 4.0) limits.y = half_pixels.x * region.x / 65535.0;
    }
    // A distance field is six units of the font's grid wide.
    point_kind = vec4(point, kind, max(half_pixels.x / 3.0, 1.0));

    vec2 arm = corner * half_size;
    // Some GPUs are only near on the cosine of 0, which would open seams between tiles.
    if (rotation != 0.0) {
        float angle = mod(rotation, 6.2831853);
        arm = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * arm;
    }
    // The camera comes last, so that tiles which share a corner in the world share it on the screen.
    vec2 seen = mat2(turn.x, turn.y, -turn.y, turn.x) * (center_half.xy + arm - origin);
    vec2 position = (offset + scale * seen) / area * 2.0 - 1.0;
    gl_Position = vec4(position.x, -position.y, 0.0, 1.0);
}
