// A square that faces the camera, for each particle.

layout(location = 0) in vec4 pos_and_age;
layout(location = 1) in vec4 vel_and_size;
layout(location = 2) in vec3 life_angle_spin;

uniform vec4 colors[8];
uniform vec4 growth[8];
uniform vec2 last_stops;
// How far the picture is behind the last step, in seconds.
uniform float lag;

flat out vec4 color;
out vec2 uv;

void main() {
    float behind = min(lag, pos_and_age.w), age = pos_and_age.w - behind;
    vec2 place = age / life_angle_spin.x * last_stops;
    ivec2 stop = ivec2(place), next = min(stop + 1, ivec2(last_stops));
    color = mix(colors[stop.x], colors[next.x], fract(place.x));
    float size = vel_and_size.w * mix(growth[stop.y].x, growth[next.y].x, fract(place.y));

    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    float angle = life_angle_spin.y + life_angle_spin.z * age;
    vec2 corner = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * (uv - 0.5) * size;
    vec3 pos = pos_and_age.xyz - vel_and_size.xyz * behind + vec3(corner, 0.0) * mat3(sl_view);
    gl_Position = sl_view_projection * vec4(pos, 1.0);
#if CLIPPED
    gl_ClipDistance[0] = dot(sl_clip_plane, vec4(pos, 1.0));
#endif
#if FOG
    color.a *= 1.0 - sl_fog_at(pos);
#endif
}
