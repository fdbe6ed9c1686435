flat in vec2 to_atlas;
flat in vec4 color;
out vec4 sl_out;

uniform sampler2D picture;

void main() {
    sl_out = color * texelFetch(picture, ivec2(to_atlas + gl_FragCoord.xy * vec2(1.0, -1.0)), 0).r;
}
