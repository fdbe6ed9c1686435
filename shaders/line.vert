layout(location = 0) in vec3 pos;
layout(location = 1) in vec4 line_color;

out vec4 color;

void main() {
    color = line_color;
    gl_Position = sl_view_projection * vec4(pos, 1.0);
}
