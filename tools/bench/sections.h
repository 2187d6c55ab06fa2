/* Each section prints one table. */
#ifndef BENCH_SECTIONS_H
#define BENCH_SECTIONS_H

#include "crowd.h"

void bench_locomotion(const bench_settings *settings);
void bench_scale(const bench_settings *settings);
void bench_platformer(const bench_settings *settings);
void bench_heroes(const bench_settings *settings);
void bench_sprites(const bench_settings *settings);
void bench_clips(const bench_settings *settings);
void bench_poses(const bench_settings *settings);
void bench_root_motion(const bench_settings *settings);
void bench_characters(const bench_settings *settings);
void bench_libraries(const bench_settings *settings);
void bench_ik(const bench_settings *settings);
void bench_threads(const bench_settings *settings);
void bench_snapshots(const bench_settings *settings);
void bench_fast_path(const bench_settings *settings);
void bench_memory(const bench_settings *settings);
void bench_load(const bench_settings *settings);
void bench_validate(const bench_settings *settings);
void bench_growth(const bench_settings *settings);

#endif
