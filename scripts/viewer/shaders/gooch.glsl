// Technical illustration: warm towards the light and cool away from it, so that no side is lost in the dark.
uniform vec3 to_light;

void surface(inout Surface s) {
    vec3 cool = vec3(0.0, 0.03, 0.35) + 0.1 * s.color.rgb;
    vec3 warm = vec3(0.7, 0.45, 0.03) + 0.3 * s.color.rgb;
    float highlight = pow(max(dot(reflect(-to_light, s.normal), normalize(camera_pos - s.pos)), 0.0), 40.0);
    s.color.rgb = mix(cool, warm, pow(0.5 + 0.5 * dot(s.normal, to_light), 2.0)) + highlight;
}
