/* Plays the game with scripted keys at 60 frames a second, and checks what happens and what is drawn.
 *
 * usage: autoplay MODEL GRAPH [JOINT COLOR]...
 * It edits GRAPH, so give it a copy. A COLOR such as 101 says which of red, green and blue are bright at the joint. */
#include "../scenery.h"
#include "measures.h"

#include <stdio.h>
#include <stdlib.h>

#define DT (1.0F / 60)
#define EXPECT(condition) expect_between((condition) ? 1.0F : 0.0F, 1, 1, #condition, __LINE__)
#define EXPECT_BETWEEN(value, low, high) expect_between((float)(value), (float)(low), (float)(high), #value, __LINE__)

static const char *const feet[] = {"@leftFoot", "@rightFoot"};
static game play;
static keyboard keys;
static int failures;

static void expect_between(float value, float low, float high, const char *what, int line) {
    if (value >= low && value <= high) return;
    printf("autoplay.c:%d: %s is %g, and not from %g to %g\n", line, what, (double)value, (double)low, (double)high);
    failures++;
}

static void hold(SDL_Scancode key, bool is_down) {
    SDL_PushEvent(&(SDL_Event){.key = {.type = is_down ? SDL_KEYDOWN : SDL_KEYUP, .keysym.scancode = key}});
}

static void wait_frames(int count) {
    for (int frame = 0; frame < count; frame++) {
        read_keys(&keys);
        game_update(&play, &keys, DT);
    }
}

static vec3s where(const char *joint) { return hero_joint_position(&play.player, joint); }
static vec3s gaze(void) { return turned_by(&play, "@head", xyz(0, 0, 1)); }

/* ---- Standing ---- */

static void feet_are_planted(void) {
    EXPECT_BETWEEN(fabsf(ground_height(where(feet[0])) - ground_height(where(feet[1]))), 0.04, 1); /* on a slope */
    for (int i = 0; i < 2; i++) {
        EXPECT_BETWEEN(sole_clearance(&play, feet[i]), -0.02, 0.02);
        EXPECT_BETWEEN(degrees_between(turned_by(&play, feet[i], xyz(0, 1, 0)), ground_normal(where(feet[i]))), 0, 3);
    }
}

static void head_faces_the_ball(void) {
    const vec3s to_ball = glms_vec3_sub(play.ball, where("@head"));
    EXPECT_BETWEEN(degrees_between(hero_forward(&play.player), to_ball), 40, 70);
    EXPECT_BETWEEN(degrees_between(gaze(), to_ball), 0, 2);
}

static bool has_color(vec3s point, const char *bright) {
    const vec3s color = color_at(&play, point);
    for (int i = 0; i < 3; i++)
        if ((color.raw[i] > 0.5F * glms_vec3_max(color)) != (bright[i] == '1')) return false;
    return glms_vec3_max(color) > 0.3F;
}

static void all_is_drawn(char **colors) {
    const outline found = find_outline(&play);
    EXPECT_BETWEEN(found.covered, 0.9, 1);
    EXPECT_BETWEEN(found.darker, 20, 5000);
    EXPECT_BETWEEN(found.brighter, 0, 0);
    EXPECT(has_color(play.ball, "100"));
    for (; colors[0] && colors[1]; colors += 2) EXPECT(has_color(where(colors[0]), colors[1]));
}

/* ---- Reloading ---- */

static void edit_graph(const char *from, const char *to) {
    char *text = SDL_LoadFile(play.graph_path, NULL);
    const char *at = text ? strstr(text, from) : NULL;
    FILE *file = at ? fopen(play.graph_path, "wb") : NULL;
    if (!file) abort();
    fprintf(file, "%.*s%s%s", (int)(at - text), text, to, at + strlen(from));
    fclose(file);
    SDL_free(text);
}

static void a_bad_edit_keeps_the_last_good_graph(void) {
    edit_graph("'@head'", "'@haed'");
    wait_frames(30);
    EXPECT(play.graph_is_broken);
    head_faces_the_ball();
    edit_graph("'@haed'", "'@head'");
    wait_frames(30);
    EXPECT(!play.graph_is_broken);
}

/* With the limit, the head has to turn back by more than 30 degrees. */
static void a_good_edit_takes_over_smoothly(void) {
    edit_graph("limit: 70", "limit: 10");
    float largest_turn = 0, largest_step = 0;
    for (int frame = 0; frame < 60; frame++) {
        const vec3s gaze_before = gaze(), foot_before = where(feet[0]);
        wait_frames(1);
        largest_turn = fmaxf(largest_turn, degrees_between(gaze_before, gaze()));
        largest_step = fmaxf(largest_step, glms_vec3_distance(foot_before, where(feet[0])));
    }
    EXPECT_BETWEEN(largest_turn, 0, 8);
    EXPECT_BETWEEN(largest_step, 0, 0.005);
    EXPECT_BETWEEN(degrees_between(gaze(), hero_forward(&play.player)), 5, 15);
}

