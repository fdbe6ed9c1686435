// SKY is 0 for colours, 1 for a panorama and 2 for a cube map.

in vec3 towards;
flat in vec3 ground;
out vec4 sl_out;

#if SKY == 2
uniform samplerCube picture;
#else
uniform sampler2D picture;
#endif

void main() {
    vec3 direction = normalize(towards);
    float low = sl_lowness(direction);
#if SKY == 2
    vec3 color = texture(picture, direction).rgb;
#elif SKY == 1
    vec3 color = sl_panorama(picture, direction);
#else
    vec3 below = mix(ground, sl_sky_horizon.rgb, low * low * low * low);
    vec3 color = direction.y > 0.0 ? sl_sky_above(low) : below * below;
    float from_sun = 1.0 - dot(direction, sl_to_sun.xyz);
    float glare = 0.0012 / (from_sun + 0.004) + clamp((0.00035 - from_sun) * 40000.0, 0.0, 4.0);
    color += sl_sun_color.rgb * glare * clamp(direction.y * 60.0, 0.0, 1.0);
#endif
#if FOG
    color = mix(color, sl_fog_color.rgb, direction.y > 0.0 ? low * low : 1.0);
#endif
    sl_out = vec4(color, 1.0);
}
