// Shows a shadow map, nearer to the light in darker grey; or tints what a stencil test lets through.

in vec2 sl_v_uv;
out vec4 sl_out;

uniform sampler2DArray maps;
uniform float layer;
uniform vec4 tint;

void main() {
#if MAP
    // A spot's depths crowd towards 1.
    sl_out = vec4(vec3(pow(texture(maps, vec3(sl_v_uv, layer)).r, tint.a)), 1.0);
#else
    sl_out = vec4(tint.rgb * tint.a, tint.a);
#endif
}
