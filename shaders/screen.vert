// One triangle that covers the view.

out vec2 sl_v_uv;

void main() {
    sl_v_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(sl_v_uv * 2.0 - 1.0, 1.0, 1.0);
}
