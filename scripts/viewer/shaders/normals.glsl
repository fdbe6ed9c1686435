// The normal in the world as a colour: +X is red, +Y green and +Z blue. The power undoes the screen's sRGB curve.
void surface(inout Surface s) {
    s.color = vec4(pow(max(s.normal * 0.5 + 0.5, 0.0), vec3(2.2)), 1.0);
}
