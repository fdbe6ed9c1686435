// The fragment half: sunlight in a few flat bands, and a hard-edged highlight.
in vec3 world_pos;
in vec3 world_normal;

uniform vec4 color;
uniform vec3 camera_pos;
uniform vec3 to_sun;
uniform vec3 sun_color;
uniform vec3 ambient_color;
uniform int bands = 3;
uniform float gloss = 0.5;

out vec4 pixel;

void main() {
    vec3 n = normalize(world_normal);
    float light = ceil(max(dot(n, to_sun), 0.0) * float(bands)) / float(bands);
    vec3 halfway = normalize(to_sun + normalize(camera_pos - world_pos));
    float highlight = gloss * step(0.99, dot(n, halfway));
    pixel = vec4(color.rgb * (ambient_color + sun_color * light) + sun_color * highlight, 1.0);
}
