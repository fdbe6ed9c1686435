// The fog, the sky and the way to the eye, as several passes need them.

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
