/* Tests the game as it is built, through LD_PRELOAD. It stands in for SDL's clock and display: each frame lasts 50 ms,
 * is compared with the sheet pixel by pixel, and is followed by the next key. */
#include <SDL2/SDL.h>
#include <stb/stb_image.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { ZOOM = 4, WIDTH = 240 * ZOOM, HEIGHT = 135 * ZOOM };
enum { COLUMNS = 12, FRAME_WIDTH = 40, FRAME_HEIGHT = 32, FEET_X = 20, FEET_Y = 26 };

#define PRESS(key) SDL_KEYDOWN, SDL_SCANCODE_##key
#define RELEASE(key) SDL_KEYUP, SDL_SCANCODE_##key
#define WAIT 0, SDL_SCANCODE_UNKNOWN

/* After the key, the game shows this for so many frames. */
typedef struct script_step {
    Uint32 event;
    SDL_Scancode key;
    int frames, sheet_frame, x, y; /* x and y are those of the feet, in pixels before the zoom */
    bool mirrored;
} script_step;

static const script_step script[] = {
    {WAIT, 10, 0, 120, 68, false},
    {WAIT, 2, 1, 120, 68, false},
    /* Run right, turn round, and stand still facing left. */
    {PRESS(RIGHT), 1, 12, 123, 68, false},
    {WAIT, 1, 13, 126, 68, false},
    {WAIT, 1, 13, 129, 68, false},
    {WAIT, 1, 14, 132, 68, false},
    {RELEASE(RIGHT), 1, 0, 132, 68, false},
    {PRESS(LEFT), 1, 12, 129, 68, true},
    {WAIT, 1, 13, 126, 68, true},
    {RELEASE(LEFT), 3, 0, 126, 68, true},
    /* Neither running nor a second attack cuts an attack short, and a pause holds it. */
    {PRESS(SPACE), 1, 24, 126, 68, true},
    {PRESS(UP), 1, 24, 126, 68, true},
    {RELEASE(SPACE), 1, 25, 126, 68, true},
    {PRESS(P), 20, 25, 126, 68, true},
    {PRESS(P), 1, 26, 126, 68, true},
    {PRESS(SPACE), 1, 26, 126, 68, true},
    {WAIT, 3, 27, 126, 68, true},
    {WAIT, 1, 12, 126, 68, true}, /* with no idle frame before the run */
    /* Up, down, and an attack in slow motion. */
    {WAIT, 1, 16, 126, 65, false},
    {RELEASE(UP), 1, 4, 126, 65, false},
    {PRESS(DOWN), 1, 20, 126, 68, false},
    {RELEASE(DOWN), 1, 8, 126, 68, false},
    {PRESS(LSHIFT), 1, 8, 126, 68, false},
    {PRESS(SPACE), 11, 32, 126, 68, false},
    {WAIT, 4, 33, 126, 68, false},
    {PRESS(ESCAPE), 1, 34, 126, 68, false},
};

static const script_step *now = script, *const end = script + SDL_arraysize(script);
static int frames_in_step;
static Uint32 milliseconds;
static stbi_uc *sheet;

_Noreturn static void fail(const char *why) {
    fprintf(stderr, "step %d, frame %d: %s\n", (int)(now - script), frames_in_step, why);
    _Exit(EXIT_FAILURE);
}

__attribute__((constructor)) static void load_sheet(void) {
    int width, height;
    sheet = stbi_load("graphs/sprite-hero.png", &width, &height, NULL, 4);
    if (!sheet || width != COLUMNS * FRAME_WIDTH || height != 3 * FRAME_HEIGHT) fail("the sheet is missing or changed");
}

__attribute__((destructor)) static void check_the_end(void) {
    if (now != end) fail("the game ended early");
    stbi_image_free(sheet);
}

static const stbi_uc *sheet_pixel_at(int window_x, int window_y) {
    static const stbi_uc clear[4];
    const int across = window_x / ZOOM - now->x, y = window_y / ZOOM - now->y + FEET_Y;
    const int x = FEET_X + (now->mirrored ? -1 - across : across);
    if (x < 0 || x >= FRAME_WIDTH || y < 0 || y >= FRAME_HEIGHT) return clear;
    const int left = now->sheet_frame % COLUMNS * FRAME_WIDTH, top = now->sheet_frame / COLUMNS * FRAME_HEIGHT;
    return sheet + 4 * ((top + y) * COLUMNS * FRAME_WIDTH + left + x);
}

static bool shows(const Uint8 seen[3], const stbi_uc pixel[4]) {
    static const int grass[3] = {150, 204, 130};
    for (int i = 0; i < 3; i++)
        if (abs((pixel[i] * pixel[3] + grass[i] * (255 - pixel[3])) / 255 - seen[i]) > 2) return false;
    return true;
}

static void check_pixels(SDL_Renderer *renderer) {
    static Uint8 window[HEIGHT][WIDTH][4];
    const SDL_Rect all = {0, 0, WIDTH, HEIGHT};
    if (SDL_RenderReadPixels(renderer, &all, SDL_PIXELFORMAT_RGBA32, window, sizeof *window)) fail(SDL_GetError());
    for (int y = ZOOM / 2; y < HEIGHT; y += ZOOM)
        for (int x = ZOOM / 2; x < WIDTH; x += ZOOM)
            if (!shows(window[y][x], sheet_pixel_at(x, y))) fail("the window shows something else");
}

Uint32 SDL_GetTicks(void) { return milliseconds; }

void SDL_RenderPresent(SDL_Renderer *renderer) {
    if (now == end) fail("the game does not quit");
    check_pixels(renderer);
    milliseconds += 50;
    if (++frames_in_step < now->frames) return;
    frames_in_step = 0;
    if (++now == end || !now->event) return;
    if (SDL_PushEvent(&(SDL_Event){.key = {.type = now->event, .keysym.scancode = now->key}}) != 1)
        fail(SDL_GetError());
}
