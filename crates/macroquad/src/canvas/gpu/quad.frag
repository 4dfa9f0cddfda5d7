// `pipeline.rs` puts the version, and perhaps SHAPES and FLASH, before this.
precision highp float;

uniform sampler2D page;
// The size of a texel, as a part of the page.
uniform vec2 texel;

varying vec4 tint;
#ifdef FLASH
varying vec3 solid;
#endif
varying vec4 point_kind;
varying vec4 limits;

// How much of a pixel, so far from the middle of a band, lies within the band.
float overlap(float from_middle, float half_width) {
    return max(min(from_middle + 0.5, half_width) - max(from_middle - 0.5, -half_width), 0.0);
}

void main() {
    vec2 point = point_kind.xy;
    float kind = point_kind.z;

    // The middle of a texel filters to that texel alone. The nudge decides for a pixel that lies
    // exactly between two, where noise would otherwise.
    vec2 at = kind > 0.5 && kind < 1.5 ? floor(point + 1.0 / 512.0) + 0.5 : point;
    // Staying half a texel inside keeps out whatever lies next to the region.
    vec4 region = floor(limits + 0.5);
    at = region.xy + max(min(at, region.zw - 0.5), 0.5);
    vec4 cover = texture2D(page, at * texel);

#ifdef SHAPES
    if (kind > 4.5) {
        vec2 part = point / limits.xy;
        float rest = max(1.0 - dot(part, part), 0.0);
        cover = vec4(rest * rest);
    } else if (kind > 3.5) {
        float radius = length(point);
        cover = vec4(overlap(radius, limits.x) - overlap(radius, limits.y));
    } else if (kind > 2.5) {
        cover = vec4(overlap(point.x, limits.x) * overlap(point.y, limits.y));
    } else if (kind > 1.5) {
        cover = vec4(clamp((cover.a - 0.5) * point_kind.w + 0.5, 0.0, 1.0));
    }
#endif
    gl_FragColor = cover * tint;
#ifdef FLASH
    gl_FragColor.rgb += solid * cover.a;
#endif
}
