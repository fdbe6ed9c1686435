// Glows where the surface is seen edge on. It is blended by adding, so what is inside shows through.
void surface(inout Surface s) {
    float edge = 1.0 - abs(dot(s.normal, normalize(camera_pos - s.pos)));
    s.color.rgb = vec3(0.1, 0.55, 1.0) * (0.05 + 0.7 * edge * edge);
}