/* ---- Moving ---- */

static float ground_distance(vec3s a, vec3s b) { return hypotf(a.x - b.x, a.z - b.z); }

/* A foot that is down stays where it is, however the ground rises and falls. */
static void runs_over_the_hills(void) {
    enum { FRAMES = 132 };
    hold(SDL_SCANCODE_LEFT, true);
    wait_frames(60);
    const vec3s start = play.player.position;
    float lowest_lift = INFINITY, climb = 0;
    int planted_frames = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        const vec3s hero_before = play.player.position, foot_before = where(feet[0]);
        wait_frames(1);
        const float lift = lift_of(&play, feet[0]), slide = ground_distance(foot_before, where(feet[0]));
        planted_frames += fabsf(lift) < 0.02F && slide < 0.25F * ground_distance(hero_before, play.player.position);
        lowest_lift = fminf(lowest_lift, lift);
        climb += fabsf(play.player.position.y - hero_before.y);
    }
    hold(SDL_SCANCODE_LEFT, false);
    EXPECT_BETWEEN(start.x - play.player.position.x, 2, 14);
    EXPECT_BETWEEN(start.z - play.player.position.z, -0.1, 0.1);
    EXPECT_BETWEEN(climb, 0.1, 10);
    EXPECT_BETWEEN(lowest_lift, -0.02, 0.02);
    EXPECT_BETWEEN(planted_frames, 0.15 * FRAMES, 0.4 * FRAMES); /* in the clip, it is down for 0.3 of the time */
}

/* A character that started afresh would have to gather speed again. */
static void a_reload_does_not_break_the_stride(void) {
    hold(SDL_SCANCODE_RIGHT, true);
    wait_frames(30);
    edit_graph("limit: 10", "limit: 70");
    float shortest = INFINITY, longest = 0;
    for (int frame = 0; frame < 30; frame++) {
        const vec3s before = play.player.position;
        wait_frames(1);
        shortest = fminf(shortest, ground_distance(before, play.player.position));
        longest = fmaxf(longest, ground_distance(before, play.player.position));
    }
    hold(SDL_SCANCODE_RIGHT, false);
    EXPECT_BETWEEN(shortest / longest, 0.95, 1);
}

static void walk_to_the_ball(void) {
    for (int frame = 0; frame < 3000 && ground_distance(play.ball, play.player.position) > 0.9F; frame++) {
        const vec3s way = glms_vec3_sub(play.ball, play.player.position);
        hold(SDL_SCANCODE_RIGHT, way.x > 0.3F);
        hold(SDL_SCANCODE_DOWN, way.z > 0.3F);
        hold(SDL_SCANCODE_LSHIFT, glms_vec3_norm(way) < 2.5F);
        wait_frames(1);
    }
    hold(SDL_SCANCODE_RIGHT, false);
    hold(SDL_SCANCODE_DOWN, false);
    wait_frames(60);
}

/* Returns the seconds until the ball was hit, or infinity. */
static float attack(void) {
    hold(SDL_SCANCODE_SPACE, true);
    hold(SDL_SCANCODE_SPACE, false);
    const int hits_before = play.hits;
    for (int frame = 1; frame <= 60; frame++) {
        wait_frames(1);
        if (play.hits > hits_before) return (float)frame * DT;
    }
    return INFINITY;
}

static void a_blow_hits_once_within_its_window(void) {
    EXPECT(isinf(attack())); /* from too far away */
    walk_to_the_ball();
    EXPECT_BETWEEN(play.hits, 0, 0);
    const float seconds = attack();
    EXPECT_BETWEEN(seconds, 0.29, 0.32);
    const vec3s elbow = glms_vec3_sub(where("@rightLowerArm"), where("@rightUpperArm"));
    EXPECT_BETWEEN(degrees_between(elbow, xyz(0, -1, 0)), 50, 130); /* the arm is out */
    play.view.eye = glms_vec3_add(play.ball, glms_vec3_scale(hero_forward(&play.player), 2));
    EXPECT(has_color(play.ball, "110"));
    wait_frames(60);
    EXPECT_BETWEEN(play.hits, 1, 1);
}

int main(int argc, char **argv) {
    if (argc < 3) return 2;
    const game_options options = {argv[1], argv[2], (const char *const[]){NULL}, 400, 250};
    const bool has_started = game_start(&play, &options);
    if (has_started) {
        wait_frames(90);
        feet_are_planted();
        head_faces_the_ball();
        all_is_drawn(argv + 3);
        a_bad_edit_keeps_the_last_good_graph();
        a_good_edit_takes_over_smoothly();
        runs_over_the_hills();
        a_reload_does_not_break_the_stride();
        a_blow_hits_once_within_its_window();
    }
    game_stop(&play);
    return has_started && !failures ? 0 : 1;
}
