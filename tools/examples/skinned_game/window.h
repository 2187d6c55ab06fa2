/* The window and the keyboard, through SDL2. */
#ifndef SKINNED_GAME_WINDOW_H
#define SKINNED_GAME_WINDOW_H

#include <SDL2/SDL.h>
#include <stdbool.h>

typedef struct keyboard {
    bool held[SDL_NUM_SCANCODES];
    bool pressed[SDL_NUM_SCANCODES]; /* since the frame before */
    bool quit;
} keyboard;

/* Returns a window whose OpenGL context is current, or says why it cannot. SDL_Quit closes it. */
SDL_Window *window_open(const char *title, int width, int height);
void read_keys(keyboard *keys);

/* Returns what has been drawn, as red, green, blue and alpha from the top left; or NULL. Free it afterwards. */
unsigned char *window_pixels(SDL_Window *window);
bool window_save_png(SDL_Window *window, const char *path);

#endif
