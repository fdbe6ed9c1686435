// Compiled once for each combination of features in use, so that the others cost nothing.

in vec3 sl_v_pos;
#if FACETED
flat in vec3 sl_v_normal;
#else
in vec3 sl_v_normal;
#endif
centroid in vec2 sl_v_uv;
#if VERTEX_COLORS || VERTEX_HOOK
in vec4 sl_v_color;
#else
flat in vec4 sl_v_color;
#endif
#if PIXEL_MAPPING
in vec3 sl_v_local;
in vec3 sl_v_local_normal;
#endif
#if GOURAUD
in vec3 sl_v_ambient;
in vec3 sl_v_sun_diffuse;
in vec3 sl_v_sun_specular;
in vec3 sl_v_diffuse;
in vec3 sl_v_specular;
#endif

uniform sampler2D sl_texture;
uniform sampler2D sl_normal_map;
uniform sampler2D sl_specular_map;
uniform sampler2D sl_emission_map;
uniform sampler2D sl_mirror_image;
#if REFLECTION == 2
uniform samplerCube sl_surroundings;
#else
uniform sampler2D sl_surroundings;
#endif

out vec4 sl_out;

vec2 sl_mapped_uv() {
#if !PIXEL_MAPPING
    return sl_v_uv;
#elif MAPPING == 4
    return sl_projected_uv(sl_v_local, sl_v_local_normal);
#else
    // Of two forms of the angle, take the one with no jump here, or mipmapping draws a seam.
    float turn = atan(sl_v_local.x, sl_v_local.z) / 6.2831853 + 0.5, shifted = fract(turn + 0.5) - 0.5;
    float u = fwidth(turn) < fwidth(shifted) + 1e-3 ? turn : shifted;
    return vec2(u, 0.5 + (MAPPING == 2 ? asin(clamp(normalize(sl_v_local).y, -1.0, 1.0)) / 3.1415927 : sl_v_local.y));
#endif
}

// The tangents come from screen-space derivatives, so meshes need none and generated coordinates work too.
vec3 sl_bumped(vec3 normal, vec2 uv) {
    vec3 across = cross(dFdy(sl_v_pos), normal), along = cross(normal, dFdx(sl_v_pos));
    float side = dot(across, dFdx(sl_v_pos)) < 0.0 ? -1.0 : 1.0;
    vec3 tangent = across * dFdx(uv).x + along * dFdy(uv).x, bitangent = across * dFdx(uv).y + along * dFdy(uv).y;
    vec2 scale = side * inversesqrt(max(vec2(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-30));
    return normalize(mat3(tangent * scale.x, bitangent * scale.y, normal) * (texture(sl_normal_map, uv).xyz * 2.0 - 1.0));
}

vec3 sl_lit(Surface s, vec3 face, vec3 to_eye, vec3 texel) {
#if GOURAUD
    vec3 ambient = sl_v_ambient;
    SlShade sun = SlShade(sl_v_sun_diffuse, sl_v_sun_specular), lamps = SlShade(sl_v_diffuse, sl_v_specular);
#else
    vec3 ambient = sl_ambient_at(s.normal);
    SlShade sun = sl_shade(sl_sun_color.rgb, sl_to_sun.xyz, s.normal, to_eye, s.shininess);
    SlShade lamps = sl_lamps(s.pos, s.normal, face, to_eye, s.shininess);
#endif
    float sunlit = sl_sun_share(s.pos, face);
    return (AMBIENT_COLOR != 0 ? sl_ambient_color * texel : s.color.rgb) * ambient
         + s.color.rgb * (sun.diffuse * sunlit + lamps.diffuse) + s.specular * (sun.specular * sunlit + lamps.specular);
}

vec3 sl_reflected(vec3 normal, vec3 to_eye) {
    vec3 bounced = reflect(-to_eye, normal);
#if REFLECTION == 2
    return texture(sl_surroundings, bounced).rgb;
#elif REFLECTION == 3
    return sl_panorama(sl_surroundings, bounced);
#else
    return texture(sl_surroundings, normalize(mat3(sl_view) * bounced + vec3(0.0, 0.0, 1.0)).xy * 0.495 + 0.5).rgb;
#endif
}

void main() {
    vec3 to_eye = sl_to_eye(sl_v_pos);
#if FLAT
    vec3 face = normalize(cross(dFdx(sl_v_pos), dFdy(sl_v_pos)));
    face = faceforward(face, -to_eye, face);
#else
    vec3 face = FACETED != 0 ? sl_v_normal : normalize(sl_v_normal);
    face = TWO_SIDED == 0 || gl_FrontFacing ? face : -face;
#endif
    vec2 uv = PIXEL_MAPPING != 0 ? sl_mapped_uv() * sl_uv_transform.xy + sl_uv_transform.zw : sl_v_uv;
    vec4 texel = TEXTURE != 0 ? texture(sl_texture, uv) : vec4(1.0);
    Surface s = Surface(sl_v_color * texel, face, sl_emission.rgb, sl_specular.rgb, sl_specular.w, sl_v_pos, uv);
#if NORMAL_MAP
    s.normal = sl_bumped(face, uv);
#endif
#if SPECULAR_MAP
    s.specular *= texture(sl_specular_map, uv).rgb;
#endif
#if EMISSION_MAP
    s.emission *= texture(sl_emission_map, uv).rgb;
#endif
#if SURFACE_HOOK
    surface(s);
    s.normal = normalize(s.normal);
#endif
#if CUTOUT
    if (s.color.a < sl_amounts.x) discard;
#endif

#if EVEN
    sl_out = sl_v_color;
#elif FLATTENED
    // Multiplies the floor by the share of its light that is not the sun's.
    vec3 shade = (sl_ambient.rgb + 0.02) / (sl_ambient.rgb + 0.02 + sl_sun_color.rgb * sl_to_sun.y);
    sl_out = vec4(mix(shade, vec3(1.0), sl_fog_at(sl_v_pos)), 1.0);
#elif COLORED
    float alpha = mix(1.0, clamp(s.color.a, 0.0, 1.0), sl_emission.w);
#if REFLECTION
    // The surroundings take the place of the diffuse colour, in the hue of the highlights, as on a metal.
    vec3 hue = (s.specular + 1e-4) / (max(s.specular.r, max(s.specular.g, s.specular.b)) + 1e-4);
    s.emission += sl_reflected(s.normal, to_eye) * hue * sl_amounts.y;
    s.color.rgb *= 1.0 - sl_amounts.y;
#endif
    vec3 color = (UNLIT != 0 ? s.color.rgb : sl_lit(s, face, to_eye, texel.rgb)) + s.emission;
#if FOG
    // Added light fades to nothing, not to the colour of the fog.
    color = mix(color, ADDITIVE != 0 ? vec3(0.0) : sl_haze(-to_eye), sl_fog_at(sl_v_pos));
#endif
    // Alpha is multiplied in here, so that a clear mirror can still reflect.
    sl_out = vec4(color * alpha, alpha);
#if MIRROR == 2
    // With no picture of its own, as inside another mirror, it reflects the sky alone.
    sl_out = mix(sl_out, vec4(sl_haze(reflect(-to_eye, face)), 1.0), sl_amounts.z);
#elif MIRROR
    sl_out = mix(sl_out, vec4(texelFetch(sl_mirror_image, ivec2(gl_FragCoord.xy), 0).rgb, 1.0), sl_amounts.z);
#endif
#endif
}
