// Marble: the entity's noise texture bends straight stripes into veins.
void surface(inout Surface s) {
    float stripes = abs(sin(s.uv.y * 5.0 + s.uv.x * 3.1416 + s.color.r * 4.5));
    s.color.rgb = mix(vec3(0.2, 0.19, 0.21), vec3(0.95, 0.92, 0.88), pow(stripes, 0.35));
}
