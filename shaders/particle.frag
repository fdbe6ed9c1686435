// DOT is 0 for a square, 1 for a soft dot and 2 for a texture.

flat in vec4 color;
#if POINTS
#define uv vec2(gl_PointCoord.x, 1.0 - gl_PointCoord.y)
#else
in vec2 uv;
#endif
out vec4 sl_out;

uniform sampler2D picture;

void main() {
    vec4 shown = color;
#if DOT == 2
    shown *= texture(picture, uv);
#elif DOT == 1
    shown.a *= 1.0 - smoothstep(0.1, 0.5, distance(uv, vec2(0.5)));
#endif
    sl_out = vec4(shown.rgb * shown.a, shown.a);
}
