#include "tests/harness/scene.h"
#include "tests/harness/shapes.h"
#include "tests/harness/test.h"

enum { RAYS = 1000000, MOST_MESHES = 1024 };

/* The middle of the solid behind a triangle. */
static dvec3 point_behind(const mesh *surface, int32_t triangle)
{
    dvec3 center = V3_ZERO;
    for (int i = 0; i < 3; i++)
        center = v3_add_scaled(center, mesh_corner(surface, triangle, i), 1.0 / 3);
    dvec3 deep = v3_add_scaled(center, mesh_normal(surface, triangle), -3 * surface->radius_m);
    mesh_hit far_side;
    require(mesh_raycast(surface, center, deep, MESH_BACK, &far_side));
    return v3_lerp(center, deep, far_side.fraction / 2);
}

/* The line from a point inside through a vertex or an edge must cross the surface both ways. Where
 * the point sees that place, a ray that missed there would have nothing else to hit. */
static bool leaks(const mesh *surface, random_stream *stream)
{
    int32_t triangle = random_below(stream, surface->triangle_count);
    int corner = random_below(stream, 3);
    dvec3 aim = v3_lerp(mesh_corner(surface, triangle, corner),
                        mesh_corner(surface, triangle, (corner + 1) % 3),
                        greater(random_between(stream, -1, 1), 0));
    dvec3 inside = point_behind(surface, triangle);
    double range_m = 3 * surface->radius_m + random_between(stream, 0, 3000);
    dvec3 outside = v3_add_scaled(aim, v3_unit_or(v3_sub(aim, inside), V3_UP), range_m);
    mesh_hit hit;
    return !mesh_raycast(surface, outside, inside, MESH_FRONT, &hit) ||
           !mesh_raycast(surface, inside, outside, MESH_BACK, &hit);
}

TEST(a_million_rays_at_the_edges_and_vertices_of_the_stock_meshes_leak_none)
{
    content *defs = scene_from_text("format: 1\ninclude: [vehicles, scenery]\n");
    const mesh *meshes[MOST_MESHES];
    int count = 0, modeled = 0;
    for (const object_def *object = defs->objects; object < defs->objects + defs->object_count;
         object++)
        for (int32_t i = 0; i < object->part_count && !object->is_soldier; i++) {
            require(count < MOST_MESHES);
            meshes[count++] = &object->parts[i].surface;
            modeled += object->parts[i].shape == SHAPE_MESH;
        }
    require(modeled >= 6);

    random_stream stream = random_for(15, 0, 0, RANDOM_SCRIPT);
    int leaked = 0;
    for (int i = 0; i < RAYS; i++)
        leaked += leaks(meshes[i % count], &stream);
    assert_int_equal(leaked, 0);
    content_free(defs);
}
