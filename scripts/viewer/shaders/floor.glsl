// Rules the floor in metres, with lines about a pixel wide at any distance.
#ifdef FRAGMENT
float ruling(vec2 at) {
    vec2 pixels = abs(fract(at + 0.5) - 0.5) / fwidth(at);
    return 1.0 - min(min(pixels.x, pixels.y), 1.0);
}
#endif

void surface(inout Surface s) {
    s.color.rgb *= 1.0 + 0.6 * ruling(s.pos.xz);
}
