// Hands the view's uniforms to the fragment stage as flat varyings. llvmpipe checks the bounds of a uniform at every
// read, which makes that twenty times dearer than reading a varying. The linker drops those that are not read.

#ifndef RELAY
#define RELAY 0
#endif

#if RELAY
#ifdef VERTEX
#define SL_RELAYED flat out
#else
#define SL_RELAYED flat in
#endif

SL_RELAYED vec4 sl_r_eye, sl_r_ambient, sl_r_cascade_0, sl_r_cascade_1, sl_r_cascade_2, sl_r_cascade_3;
SL_RELAYED vec4 sl_r_sun_x, sl_r_sun_y, sl_r_sun_z;
SL_RELAYED vec3 sl_r_to_sun, sl_r_sun_color, sl_r_fog_color, sl_r_sky_top, sl_r_sky_horizon, sl_r_camera_pos;
SL_RELAYED vec2 sl_r_fog;
SL_RELAYED float sl_r_pixel, sl_r_last_cascade;

#ifdef VERTEX
void sl_relay_view() {
    sl_r_eye = sl_eye;
    sl_r_ambient = sl_ambient;
    sl_r_cascade_0 = sl_cascades[0];
    sl_r_cascade_1 = sl_cascades[1];
    sl_r_cascade_2 = sl_cascades[2];
    sl_r_cascade_3 = sl_cascades[3];
    sl_r_sun_x = sl_to_sun_space[0];
    sl_r_sun_y = sl_to_sun_space[1];
    sl_r_sun_z = sl_to_sun_space[2];
    sl_r_to_sun = sl_to_sun.xyz;
    sl_r_sun_color = sl_sun_color.rgb;
    sl_r_fog_color = sl_fog_color.rgb;
    sl_r_sky_top = sl_sky_top.rgb;
    sl_r_sky_horizon = sl_sky_horizon.rgb;
    sl_r_camera_pos = camera_pos;
    sl_r_fog = sl_fog;
    sl_r_pixel = sl_pixel;
    sl_r_last_cascade = sl_last_cascade;
}
#else
#define sl_eye sl_r_eye
#define sl_ambient sl_r_ambient
#define sl_cascades vec4[](sl_r_cascade_0, sl_r_cascade_1, sl_r_cascade_2, sl_r_cascade_3)
#define sl_to_sun_space mat3x4(sl_r_sun_x, sl_r_sun_y, sl_r_sun_z)
#define sl_to_sun sl_r_to_sun
#define sl_sun_color sl_r_sun_color
#define sl_fog_color sl_r_fog_color
#define sl_sky_top sl_r_sky_top
#define sl_sky_horizon sl_r_sky_horizon
#define camera_pos sl_r_camera_pos
#define sl_fog sl_r_fog
#define sl_pixel sl_r_pixel
#define sl_last_cascade sl_r_last_cascade
#endif
#endif
