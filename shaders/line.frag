in vec4 color;
out vec4 sl_out;

void main() {
    sl_out = vec4(color.rgb * color.a, color.a);
}
