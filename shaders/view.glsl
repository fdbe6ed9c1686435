// What every pass knows about the view. The layout matches `ViewBlock` in src/render/view.rs.
// Names without `sl_` are there for snippets to use.

struct SlLight {
    vec4 pos;         // w: 1 / range
    vec4 color;       // w: 1 / width of the soft edge, in cosines
    vec4 axis;        // w: cosine of the cut-off; -2 for a point light
    vec4 attenuation; // w: 1 to use these terms, 0 to fade over the range
    vec4 extra;       // x: spot exponent; y: shadow layer or -1; z: texel size at 1 m; w: range
};

layout(std140) uniform SlView {
    mat4 sl_view_projection;
    mat4 sl_view;
    mat3x4 sl_to_sun_space; // by rows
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
    int sl_light_count;
    float sl_last_cascade;
    float sl_pixel;      // the metres in a pixel, a metre away
    float sl_unused;
    SlLight sl_lights[64];
};
