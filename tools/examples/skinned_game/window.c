/* Opens the window, and reads its keys and its pixels. */
#include "window.h"

#include <epoxy/gl.h>
#include <stb/stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>

SDL_Window *window_open(const char *title, int width, int height) {
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
        SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 8);
        window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                  SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    }
    if (!window || !SDL_GL_CreateContext(window)) {
        fprintf(stderr, "error: cannot open a window with OpenGL 3.3: %s\n", SDL_GetError());
        return NULL;
    }
    SDL_GL_SetSwapInterval(1);
    return window;
}

void read_keys(keyboard *keys) {
    SDL_zeroa(keys->pressed);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        keys->quit |= event.type == SDL_QUIT;
        if ((event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) || event.key.repeat) continue;
        keys->held[event.key.keysym.scancode] = event.type == SDL_KEYDOWN;
        keys->pressed[event.key.keysym.scancode] |= event.type == SDL_KEYDOWN;
    }
    keys->quit |= keys->pressed[SDL_SCANCODE_ESCAPE];
}

unsigned char *window_pixels(SDL_Window *window) {
    int width, height;
    SDL_GL_GetDrawableSize(window, &width, &height);
    const size_t row_size = 4 * (size_t)width;
    unsigned char *pixels = malloc(row_size * (size_t)height);
    /* OpenGL counts rows from the bottom. */
    for (int row = 0; pixels && row < height; row++)
        glReadPixels(0, height - 1 - row, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels + row_size * (size_t)row);
    return pixels;
}

bool window_save_png(SDL_Window *window, const char *path) {
    int width, height;
    SDL_GL_GetDrawableSize(window, &width, &height);
    unsigned char *pixels = window_pixels(window);
    const bool is_saved = pixels && stbi_write_png(path, width, height, 4, pixels, 4 * width);
    if (!is_saved) perror(path);
    free(pixels);
    return is_saved;
}
