/* Draws each frame twice: from the sun into a shadow map, and then from the camera. */
#include "renderer.h"

#include "shaders.h"

#include <epoxy/gl.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

enum { IMAGE_UNIT, MATRIX_UNIT, SHADOW_UNIT };
enum { SHADOW_MAP_SIZE = 2048, SAMPLES = 4 };
/* Metres from the camera's focus, within which things have shadows. */
#define SHADOW_REACH 5.0F

static const vec3s sun = {{0.28F, 0.8F, 0.53F}}, sky = {{0.7F, 0.82F, 0.93F}};

/* ---- Starting ---- */

static GLuint make_program(const char *fragment_source) {
    const GLuint program = glCreateProgram();
    const char *const sources[] = {vertex_shader, fragment_source};
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    GLint is_linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (is_linked) return program;
    char log[1024] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    fprintf(stderr, "error: OpenGL does not take the shaders: %s\n", log);
    return 0;
}

static GLuint make_texture(GLenum kind) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(kind, texture);
    return texture;
}

static void make_shadow_map(renderer *painter) {
    painter->shadow_map = make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_MAP_SIZE, SHADOW_MAP_SIZE, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, (const float[]){1, 1, 1, 1});
    glGenFramebuffers(1, &painter->shadow_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, painter->shadow_framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, painter->shadow_map, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

bool renderer_start(renderer *painter) {
    painter->color_program = make_program(fragment_shader);
    painter->shadow_program = make_program(shadow_shader);
    make_shadow_map(painter);
    glGenFramebuffers(1, &painter->canvas);
    glGenRenderbuffers(2, painter->canvas_buffers);
    glEnable(GL_DEPTH_TEST);
    return painter->color_program && painter->shadow_program;
}

/* ---- Drawings ---- */

static GLuint make_buffer(GLenum kind, size_t size, const void *data) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(kind, buffer);
    glBufferData(kind, (GLsizeiptr)size, data, data ? GL_STATIC_DRAW : GL_STREAM_DRAW);
    return buffer;
}

static GLuint upload_image(const material *look) {
    static const unsigned char white[4] = {255, 255, 255, 255};
    const GLuint texture = make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, look->pixels ? look->width : 1, look->pixels ? look->height : 1, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, look->pixels ? look->pixels : white);
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

/* OpenGL takes an offset in the form of a pointer. */
static const void *at_offset(size_t bytes) { return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr) */ }

static void describe_vertex(void) {
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(vertex), at_offset(offsetof(vertex, position)));
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(vertex), at_offset(offsetof(vertex, normal)));
    glVertexAttribPointer(2, 3, GL_FLOAT, GL_FALSE, sizeof(vertex), at_offset(offsetof(vertex, color)));
    glVertexAttribPointer(3, 2, GL_FLOAT, GL_FALSE, sizeof(vertex), at_offset(offsetof(vertex, uv)));
    glVertexAttribIPointer(4, 4, GL_INT, sizeof(vertex), at_offset(offsetof(vertex, bones)));
    glVertexAttribPointer(5, 4, GL_FLOAT, GL_FALSE, sizeof(vertex), at_offset(offsetof(vertex, weights)));
    for (GLuint i = 0; i <= 5; i++) glEnableVertexAttribArray(i);
}

drawing drawing_make(const mesh *shape) {
    drawing drawn = {.shape = shape, .tint = glms_vec3_one()};
    glGenVertexArrays(1, &drawn.vertex_array);
    glBindVertexArray(drawn.vertex_array);
    make_buffer(GL_ARRAY_BUFFER, shape->vertex_count * sizeof(vertex), shape->vertices);
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, shape->index_count * sizeof(uint32_t), shape->indices);
    describe_vertex();
    drawn.matrix_buffer = make_buffer(GL_TEXTURE_BUFFER, shape->bone_count * sizeof(mat4s), NULL);
    drawn.matrix_texture = make_texture(GL_TEXTURE_BUFFER);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, drawn.matrix_buffer);
    drawn.images = mesh_grow(NULL, sizeof *drawn.images, 0, shape->material_count);
    for (uint32_t i = 0; i < shape->material_count; i++) drawn.images[i] = upload_image(&shape->materials[i]);
    return drawn;
}

void drawing_free(drawing *drawn) { free(drawn->images); }

