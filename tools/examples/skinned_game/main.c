/* A 3D character to play with, in SDL2 and OpenGL. docs/skinned-game.md describes it, and hero.c has its animation. */
#include "game.h"

#include <stdio.h>

enum { MOST_HIDDEN = 64 };
/* Seconds. A longer frame could skip a whole hit window. */
#define LONGEST_FRAME 0.05F

static const char usage[] =
    "usage: skinned_game [MODEL] [--graph FILE] [--hide NODE]... [--screenshot FILE]\n"
    "Run it from the repository's root. The arrows run, Shift walks, Space attacks and Escape quits.\n"
    "  MODEL              a humanoid in a .glb or .gltf file; default: the mannequin\n"
    "  --graph FILE       play this graph, and reload it whenever it is saved\n"
    "  --hide NODE        leave out a part of the model, such as a spare sword\n"
    "  --screenshot FILE  stand for a second, write a PNG and quit\n";

typedef struct arguments {
    game_options options;
    const char *hidden[MOST_HIDDEN + 1];
    const char *screenshot;
} arguments;

static bool read_arguments(char **word, arguments *read) {
    for (size_t hidden_count = 0; *word; word++) {
        if (**word != '-')
            read->options.model = *word;
        else if (word[1] && !strcmp(*word, "--graph"))
            read->options.graph = *++word;
        else if (word[1] && !strcmp(*word, "--hide") && hidden_count < MOST_HIDDEN)
            read->hidden[hidden_count++] = *++word;
        else if (word[1] && !strcmp(*word, "--screenshot"))
            read->screenshot = *++word;
        else
            return false;
    }
    return true;
}

static bool take_screenshot(game *play, const char *path) {
    for (int frame = 0; frame < 60; frame++) game_update(play, &(keyboard){0}, 1.0F / 60);
    game_draw(play);
    return window_save_png(play->window, path);
}

static void play_until_quit(game *play) {
    keyboard keys = {0};
    for (Uint32 before = SDL_GetTicks(); !keys.quit;) {
        const Uint32 now = SDL_GetTicks();
        read_keys(&keys);
        game_update(play, &keys, fminf((float)(now - before) / 1000, LONGEST_FRAME));
        before = now;
        game_draw(play);
        SDL_GL_SwapWindow(play->window);
        SDL_Delay(1); /* in case the display does not pace us */
    }
}

int main(int argc, char **argv) {
    arguments given = {.options = {.model = "graphs/mannequin.glb",
                                   .graph = "tools/examples/skinned_game/hero.json",
                                   .hidden = given.hidden,
                                   .width = 960,
                                   .height = 600}};
    if (argc < 1 || !read_arguments(argv + 1, &given)) {
        fputs(usage, stderr);
        return 2;
    }
    game play;
    bool is_well = game_start(&play, &given.options);
    if (is_well && given.screenshot)
        is_well = take_screenshot(&play, given.screenshot);
    else if (is_well)
        play_until_quit(&play);
    game_stop(&play);
    return is_well ? 0 : 1;
}
