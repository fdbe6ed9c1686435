// The HUD blends in sRGB, as browsers and drawing programs do, which keeps thin text from looking faint.

in vec2 uv;
in vec4 color;
out vec4 sl_out;

uniform sampler2D picture;

void main() {
#if IMAGE == 2
    // The overlay's colours have alpha multiplied in already, and its rows go down.
    sl_out = color * textureLod(picture, vec2(uv.x, 1.0 - uv.y), 0.0).a;
#elif IMAGE
    vec4 texel = texture(picture, uv);
    vec3 encoded = mix(texel.rgb * 12.92, 1.055 * pow(texel.rgb, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, texel.rgb));
    sl_out = vec4(color.rgb * encoded, 1.0) * color.a * texel.a;
#else
    sl_out = vec4(color.rgb, 1.0) * color.a;
#endif
}
