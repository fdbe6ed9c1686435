// Terrain, coloured by height and slope.
uniform sampler2D speckle;
uniform float top;
uniform vec4 hole = vec4(0.0);  // from xy to zw, where a finer patch takes over

void vertex(inout Vertex v) {
    if (all(greaterThan(v.pos.xz, hole.xy)) && all(lessThan(v.pos.xz, hole.zw))) v.pos.y = -1.0;
}

void surface(inout Surface s) {
    float grain = texture(speckle, s.pos.xz * 0.3).r;
    float patches = texture(speckle, s.pos.xz * 0.011).r;
    vec3 color = mix(vec3(0.07, 0.24, 0.05), vec3(0.3, 0.44, 0.09), smoothstep(0.5, 0.95, patches));
    color = mix(vec3(0.78, 0.62, 0.36), color, smoothstep(0.7, 1.3, s.pos.y));
    color = mix(vec3(0.3, 0.26, 0.24), color, smoothstep(0.7, 0.84, s.normal.y));
    color = mix(color, vec3(0.9), smoothstep(0.0, 1.5, s.pos.y - max(0.8 * top, 24.0) + 6.0 * (patches - 0.7)));
    color *= 0.45 + 0.7 * grain;
    s.color.rgb = mix(color, vec3(0.3, 0.27, 0.42), min(distance(s.pos, camera_pos) / 400.0, 0.7));
}
