// Every mesh is drawn instanced, with its transform and colour as attributes.

layout(location = 0) in vec3 sl_position;
layout(location = 1) in vec3 sl_normal;
layout(location = 2) in vec2 sl_uv;
layout(location = 3) in vec4 sl_vertex_color;
layout(location = 4) in vec3 sl_x;
layout(location = 5) in vec3 sl_y;
layout(location = 6) in vec3 sl_z;
layout(location = 7) in vec3 sl_origin;
layout(location = 8) in vec4 sl_tint;

out vec3 sl_v_pos;
#if FACETED
flat out vec3 sl_v_normal;
#else
out vec3 sl_v_normal;
#endif
// Without `centroid`, a multisampled edge reads outside the triangle, and shows the far side of the texture.
centroid out vec2 sl_v_uv;
#if VERTEX_COLORS || VERTEX_HOOK
out vec4 sl_v_color;
#else
flat out vec4 sl_v_color;
#endif
#if PIXEL_MAPPING
out vec3 sl_v_local;
out vec3 sl_v_local_normal;
uniform vec3 sl_mesh_center;
uniform vec3 sl_mesh_size;
#endif
#if GOURAUD
out vec3 sl_v_ambient;
out vec3 sl_v_sun_diffuse;
out vec3 sl_v_sun_specular;
out vec3 sl_v_diffuse;
out vec3 sl_v_specular;
#endif

#if POSED
uniform sampler2D sl_records;
uniform sampler2D sl_posture;
uniform vec3 sl_layout; // this piece's first morph, how many it has, and where in the posture the bones start

vec4 sl_entry(sampler2D table, int index) {
    return texelFetch(table, ivec2(index & 4095, index >> 12), 0);
}

// Morphs the vertex, and moves it with its bones.
void sl_pose(out vec3 position, out vec3 normal) {
    ivec3 counts = ivec3(sl_layout);
    int record = gl_VertexID * (4 + 2 * counts.y);
    position = sl_entry(sl_records, record).xyz;
    normal = sl_entry(sl_records, record + 1).xyz;
    for (int morph = 0; morph < counts.y; morph++) {
        float weight = sl_entry(sl_posture, counts.x + morph).x;
        if (weight == 0.0) continue;
        position += weight * sl_entry(sl_records, record + 4 + 2 * morph).xyz;
        normal += weight * sl_entry(sl_records, record + 5 + 2 * morph).xyz;
    }
    ivec4 bones = counts.z + 3 * ivec4(sl_entry(sl_records, record + 2));
    vec4 weights = sl_entry(sl_records, record + 3);
    mat3x4 rows = mat3x4(0.0);
    for (int i = 0; i < 4; i++) {
        rows += weights[i] * mat3x4(sl_entry(sl_posture, bones[i]), sl_entry(sl_posture, bones[i] + 1), sl_entry(sl_posture, bones[i] + 2));
    }
    position = vec4(position, 1.0) * rows;
    mat3 cofactors = mat3(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
    normal = normal * cofactors * sign(dot(rows[0].xyz, cofactors[0]));
}
#endif

// Some passes draw a mesh again with another variant, and must get the same depth.
invariant gl_Position;

void main() {
#if RELAY
    sl_relay();
#endif
    vec3 sl_own_position = sl_position, sl_own_normal = sl_normal;
#if POSED
    sl_pose(sl_own_position, sl_own_normal);
#endif
    // The cofactors transform normals correctly under uneven scale, with no inverse.
    mat3 cofactors = mat3(cross(sl_y, sl_z), cross(sl_z, sl_x), cross(sl_x, sl_y));
    float handedness = dot(sl_x, cofactors[0]) < 0.0 ? -1.0 : 1.0;
    Vertex v = Vertex(mat3(sl_x, sl_y, sl_z) * sl_own_position + sl_origin,
                      normalize(cofactors * sl_own_normal) * handedness, sl_uv, sl_tint * sl_color, sl_origin);
#if VERTEX_COLORS
    v.color *= sl_vertex_color;
#endif
#if VERTEX_HOOK
    vertex(v);
#endif

#if FLATTENED
    float height = v.pos.y - sl_to_sun.w;
    gl_ClipDistance[0] = height;
    v.pos -= sl_to_sun.xyz * (height / sl_to_sun.y);
#elif CLIPPED
    gl_ClipDistance[0] = dot(sl_clip_plane, vec4(v.pos, 1.0));
#endif
    gl_Position = sl_view_projection * vec4(v.pos, 1.0);
    sl_v_pos = v.pos;
    sl_v_normal = v.normal;
    sl_v_color = v.color;

    vec3 scale = vec3(length(sl_x), length(sl_y), length(sl_z));
#if PIXEL_MAPPING
    sl_v_local = MAPPING == 4 ? sl_position * scale : (sl_position - sl_mesh_center) / sl_mesh_size;
    sl_v_local_normal = sl_normal / scale;
#elif MAPPING
    v.uv = sl_projected_uv(sl_position * scale, sl_normal / scale);
#endif
    sl_v_uv = v.uv * sl_uv_transform.xy + sl_uv_transform.zw;

#if EVEN
    vec3 light = sl_ambient_at(v.normal) + sl_shade(sl_sun_color.rgb, sl_to_sun.xyz, v.normal, v.normal, 1.0).diffuse;
    float alpha = mix(1.0, clamp(v.color.a, 0.0, 1.0), sl_emission.w);
    sl_v_color = vec4(v.color.rgb * (UNLIT != 0 ? vec3(1.0) : light) + sl_emission.rgb, 1.0) * alpha;
#elif GOURAUD
    vec3 to_eye = sl_to_eye(v.pos);
    vec3 normal = normalize(v.normal);
#if TWO_SIDED
    normal = faceforward(normal, -to_eye, normal);
#endif
    SlShade sun = sl_shade(sl_sun_color.rgb, sl_to_sun.xyz, normal, to_eye, sl_specular.w);
    SlShade lamps = sl_lamps(v.pos, normal, normal, to_eye, sl_specular.w);
    sl_v_ambient = sl_ambient_at(normal);
    sl_v_sun_diffuse = sun.diffuse;
    sl_v_sun_specular = sun.specular;
    sl_v_diffuse = lamps.diffuse;
    sl_v_specular = lamps.specular;
#endif
}
