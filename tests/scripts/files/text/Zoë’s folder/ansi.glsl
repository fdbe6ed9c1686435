// Grün
void surface(inout Surface s) {
    s.color = vec4(0.0, 1.0, 0.0, 1.0);
}
