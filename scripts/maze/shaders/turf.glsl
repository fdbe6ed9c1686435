// Open country's blocks: grass over earth, with rock high up. Each is a slightly different shade.
uniform sampler2D speckle;

void surface(inout Surface s) {
    vec3 block = floor(s.pos - s.normal * 0.5);
    bool is_top = s.normal.y > 0.5;
    vec2 face = is_top ? s.pos.xz : vec2(s.pos.x + s.pos.z, s.pos.y);
    float grain = texture(speckle, face * 0.6).r;
    float shade = fract(sin(dot(block, vec3(12.9, 37.7, 78.2))) * 437.5);

    vec3 grass = mix(vec3(0.13, 0.36, 0.06), vec3(0.3, 0.46, 0.08), 0.3 * shade + 0.14 * block.y);
    vec3 color = is_top || fract(face.y) > 1.25 - 0.6 * grain ? grass : vec3(0.36, 0.2, 0.1);
    if (block.y < 0.5) color = vec3(0.78, 0.62, 0.36);
    if (block.y > 4.5) color = vec3(0.44, 0.42, 0.43);

    vec2 edge = abs(fract(face) - 0.5);
    float joint = 1.0 - 0.22 * smoothstep(0.46, 0.5, max(edge.x, edge.y));
    s.color.rgb = color * (0.35 + 0.8 * grain + 0.1 * shade) * joint;
}
