// Shared by both stages of the scene shader: the material, the hooks' types, and lighting.

uniform vec4 sl_color;
uniform vec4 sl_specular;      // w: shininess
uniform vec3 sl_emission;
uniform vec4 sl_ambient_color; // w: 1 if it replaces the diffuse colour
uniform vec4 sl_uv_transform;  // scale, offset
uniform vec4 sl_amounts;       // cut-out alpha, reflectivity, mirror, 1 if blended

struct Vertex {
    vec3 pos;
    vec3 normal;
    vec2 uv;
    vec4 color;
    vec3 origin;
};

struct Surface {
    vec4 color;
    vec3 normal;
    vec3 emission;
    vec3 specular;
    float shininess;
    vec3 pos;
    vec2 uv;
};

struct SlShade {
    vec3 diffuse;
    vec3 specular;
};

#if SUN_SHADOWS || SPOT_SHADOWS
// A tent filter. Each tap falls between four texels, placed so that the hardware's filtering gives their weights.
float sl_lit_share(sampler2DArrayShadow maps, vec3 at, float layer, float texel) {
    vec2 place = at.xy / texel, corner = floor(place + 0.5), f = place + 0.5 - corner;
#if WIDE_SHADOWS
    const int TAPS = 3;
    vec2 weights[3] = vec2[](4.0 - 3.0 * f, vec2(7.0), 1.0 + 3.0 * f);
    vec2 steps[3] = vec2[]((3.0 - 2.0 * f) / weights[0] - 2.0, (3.0 + f) / 7.0, f / weights[2] + 2.0);
#else
    const int TAPS = 2;
    vec2 weights[2] = vec2[](3.0 - 2.0 * f, 1.0 + 2.0 * f);
    vec2 steps[2] = vec2[]((2.0 - f) / weights[0] - 1.0, f / weights[1] + 1.0);
#endif
    // What lies beyond the farthest caster compares as the far plane does.
    float depth = min(at.z, 1.0), sum = 0.0;
    for (int y = 0; y < TAPS; y++) {
        for (int x = 0; x < TAPS; x++) {
            vec2 tap = (corner - 0.5 + vec2(steps[x].x, steps[y].y)) * texel;
            sum += weights[x].x * weights[y].y * texture(maps, vec4(tap, layer, depth));
        }
    }
    return sum / (TAPS == 3 ? 144.0 : 16.0);
}

// Looking up a point lifted off the surface by about the filter's reach is what makes a bias setting unnecessary.
vec3 sl_lifted(vec3 pos, vec3 normal, vec3 to_light, float texel_size) {
    float slant = 1.0 - abs(dot(normal, to_light));
    return pos + normal * texel_size * (WIDE_SHADOWS != 0 ? 1.6 + 1.2 * slant : 1.0 + slant);
}
#endif

#if SUN_SHADOWS
uniform sampler2DArrayShadow sl_sun_maps;

float sl_sun_share(vec3 pos, vec3 normal) {
    vec2 flat_pos = (sl_to_sun_space * vec4(pos, 1.0)).xy;
    vec4 cascade = sl_cascades[3];
    float layer = 3.0;
    for (int i = 2; i >= 0; i--) {
        vec2 off = abs(flat_pos - sl_cascades[i].xy) * sl_cascades[i].z;
        if (max(off.x, off.y) < 0.49) {
            cascade = sl_cascades[i];
            layer = float(i);
        }
    }
    vec3 at = (sl_to_sun_space * vec4(sl_lifted(pos, normal, sl_to_sun.xyz, cascade.w), 1.0)).xyz;
    vec2 off = (at.xy - cascade.xy) * cascade.z;
    // Unused cascades repeat the widest, whose map is layer 0.
    float lit = sl_lit_share(sl_sun_maps, vec3(off + 0.5, at.z), max(float(sl_counts.y - 1) - layer, 0.0), cascade.w * cascade.z);
    vec2 rim = abs(flat_pos - sl_cascades[3].xy) * sl_cascades[3].z;
    return max(lit, clamp((max(rim.x, rim.y) - 0.46) * 33.0, 0.0, 1.0));
}
#else
#define sl_sun_share(pos, normal) 1.0
#endif

#if SPOT_SHADOWS
uniform sampler2DArrayShadow sl_spot_maps;
#endif

SlShade sl_shade(vec3 light, vec3 to_light, vec3 normal, vec3 to_eye, float shininess) {
    float facing = max(dot(normal, to_light), 0.0);
#if HIGHLIGHTS == 1
    float aligned = dot(normal, normalize(to_light + to_eye));
#elif HIGHLIGHTS == 2
    float aligned = dot(reflect(-to_light, normal), to_eye);
#endif
#if HIGHLIGHTS
    // The last factor ends a highlight gently where the surface turns away from the light.
    return SlShade(light * facing, light * pow(max(aligned, 1e-4), shininess) * min(facing * 8.0, 1.0));
#else
    return SlShade(light * facing, vec3(0.0));
#endif
}

vec3 sl_ambient_at(vec3 normal) {
    return sl_ambient.rgb * mix(sl_ambient.w, 1.0, normal.y * 0.5 + 0.5);
}

// The sum of the point and spot lights. `face` is the normal before any bumps.
SlShade sl_lamps(vec3 pos, vec3 normal, vec3 face, vec3 to_eye, float shininess) {
    SlShade sum = SlShade(vec3(0.0), vec3(0.0));
#if LAMPS
    // A small, fixed count lets the compiler unroll the loop.
    for (int i = 0; i < (LAMPS <= 4 ? LAMPS : sl_counts.x); i++) {
        SlLight lamp = sl_lights[i];
        vec3 to_light = lamp.pos.xyz - pos;
        float d = max(length(to_light), 1e-4);
        float left = 1.0 - d / lamp.pos.w;
        if (left <= 0.0) continue;
        to_light /= d;
        float by_terms = min(left * 10.0, 1.0) / dot(lamp.attenuation.xyz, vec3(1.0, d, d * d));
        float strength = mix(left * left, by_terms, lamp.attenuation.w);
        float on_axis = dot(-to_light, lamp.axis.xyz);
        strength *= smoothstep(0.0, 1.0, (on_axis - lamp.axis.w) * lamp.extra.x) * pow(max(on_axis, 1e-4), lamp.color.w);
#if SPOT_SHADOWS
        if (lamp.extra.y >= 0.0) {
            vec4 at = sl_to_spot_space[int(lamp.extra.y)] * vec4(sl_lifted(pos, face, to_light, lamp.extra.z * d), 1.0);
            strength *= sl_lit_share(sl_spot_maps, at.xyz / at.w * 0.5 + 0.5, lamp.extra.y, 1.0 / 1024.0);
        }
#endif
        SlShade shade = sl_shade(lamp.color.rgb * strength, to_light, normal, to_eye, shininess);
        sum.diffuse += shade.diffuse;
        sum.specular += shade.specular;
    }
#endif
    return sum;
}
