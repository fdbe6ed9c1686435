in vec2 sl_v_uv;
out vec4 sl_out;

void main() {
    sl_out = vec4(effect(sl_v_uv).rgb, 1.0);
}
