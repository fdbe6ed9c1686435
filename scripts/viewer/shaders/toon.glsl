// Light in three flat bands, and ink where the surface turns away from the eye.
uniform vec3 to_light;

void surface(inout Surface s) {
    if (abs(dot(s.normal, normalize(camera_pos - s.pos))) < 0.25) s.color.rgb *= 0.03;

    // Bending the normal to one of a few angles from the light keeps the standard lighting and its shadows.
    float facing = dot(s.normal, to_light);
    float band = clamp(ceil(facing * 2.5) / 3.0, 0.0, 0.999);
    vec3 aside = normalize(cross(to_light, vec3(0.0, 1.0, 0.0)));
    s.normal = to_light * band + aside * sqrt(1.0 - band * band);
    s.specular = vec3(0.0);
}
