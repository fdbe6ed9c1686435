// Cuts away what is in front of a plane that sweeps to and fro, to show the inside.
void surface(inout Surface s) {
    float behind = 1.1 * cos(time * 0.7) - s.pos.z;
    if (behind < 0.0) discard;
    if (behind < 0.02) s.emission = vec3(1.0, 0.35, 0.02);
}
