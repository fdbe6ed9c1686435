// The HUD blends in sRGB, as browsers and drawing programs do, which keeps thin text from looking faint.

in vec2 uv;
in vec4 color;
out vec4 sl_out;

uniform sampler2D picture;

void main() {
#if IMAGE
    vec4 texel = texture(picture, uv);
    vec3 encoded = mix(texel.rgb * 12.92, 1.055 * pow(texel.rgb, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, texel.rgb));
    vec4 shown = color * vec4(encoded, texel.a);
#else
    vec4 shown = color;
#endif
    sl_out = vec4(shown.rgb * shown.a, shown.a);
}
