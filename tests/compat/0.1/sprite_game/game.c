/* A character to play with, in SDL2. Run it from the repository's root.
 * The arrows run, Space attacks, P pauses, Shift is slow motion and Escape quits. */
#include <SDL2/SDL.h>
#include <animgraph/sprite.h>
#include <stb/stb_image.h>
#include <stdio.h>

#define FOLDER "graphs/"
enum { WIDTH = 240, HEIGHT = 135, ZOOM = 4, PIXELS_PER_SECOND = 60 };

typedef struct keyboard {
    bool held[SDL_NUM_SCANCODES];
    bool attack_pressed, paused, quit;
} keyboard;

typedef struct character {
    ag_graph *graph;
    ag_instance *instance;
    ag_output *output;
    ag_variable facing, speed;
    ag_node idle, run, attack;
    float x, y;
} character;

static bool load_character(character *hero) {
    ag_report *report = NULL;
    ag_graph *graph = ag_graph_load_file(FOLDER "sprite-hero.json", NULL, &report);
    fputs(ag_report_text(report), stderr);
    ag_report_destroy(report);
    *hero = (character){.graph = graph,
                        .instance = ag_instance_create(graph),
                        .output = ag_output_create(graph, 1),
                        .facing = ag_find_variable(graph, "facing"),
                        .speed = ag_find_variable(graph, "speed"),
                        .idle = ag_find_node(graph, AG_BASE_LAYER, "idle"),
                        .run = ag_find_node(graph, AG_BASE_LAYER, "run"),
                        .attack = ag_find_node(graph, AG_BASE_LAYER, "attack"),
                        .x = WIDTH / 2.0F,
                        .y = HEIGHT / 2.0F};
    return hero->instance && hero->output;
}

/* The graph names the image, relative to itself, and the game loads it. */
static SDL_Texture *load_sheet(SDL_Renderer *renderer, const ag_graph *graph) {
    ag_sheet_info sheet;
    if (ag_describe_sheet(graph, ag_find_sheet(graph, "hero"), &sheet) != AG_OK || !sheet.image) {
        SDL_SetError("the graph has no sheet 'hero' with an image");
        return NULL;
    }
    char path[512];
    snprintf(path, sizeof path, FOLDER "%s", sheet.image);
    int width, height;
    stbi_uc *pixels = stbi_load(path, &width, &height, NULL, 4);
    if (!pixels) {
        SDL_SetError("%s: %s", path, stbi_failure_reason());
        return NULL;
    }
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(texture, NULL, pixels, 4 * width);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    stbi_image_free(pixels);
    return texture;
}

static void read_keys(keyboard *keys) {
    keys->attack_pressed = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        keys->quit |= event.type == SDL_QUIT;
        if ((event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) || event.key.repeat) continue;
        const SDL_Scancode key = event.key.keysym.scancode;
        keys->held[key] = event.type == SDL_KEYDOWN;
        if (!keys->held[key]) continue;
        keys->attack_pressed |= key == SDL_SCANCODE_SPACE;
        keys->paused ^= key == SDL_SCANCODE_P;
        keys->quit |= key == SDL_SCANCODE_ESCAPE;
    }
}

static void steer(character *hero, const keyboard *keys, float seconds) {
    const float right = (float)(keys->held[SDL_SCANCODE_RIGHT] - keys->held[SDL_SCANCODE_LEFT]);
    const float up = (float)(keys->held[SDL_SCANCODE_UP] - keys->held[SDL_SCANCODE_DOWN]);
    const bool moving = right != 0 || up != 0;

    /* Ask in every frame. The graph knows that an attack cannot be cut short. */
    ag_play(hero->instance, keys->attack_pressed ? hero->attack : moving ? hero->run : hero->idle, NULL);
    if (ag_is_in(hero->instance, hero->attack)) return;
    ag_face(hero->instance, hero->facing, right, right != 0 ? 0 : up); /* sideways on a diagonal */

    const float step = PIXELS_PER_SECOND * seconds * (right != 0 && up != 0 ? 0.7071F : 1);
    hero->x = SDL_clamp(hero->x + right * step, 0, WIDTH);
    hero->y = SDL_clamp(hero->y - up * step, 0, HEIGHT);
}

static void draw(const character *hero, SDL_Renderer *renderer, SDL_Texture *sheet) {
    ag_sprite sprite;
    if (!ag_get_sprite(hero->instance, AG_BASE_LAYER, hero->output, 0, &sprite)) return;
    const ag_rect from = sprite.source, to = sprite.target;
    const SDL_Rect source = {(int)from.x, (int)from.y, (int)from.width, (int)from.height};
    const SDL_FRect target = {SDL_roundf(hero->x) + to.x, SDL_roundf(hero->y) + to.y, to.width, to.height};
    SDL_SetTextureAlphaMod(sheet, (Uint8)(255 * sprite.opacity));
    SDL_RenderCopyExF(renderer, sheet, &source, &target, 0, NULL, sprite.flip_x ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
}

static void play(character *hero, SDL_Renderer *renderer, SDL_Texture *sheet) {
    keyboard keys = {0};
    for (Uint32 before = SDL_GetTicks(); !keys.quit;) {
        const Uint32 now = SDL_GetTicks();
        const float dt = (float)(now - before) / 1000;
        before = now;

        read_keys(&keys);
        const float speed = keys.paused                                                        ? 0
                            : keys.held[SDL_SCANCODE_LSHIFT] || keys.held[SDL_SCANCODE_RSHIFT] ? 0.25F
                                                                                               : 1;
        if (!keys.paused) steer(hero, &keys, speed * dt);
        ag_set_float(hero->instance, hero->speed, speed);
        ag_update(hero->instance, dt, hero->output);

        SDL_SetRenderDrawColor(renderer, 150, 204, 130, 255);
        SDL_RenderClear(renderer);
        draw(hero, renderer, sheet);
        SDL_RenderPresent(renderer);
        SDL_Delay(1); /* in case the display does not pace us */
    }
}

static bool play_in_a_window(character *hero) {
    SDL_Window *window =
        SDL_CreateWindow("Arrows: run   Space: attack   P: pause   Shift: slow motion", SDL_WINDOWPOS_CENTERED,
                         SDL_WINDOWPOS_CENTERED, ZOOM * WIDTH, ZOOM * HEIGHT, 0);
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    SDL_Texture *sheet = renderer ? load_sheet(renderer, hero->graph) : NULL;
    if (!sheet) fprintf(stderr, "%s\n", SDL_GetError());
    if (sheet) {
        SDL_RenderSetLogicalSize(renderer, WIDTH, HEIGHT);
        play(hero, renderer, sheet);
    }
    SDL_DestroyRenderer(renderer); /* with its textures */
    SDL_Quit();
    return sheet != NULL;
}

int main(int argc, char **argv) {
    (void)argc, (void)argv; /* SDL wants this form */
    character hero;
    const bool played = load_character(&hero) && play_in_a_window(&hero);
    ag_output_destroy(hero.output);
    ag_instance_destroy(hero.instance);
    ag_graph_destroy(hero.graph);
    return played ? 0 : 1;
}
