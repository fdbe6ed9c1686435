// A glyph on whole pixels: four corners, or one point.

layout(location = 0) in vec4 corner_and_size;
layout(location = 1) in vec2 atlas_corner;
layout(location = 2) in vec4 tint;

uniform vec2 canvas_size;

// From a pixel of the screen to its texel in the atlas, whose rows go down.
flat out vec2 to_atlas;
flat out vec4 color;

void main() {
    vec2 corner = corner_and_size.xy, size = corner_and_size.zw;
#if POINTS
    gl_PointSize = max(size.x, size.y);
    vec2 pos = corner + gl_PointSize / 2.0;
#else
    vec2 pos = corner + size * vec2(gl_VertexID & 1, gl_VertexID >> 1);
#endif
    to_atlas = atlas_corner - corner + vec2(0.0, canvas_size.y);
    color = vec4(tint.rgb * tint.a, tint.a);
    gl_Position = vec4((pos / canvas_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