void drawing_pose(const drawing *drawn, mat4s model_to_world, const ag_matrix *joints) {
    const mesh *shape = drawn->shape;
    glBindBuffer(GL_TEXTURE_BUFFER, drawn->matrix_buffer);
    mat4s *matrices = glMapBuffer(GL_TEXTURE_BUFFER, GL_WRITE_ONLY);
    for (uint32_t i = 0; matrices && i < shape->bone_count; i++)
        matrices[i] = joints ? glms_mat4_mul(model_to_world, bone_matrix(&shape->bones[i], joints)) : model_to_world;
    glUnmapBuffer(GL_TEXTURE_BUFFER);
}

/* ---- Frames ---- */

static void set_matrix(GLuint program, const char *name, mat4s value) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, value.raw[0]);
}

static void set_vector(GLuint program, const char *name, vec3s value) {
    glUniform3fv(glGetUniformLocation(program, name), 1, value.raw);
}

static void set_texture(GLuint program, const char *name, int unit, GLenum kind, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(kind, texture);
    glUniform1i(glGetUniformLocation(program, name), unit);
}

static void draw(GLuint program, const drawing *drawn) {
    glBindVertexArray(drawn->vertex_array);
    set_texture(program, "matrices", MATRIX_UNIT, GL_TEXTURE_BUFFER, drawn->matrix_texture);
    glUniform1i(glGetUniformLocation(program, "is_chequered"), drawn->is_ground);
    for (uint32_t i = 0; i < drawn->shape->part_count; i++) {
        const part *piece = &drawn->shape->parts[i];
        const material *look = &drawn->shape->materials[piece->material];
        const vec4s color = glms_vec4_mul(look->color, glms_vec4(drawn->tint, 1));
        set_texture(program, "image", IMAGE_UNIT, GL_TEXTURE_2D, drawn->images[piece->material]);
        glUniform4fv(glGetUniformLocation(program, "color"), 1, color.raw);
        glUniform1i(glGetUniformLocation(program, "has_holes"), look->has_holes);
        glDrawElements(GL_TRIANGLES, (GLsizei)piece->index_count, GL_UNSIGNED_INT,
                       at_offset(piece->first_index * sizeof(uint32_t)));
    }
}

static void start_pass(GLuint program, GLuint framebuffer, int width, int height, mat4s to_screen) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, width, height);
    glClearColor(sky.x, sky.y, sky.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(program);
    set_matrix(program, "to_screen", to_screen);
}

mat4s world_to_screen(const camera *view) {
    const mat4s lens = glms_perspective(glm_rad(38), (float)view->width / (float)view->height, 0.1F, 60);
    return glms_mat4_mul(lens, glms_lookat(view->eye, view->focus, xyz(0, 1, 0)));
}

static mat4s world_to_shadow_map(vec3s focus) {
    const float reach = SHADOW_REACH;
    const mat4s box = glms_ortho(-reach, reach, -reach, reach, -2 * reach, 10 * reach);
    return glms_mat4_mul(box, glms_look(focus, glms_vec3_negate(sun), xyz(0, 1, 0)));
}

static void fit_canvas(renderer *painter, int width, int height) {
    if (width == painter->canvas_width && height == painter->canvas_height) return;
    painter->canvas_width = width;
    painter->canvas_height = height;
    glBindFramebuffer(GL_FRAMEBUFFER, painter->canvas);
    for (int i = 0; i < 2; i++) {
        const GLuint buffer = painter->canvas_buffers[i];
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, SAMPLES, i ? GL_DEPTH_COMPONENT24 : GL_RGBA8, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  buffer);
    }
}

static void copy_to_window(int width, int height) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}

void render(renderer *painter, const camera *view, const drawing *const *drawings, size_t count) {
    const mat4s to_shadow_map = world_to_shadow_map(view->focus);
    start_pass(painter->shadow_program, painter->shadow_framebuffer, SHADOW_MAP_SIZE, SHADOW_MAP_SIZE, to_shadow_map);
    for (size_t i = 0; i < count; i++)
        if (!drawings[i]->is_ground) draw(painter->shadow_program, drawings[i]);

    const GLuint program = painter->color_program;
    fit_canvas(painter, view->width, view->height);
    start_pass(program, painter->canvas, view->width, view->height, world_to_screen(view));
    set_texture(program, "shadow_map", SHADOW_UNIT, GL_TEXTURE_2D, painter->shadow_map);
    set_matrix(program, "to_shadow_map", to_shadow_map);
    set_vector(program, "eye", view->eye);
    set_vector(program, "sun", sun);
    set_vector(program, "sky", sky);
    for (size_t i = 0; i < count; i++) draw(program, drawings[i]);
    copy_to_window(view->width, view->height);
}
