// Marble: the entity's noise texture bends straight stripes into veins.
void surface(inout Surface s) {
    float stripes = abs(sin(s.uv.y * 34.0 + s.uv.x * 6.2832 + s.color.r * 7.0));
    s.color.rgb = mix(vec3(0.24, 0.24, 0.3), vec3(0.95, 0.92, 0.88), pow(stripes, 0.45));
}
