#version 100
precision highp float;

uniform sampler2D atlas;

varying vec4 tint;
varying vec2 point;
varying vec3 shape;

// How much of a pixel, so far from the middle of a band, lies within the band.
float overlap(float from_middle, float half_width) {
    return max(min(from_middle + 0.5, half_width) - max(from_middle - 0.5, -half_width), 0.0);
}

void main() {
    vec4 cover = texture2D(atlas, point);
    if (shape.x > 3.5) {
        float radius = length(point);
        cover = vec4(overlap(radius, shape.y) - overlap(radius, shape.z));
    } else if (shape.x > 2.5) {
        cover = vec4(overlap(point.x, shape.y) * overlap(point.y, shape.z));
    } else if (shape.x > 1.5) {
        cover = vec4(clamp((cover.a - 0.5) * shape.y + 0.5, 0.0, 1.0));
    }
    gl_FragColor = cover * tint;
}
