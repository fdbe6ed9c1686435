// Shared by both stages of the scene shader: the material, the hooks' types, and lighting.

uniform vec4 sl_color;
uniform vec4 sl_specular;      // w: shininess
uniform vec4 sl_emission;      // w: 1 if blended
uniform vec3 sl_ambient_color;
uniform vec4 sl_uv_transform;  // scale, offset
uniform vec3 sl_amounts;       // cut-out alpha, reflectivity, mirror

// The rest of relay.glsl. A driver has only so many varyings, so lamps come last, at RELAY 2.
#if RELAY
SL_RELAYED vec4 sl_r_specular, sl_r_emission;
#if RELAY == 2
SL_RELAYED vec4 sl_r_lamps[3 * LAMPS];
#endif
#ifdef VERTEX
void sl_relay() {
    sl_relay_view();
    sl_r_specular = sl_specular;
    sl_r_emission = sl_emission;
#if RELAY == 2
    for (int i = 0; i < LAMPS; i++) {
        sl_r_lamps[3 * i] = sl_lights[i].pos;
        sl_r_lamps[3 * i + 1] = sl_lights[i].color;
        sl_r_lamps[3 * i + 2] = sl_lights[i].axis;
    }
#endif
}
#else
#define sl_specular sl_r_specular
#define sl_emission sl_r_emission
#endif
#endif

SlLight sl_light(int i) {
#if RELAY == 2 && !defined(VERTEX)
    return SlLight(sl_r_lamps[3 * i], sl_r_lamps[3 * i + 1], sl_r_lamps[3 * i + 2], sl_lights[i].attenuation, sl_lights[i].extra);
#else
    return sl_lights[i];
#endif
}

// Planar and box mapping of a point and its normal, in the mesh's own space.
vec2 sl_projected_uv(vec3 p, vec3 n) {
    vec3 a = abs(n);
    if (MAPPING == 1) return vec2(p.x, -p.z);
    if (a.y >= a.x && a.y >= a.z) return vec2(p.x, -p.z * sign(n.y));
    return vec2(a.x > a.z ? -p.z * sign(n.x) : p.x * sign(n.z), p.y);
}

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
float sl_lit_share(sampler2DArrayShadow maps, vec3 at, float layer, float texel) {
    // What lies beyond the farthest caster compares as the far plane does.
    float depth = min(at.z, 1.0);
#if LAVISH
    // A tent filter. Each tap falls between four texels, placed so that the hardware's filtering gives their weights.
    vec2 place = at.xy / texel, corner = floor(place + 0.5), f = place + 0.5 - corner;
    vec2 weights[3] = vec2[](4.0 - 3.0 * f, vec2(7.0), 1.0 + 3.0 * f);
    vec2 steps[3] = vec2[]((3.0 - 2.0 * f) / weights[0] - 2.0, (3.0 + f) / 7.0, f / weights[2] + 2.0);
    float sum = 0.0;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            vec2 tap = (corner - 0.5 + vec2(steps[x].x, steps[y].y)) * texel;
            sum += weights[x].x * weights[y].y * texture(maps, vec4(tap, layer, depth));
        }
    }
    return sum / 144.0;
#else
    return texture(maps, vec4(at.xy, layer, depth));
#endif
}

// Looking up a point lifted off the surface by about the filter's reach is what makes a bias setting unnecessary.
// Lifting it by at least a pixel covers the difference between the levels of detail in the map and in the view.
vec3 sl_lifted(vec3 pos, vec3 normal, vec3 to_light, float texel_size) {
    float slant = 1.0 - abs(dot(normal, to_light));
#ifdef VERTEX
    float pixel = 0.0;
#else
    float pixel = sl_pixel / gl_FragCoord.w;
#endif
    return pos + normal * max(texel_size * (LAVISH != 0 ? 1.6 + 1.2 * slant : 0.9 + slant), pixel);
}
#endif

#if SUN_SHADOWS
uniform sampler2DArrayShadow sl_sun_maps;

float sl_sun_share(vec3 pos, vec3 normal) {
    vec2 flat_pos = (vec4(pos, 1.0) * sl_to_sun_space).xy;
    vec4 cascade = sl_cascades[3];
    float layer = 3.0;
    for (int i = 2; i >= 0; i--) {
        vec2 off = abs(flat_pos - sl_cascades[i].xy) * sl_cascades[i].z;
        bool is_within = max(off.x, off.y) < 0.49;
        cascade = is_within ? sl_cascades[i] : cascade;
        layer = is_within ? float(i) : layer;
    }
    vec3 at = vec4(sl_lifted(pos, normal, sl_to_sun.xyz, cascade.w), 1.0) * sl_to_sun_space;
    vec2 off = (at.xy - cascade.xy) * cascade.z;
    // Unused cascades repeat the widest, whose map is layer 0.
    float lit = sl_lit_share(sl_sun_maps, vec3(off + 0.5, at.z), max(sl_last_cascade - layer, 0.0), cascade.w * cascade.z);
    vec2 rim = abs(flat_pos - sl_cascades[3].xy) * sl_cascades[3].z;
    return max(lit, clamp((max(rim.x, rim.y) - 0.46) * 33.0, 0.0, 1.0));
}
#else
#define sl_sun_share(pos, normal) 1.0
#endif

#if SPOT_SHADOWS
uniform sampler2DArrayShadow sl_spot_maps;
#endif

float sl_highlight(float aligned, float shininess) {
#if LAVISH || BROAD_HIGHLIGHTS
    return pow(max(aligned, 1e-4), shininess);
#else
    // Within 0.02 of the power for a shininess of 12 or more, at a fraction of a software renderer's price for it.
    float root = max(1.0 - (1.0 - aligned) * shininess * 0.0625, 0.0);
    root *= root;
    root *= root;
    root *= root;
    return root * root;
#endif
}

SlShade sl_shade(vec3 light, vec3 to_light, vec3 normal, vec3 to_eye, float shininess) {
    float facing = max(dot(normal, to_light), 0.0);
#if HIGHLIGHTS == 1
    float aligned = dot(normal, normalize(to_light + to_eye));
#elif HIGHLIGHTS == 2
    float aligned = dot(reflect(-to_light, normal), to_eye);
#endif
#if HIGHLIGHTS
    // The last factor ends a highlight gently where the surface turns away from the light.
    return SlShade(light * facing, light * (sl_highlight(aligned, shininess) * min(facing * 8.0, 1.0)));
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
    for (int i = 0; i < (LAMPS <= 4 ? LAMPS : sl_light_count); i++) {
        SlLight lamp = sl_light(i);
        vec3 to_light = lamp.pos.xyz - pos;
        float d = sqrt(dot(to_light, to_light) + 1e-8);
        float left = max(1.0 - d * lamp.pos.w, 0.0);
#if LAVISH
        if (left == 0.0) continue;
#endif
        to_light *= 1.0 / d;
        float on_axis = -dot(to_light, lamp.axis.xyz), strength = left * left;
        int bit = LAMPS <= 4 ? 1 << i : 1;
        if ((LAMP_TERMS & bit) != 0) {
            float by_terms = min(left * 10.0, 1.0) / dot(lamp.attenuation.xyz, vec3(1.0, d, d * d));
            strength = mix(strength, by_terms, lamp.attenuation.w) * pow(max(on_axis, 1e-4), lamp.extra.x);
        }
        if ((LAMP_CONES & bit) != 0) strength *= smoothstep(0.0, 1.0, (on_axis - lamp.axis.w) * lamp.color.w);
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
