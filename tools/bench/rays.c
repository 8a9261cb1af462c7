#include "tools/bench/rays.h"

static double cast_all(void *context)
{
    const ray_side *side = context;
    for (int i = 0; i < side->count; i++)
        side->fractions[i] = side->cast(side->target, &side->rays[i]);
    return side->count;
}

bench_side rays_side(ray_caster *cast, const void *target, const bench_ray *rays, int count,
                     arena *pool)
{
    ray_side *side = arena_new(pool, 1, sizeof *side);
    *side = (ray_side){cast, target, rays, count,
                       arena_new(pool, (size_t)count, sizeof *side->fractions)};
    return (bench_side){cast_all, side};
}

double rays_disagreement(bench_side ours, bench_side peer, double tolerance_m)
{
    const ray_side *a = ours.context, *b = peer.context;
    int count = a->count < b->count ? a->count : b->count, differing = 0;
    for (int i = 0; i < count; i++) {
        double length_m = v3_distance(v3_of_floats(a->rays[i].from), v3_of_floats(a->rays[i].to));
        differing += (a->fractions[i] < 0) != (b->fractions[i] < 0) ||
                     fabs(a->fractions[i] - b->fractions[i]) * length_m > tolerance_m;
    }
    return (double)differing / count;
}

int rays_missed(bench_side side)
{
    const ray_side *cast = side.context;
    int missed = 0;
    for (int i = 0; i < cast->count; i++)
        missed += cast->fractions[i] < 0;
    return missed;
}
