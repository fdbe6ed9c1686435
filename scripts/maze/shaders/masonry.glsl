// A maze's blocks: paving on the floor, bricks on the sides, and stone along the tops of walls.
uniform sampler2D paving;
uniform sampler2D bricks;

void surface(inout Surface s) {
    vec3 top = texture(paving, s.pos.xz * 0.7).rgb * 1.4;
    vec3 side = texture(bricks, vec2(s.pos.x + s.pos.z, s.pos.y)).rgb;
    // Walls darken towards the floor, and one way more than the other, so that corners show in the shade.
    side *= mix(0.6, 1.15, smoothstep(0.8, 2.2, s.pos.y)) * (1.0 - 0.25 * abs(s.normal.x));
    side = mix(side, vec3(dot(side, vec3(0.5))) * vec3(1.0, 0.85, 0.65), 0.3);
    vec2 edge = abs(fract(s.pos.xz) - 0.5);
    vec3 coping = vec3(0.5, 0.42, 0.32) * (max(edge.x, edge.y) > 0.47 ? 0.7 : 1.0);
    s.color.rgb = s.normal.y < 0.5 ? side : s.pos.y > 2.5 ? coping : top;
}
