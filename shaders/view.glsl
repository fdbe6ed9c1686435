// What every pass knows about the view. The layout matches `ViewBlock` in src/render/view.rs.
// Names without `sl_` are there for snippets to use.

struct SlLight {
    vec4 pos;         // w: range
    vec4 color;       // w: spot exponent
    vec4 axis;        // w: cosine of the cut-off; -2 for a point light
    vec4 attenuation; // w: 1 to use these terms, 0 to fade over the range
    vec4 extra;       // x: 1 / width of the soft edge, in cosines; y: shadow layer or -1; z: texel size at 1 m; w: 1 / range
};

layout(std140) uniform SlView {
    mat4 sl_view_projection;
    mat4 sl_view;
    mat4 sl_to_sun_space;
    mat4 sl_to_spot_space[4];
    vec4 sl_cascades[4]; // finest first; xy: centre; z: 1 / side; w: texel size
    vec4 sl_eye;         // w is 0 for an orthographic view, and xyz then points at the viewer
    vec4 sl_clip_plane;
    vec4 sl_to_sun;      // w: the height of the floor for planar shadows
    vec4 sl_sun_color;
    vec4 sl_ambient;     // w: the share from below
    vec4 sl_fog_color;
    vec4 sl_sky_top;     // this and the next are square roots
    vec4 sl_sky_horizon;
    vec2 sl_fog;         // start, 1 / (end - start)
    vec2 screen_size;
    vec3 camera_pos;
    float time;
    ivec3 sl_counts;     // lights, cascades
    float sl_pixel;      // the metres in a pixel, a metre away
    SlLight sl_lights[64];
};

float sl_fog_at(vec3 pos) {
    return clamp((distance(pos, camera_pos) - sl_fog.x) * sl_fog.y, 0.0, 1.0);
}

// 1 at the horizon, falling to 0 straight up and down.
float sl_lowness(vec3 direction) {
    float low = 1.0 - abs(direction.y);
    low *= low;
    return low * low;
}

// Mixing square roots is close to mixing in sRGB, which keeps a blue sky from turning lilac half way.
vec3 sl_sky_above(float low) {
    vec3 root = mix(sl_sky_top.rgb, sl_sky_horizon.rgb, low);
    return root * root;
}

// Fog has the colour of the foggy sky behind it, so that what it hides leaves no outline.
vec3 sl_haze(vec3 direction) {
    float low = direction.y > 0.0 ? sl_lowness(direction) : 1.0;
    return mix(sl_sky_above(low), sl_fog_color.rgb, low * low);
}

vec3 sl_panorama(sampler2D picture, vec3 direction) {
    vec2 uv = vec2(atan(direction.x, -direction.z) / 6.2831853, asin(clamp(direction.y, -1.0, 1.0)) / 3.1415927) + 0.5;
    float half_texel = 0.5 / float(textureSize(picture, 0).y);
    // The level is fixed because the jump in `uv` behind the viewer would pick the smallest.
    return textureLod(picture, vec2(uv.x, clamp(uv.y, half_texel, 1.0 - half_texel)), 0.0).rgb;
}

vec3 sl_to_eye(vec3 pos) {
    return normalize(sl_eye.xyz - pos * sl_eye.w);
}
