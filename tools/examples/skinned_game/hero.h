/* The character that the player steers. All of the game's animation is here, and in hero.json. */
#ifndef SKINNED_GAME_HERO_H
#define SKINNED_GAME_HERO_H

#include "body.h"

#include <animgraph/character.h>

typedef struct orders {
    vec3s direction; /* in the world; zero to stand still */
    bool walk, attack;
    vec3s look_at;
} orders;

typedef struct hero {
    const body *figure;
    ag_rig *rig;
    ag_character *character;
    ag_frame frame; /* the last update's events and matrices */
    vec3s position;
    float heading; /* radians about +Y, from +Z */
} hero;

/* Loads the graph, or loads it again. If that fails, the hero is as it was. Destroy the report either way. */
bool hero_load_graph(hero *player, const char *path, ag_report **report);
void hero_free(hero *player);

void hero_update(hero *player, const orders *wanted, float dt);
/* Whether the graph's window 'hit' is open. */
bool hero_is_striking(const hero *player);

mat4s hero_to_world(const hero *player);
vec3s hero_forward(const hero *player);
/* Where a joint of the last pose is in the world. */
vec3s hero_joint_position(const hero *player, const char *joint);

#endif
