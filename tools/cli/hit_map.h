/* The chance that fragments hit a lone soldier around a burst, by stance and angle of fall. */
#pragma once

#include <jansson.h>

#include "sim/content/content.h"
#include "support/problem.h"

typedef struct hit_map {
    const content *defs; /* on flat ground at height 0 */
    const ammo_def *ammo;
    double height_m; /* of the burst */
    double range_m;  /* at which the figures are given */
} hit_map;

bool hit_map_draw(const hit_map *map, const char *path, problem *why);

/* The chances ahead of the burst, beside it and over all bearings, and where it was drawn. */
void hit_map_print(const hit_map *map, const char *path);
json_t *json_of_hit_map(const hit_map *map, const char *path);
