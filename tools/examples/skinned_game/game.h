/* The game: a hero on some hills, and a ball that flies on when it is hit. */
#ifndef SKINNED_GAME_GAME_H
#define SKINNED_GAME_GAME_H

#include "hero.h"
#include "renderer.h"
#include "watch.h"
#include "window.h"

typedef struct game_options {
    const char *model, *graph; /* paths */
    const char *const *hidden; /* as for mesh_load */
    int width, height;
} game_options;

typedef struct game {
    const char *graph_path;
    watch files;
    float seconds_since_watch;
    bool graph_is_broken; /* the file has an error, so the last good graph plays on */

    body figure;
    hero player;
    vec3s ball;
    int hits;
    bool has_hit; /* in the window that is open: a blow counts only once */
    float flash;  /* 1 at a hit, fading to 0 */

    SDL_Window *window;
    renderer painter;
    camera view;
    mesh ground_mesh, ball_mesh;
    drawing hero_drawing, ground_drawing, ball_drawing;
} game;

/* It says why if it fails. Stop the game either way, and do not move it. */
bool game_start(game *play, const game_options *options);
void game_stop(game *play);
void game_update(game *play, const keyboard *keys, float dt);
void game_draw(game *play);

#endif
