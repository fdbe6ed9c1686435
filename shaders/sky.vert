// One triangle that covers the view, at the far plane.

uniform mat3 to_direction;
uniform vec3 ground_color;

out vec3 towards;
flat out vec3 ground;

void main() {
#if RELAY
    sl_relay_view();
#endif
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 1.0, 1.0);
    towards = to_direction * gl_Position.xyz;
    ground = ground_color;
}
