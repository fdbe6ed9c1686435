// A square that faces the camera, for each particle: four corners, or one point.

layout(location = 0) in vec3 last_pos;
layout(location = 1) in vec3 vel;
layout(location = 2) in vec3 age_life_size;
layout(location = 3) in vec2 angle_and_spin;

uniform vec4 colors[8];
uniform vec4 growth[8];
uniform vec2 last_stops;
// Seconds to add to each age, and how far the picture is behind the last step.
uniform float clock;
uniform float lag;

flat out vec4 color;
#if !POINTS
out vec2 uv;
#endif

void main() {
    float behind = min(lag, age_life_size.x + clock), age = age_life_size.x + clock - behind;
    vec2 place = min(age / age_life_size.y, 1.0) * last_stops;
    ivec2 stop = ivec2(place), next = min(stop + 1, ivec2(last_stops));
    color = mix(colors[stop.x], colors[next.x], fract(place.x));
    float size = age_life_size.z * mix(growth[stop.y].x, growth[next.y].x, fract(place.y));
    vec3 pos = last_pos - vel * behind;
#if POINTS
    gl_Position = sl_view_projection * vec4(pos, 1.0);
    gl_PointSize = abs(size) / (sl_pixel * gl_Position.w);
    // A point covers at least a pixel, so a smaller one is drawn fainter.
    color.a *= min(gl_PointSize * gl_PointSize, 1.0);
#else
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    float angle = angle_and_spin.x + angle_and_spin.y * age;
    vec2 corner = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * (uv - 0.5) * size;
    pos += vec3(corner, 0.0) * mat3(sl_view);
    gl_Position = sl_view_projection * vec4(pos, 1.0);
#endif
#if CLIPPED
    gl_ClipDistance[0] = dot(sl_clip_plane, vec4(pos, 1.0));
#endif
#if FOG
    color.a *= 1.0 - sl_fog_at(pos);
#endif
}
