/* The shaders. One pair draws everything, and the shadow map needs only the first. */
#ifndef SKINNED_GAME_SHADERS_H
#define SKINNED_GAME_SHADERS_H

/* The bones' matrices are in a texture, four texels each, so there is no limit on their number. */
static const char vertex_shader[] =
    "#version 330 core\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec3 color;\n"
    "layout(location = 3) in vec2 uv;\n"
    "layout(location = 4) in ivec4 bones;\n"
    "layout(location = 5) in vec4 weights;\n"
    "uniform samplerBuffer matrices;\n"
    "uniform mat4 to_screen;\n"
    "out Surface { vec3 position, normal, color; vec2 uv; } surface;\n"
    "mat4 bone(int i) {\n"
    "    return mat4(texelFetch(matrices, 4 * i), texelFetch(matrices, 4 * i + 1),\n"
    "                texelFetch(matrices, 4 * i + 2), texelFetch(matrices, 4 * i + 3));\n"
    "}\n"
    "void main() {\n"
    "    mat4 to_world = weights.x * bone(bones.x) + weights.y * bone(bones.y) +\n"
    "                    weights.z * bone(bones.z) + weights.w * bone(bones.w);\n"
    "    surface.position = vec3(to_world * vec4(position, 1));\n"
    "    surface.normal = mat3(to_world) * normal;\n"
    "    surface.color = color;\n"
    "    surface.uv = uv;\n"
    "    gl_Position = to_screen * vec4(surface.position, 1);\n"
    "}\n";

static const char shadow_shader[] = "#version 330 core\n"
                                    "void main() {}\n";

static const char fragment_shader[] =
    "#version 330 core\n"
    "in Surface { vec3 position, normal, color; vec2 uv; } surface;\n"
    "uniform sampler2D image;\n"
    "uniform sampler2DShadow shadow_map;\n"
    "uniform mat4 to_shadow_map;\n"
    "uniform vec3 eye, sun, sky;\n"
    "uniform vec4 color;\n"
    "uniform bool has_holes, is_chequered;\n"
    "out vec4 pixel;\n"
    "vec3 facing_normal() {\n"
    "    vec3 of_triangle = cross(dFdx(surface.position), dFdy(surface.position));\n"
    "    return normalize(surface.normal == vec3(0) ? of_triangle : gl_FrontFacing ? surface.normal : "
    "-surface.normal);\n"
    "}\n"
    "float sunlit(vec3 normal) {\n"
    "    vec3 at = vec3(to_shadow_map * vec4(surface.position + 0.02 * normal, 1)) * 0.5 + 0.5;\n"
    "    vec2 texel = 1.0 / vec2(textureSize(shadow_map, 0));\n"
    "    float sum = 0;\n"
    "    for (int i = 0; i < 4; i++) sum += texture(shadow_map, at + vec3((vec2(i % 2, i / 2) - 0.5) * texel, 0));\n"
    "    return sum / 4;\n"
    "}\n"
    "float chequer() {\n"
    "    vec2 wave = abs(fract(surface.position.xz) - 0.5) - 0.25;\n"
    "    vec2 side = clamp(wave / fwidth(surface.position.xz), -1, 1);\n"
    "    return 1 + 0.12 * side.x * side.y;\n"
    "}\n"
    "void main() {\n"
    "    vec4 base = color * vec4(surface.color, 1) * texture(image, surface.uv);\n"
    "    vec3 normal = facing_normal();\n"
    "    if (is_chequered) base.rgb *= chequer();\n"
    "    if (has_holes && base.a < 0.5) discard;\n"
    "    vec3 light = mix(vec3(0.2, 0.2, 0.16), vec3(0.32, 0.37, 0.48), 0.5 + 0.5 * normal.y) +\n"
    "                 vec3(1.05, 0.95, 0.8) * max(dot(normal, sun), 0) * sunlit(normal);\n"
    "    float fog = smoothstep(5, 22, distance(eye, surface.position));\n"
    "    pixel = vec4(mix(pow(base.rgb * light, vec3(1 / 2.2)), sky, fog), 1);\n"
    "}\n";

#endif
