// Shows the texture coordinates: red grows with u and green with v. Stretched squares mean a stretched texture.
void surface(inout Surface s) {
    vec2 cell = floor(s.uv * 8.0);
    s.color.rgb = vec3(0.1 + 0.9 * fract(s.uv), 0.5) * (0.35 + 0.65 * mod(cell.x + cell.y, 2.0));
}
