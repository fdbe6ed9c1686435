// Dark edges, drawn a little nearer than the surface that they lie on so that it does not hide them.
void vertex(inout Vertex v) {
    v.pos = mix(v.pos, camera_pos, 0.002);
}

void surface(inout Surface s) {
    s.color = vec4(0.005, 0.01, 0.02, 1.0);
    s.emission = vec3(0.0);
}
