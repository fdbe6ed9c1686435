layout(location = 0) in vec2 pos;
layout(location = 1) in vec2 texture_pos;
layout(location = 2) in vec4 tint;

uniform vec2 canvas_size;

out vec2 uv;
out vec4 color;

void main() {
    uv = texture_pos;
    color = tint;
    gl_Position = vec4((pos / canvas_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
