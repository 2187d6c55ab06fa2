/* The rules of the game, its camera, and reloading. */
#include "game.h"

#include "scenery.h"

#include <stdio.h>

/* In metres and seconds. */
#define BALL_RADIUS 0.16F
#define BALL_HEIGHT 1.0F
#define BLOW_DISTANCE 0.7F /* from the hero to the middle of what a blow hits */
#define BLOW_RADIUS 0.75F
#define WATCH_INTERVAL 0.2F

/* ---- Reloading ---- */

static bool load_graph(game *play) {
    ag_report *report = NULL;
    play->graph_is_broken = !hero_load_graph(&play->player, play->graph_path, &report);
    fputs(ag_report_text(report), stderr);
    watch_add(&play->files, report);
    ag_report_destroy(report);
    return !play->graph_is_broken;
}

static void reload_if_saved(game *play, float dt) {
    play->seconds_since_watch += dt;
    if (play->seconds_since_watch < WATCH_INTERVAL) return;
    play->seconds_since_watch = 0;
    if (watch_has_news(&play->files)) fputs(load_graph(play) ? "Reloaded\n" : "The last good graph plays on\n", stderr);
}

/* ---- The ball ---- */

/* Each hit sends the ball to another place, on a spiral round the start. */
static vec3s place_of_ball(int hits) {
    const float angle = 0.9F + 2.4F * (float)hits, distance = 1.8F + (float)(hits % 5);
    const vec3s place = xyz(distance * sinf(angle), 0, distance * cosf(angle));
    return xyz(place.x, ground_height(place) + BALL_HEIGHT, place.z);
}

static bool is_in_reach(const hero *player, vec3s ball) {
    const vec3s blow = glms_vec3_muladds(hero_forward(player), BLOW_DISTANCE, player->position);
    return hypotf(ball.x - blow.x, ball.z - blow.z) < BLOW_RADIUS;
}

static void update_ball(game *play, float dt) {
    play->ball = glms_vec3_lerp(place_of_ball(play->hits), play->ball, expf(-3 * dt));
    play->flash *= expf(-4 * dt);
    if (!hero_is_striking(&play->player)) {
        play->has_hit = false;
    } else if (!play->has_hit && is_in_reach(&play->player, play->ball)) {
        play->has_hit = true;
        play->hits++;
        play->flash = 1;
    }
}

/* ---- A frame ---- */

static float axis(const keyboard *keys, SDL_Scancode less, SDL_Scancode more) {
    return (float)(keys->held[more] - keys->held[less]);
}

static void follow_hero(camera *view, const hero *player, float dt) {
    view->focus = glms_vec3_lerp(glms_vec3_add(player->position, xyz(0, 0.9F, 0)), view->focus, expf(-6 * dt));
    view->eye = glms_vec3_add(view->focus, xyz(0, 0.5F, 4.6F));
    view->eye.y = fmaxf(view->eye.y, ground_height(view->eye) + 1);
}

void game_update(game *play, const keyboard *keys, float dt) {
    const orders wanted = {.direction = xyz(axis(keys, SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT), 0,
                                            axis(keys, SDL_SCANCODE_UP, SDL_SCANCODE_DOWN)),
                           .walk = keys->held[SDL_SCANCODE_LSHIFT] || keys->held[SDL_SCANCODE_RSHIFT],
                           .attack = keys->pressed[SDL_SCANCODE_SPACE],
                           .look_at = play->ball};
    reload_if_saved(play, dt);
    hero_update(&play->player, &wanted, dt);
    update_ball(play, dt);
    follow_hero(&play->view, &play->player, dt);
}

static void show_title(const game *play) {
    char title[128];
    snprintf(title, sizeof title, "Arrows: run   Shift: walk   Space: attack   Hits: %d%s", play->hits,
             play->graph_is_broken ? "   The graph has an error" : "");
    if (strcmp(title, SDL_GetWindowTitle(play->window)) != 0) SDL_SetWindowTitle(play->window, title);
}

void game_draw(game *play) {
    drawing_pose(&play->hero_drawing, hero_to_world(&play->player), play->player.frame.joints);
    drawing_pose(&play->ball_drawing, glms_scale_uni(glms_translate_make(play->ball), BALL_RADIUS), NULL);
    play->ball_drawing.tint = glms_vec3_lerp(xyz(0.85F, 0.04F, 0.03F), xyz(3, 3, 0.3F), play->flash);

    const drawing *const drawings[] = {&play->hero_drawing, &play->ball_drawing, &play->ground_drawing};
    SDL_GL_GetDrawableSize(play->window, &play->view.width, &play->view.height);
    render(&play->painter, &play->view, drawings, SDL_arraysize(drawings));
    show_title(play);
}

/* ---- Starting and stopping ---- */

static void make_drawings(game *play) {
    play->ground_mesh = make_ground();
    play->ball_mesh = make_ball();
    play->hero_drawing = drawing_make(&play->figure.shape);
    play->ball_drawing = drawing_make(&play->ball_mesh);
    play->ground_drawing = drawing_make(&play->ground_mesh);
    play->ground_drawing.is_ground = true;
    drawing_pose(&play->ground_drawing, glms_mat4_identity(), NULL);
}

bool game_start(game *play, const game_options *options) {
    *play = (game){.graph_path = options->graph, .player.figure = &play->figure, .ball = place_of_ball(0)};
    if (!body_load(&play->figure, options->model, options->hidden) || !load_graph(play)) return false;
    play->window = window_open("", options->width, options->height);
    if (!play->window || !renderer_start(&play->painter)) return false;
    make_drawings(play);
    follow_hero(&play->view, &play->player, INFINITY);
    return true;
}

void game_stop(game *play) {
    drawing_free(&play->hero_drawing);
    drawing_free(&play->ball_drawing);
    drawing_free(&play->ground_drawing);
    mesh_free(&play->ball_mesh);
    mesh_free(&play->ground_mesh);
    hero_free(&play->player);
    body_free(&play->figure);
    watch_free(&play->files);
    SDL_Quit();
}
