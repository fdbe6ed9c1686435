// The vertex half of a whole program. Sandlot fills in the inputs and matrices by name.
in vec3 position;
in vec3 normal;

uniform mat4 model;
uniform mat4 view;
uniform mat4 projection;
uniform mat3 normal_matrix;
uniform float swell = 0.0; // Metres to push the surface outwards, for an outline.

out vec3 world_pos;
out vec3 world_normal;

void main() {
    world_normal = normalize(normal_matrix * normal);
    world_pos = (model * vec4(position, 1.0)).xyz + world_normal * swell;
    gl_Position = projection * view * vec4(world_pos, 1.0);
}
