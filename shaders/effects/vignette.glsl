// Darkens the corners of the picture.

uniform float strength = 0.6;

vec4 effect(vec2 uv) {
    return texture(scene, uv) * (1.0 - strength * smoothstep(0.3, 0.8, distance(uv, vec2(0.5))));
}
