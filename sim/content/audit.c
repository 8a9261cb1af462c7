#include "sim/content/audit.h"

#include <stdlib.h>

#include "sim/content/shapes.h"

/* The edges that leave each vertex, as runs of one array. */
typedef struct edge_lists {
    int32_t *first; /* one more than there are vertices */
    int32_t *to;
} edge_lists;

static edge_lists list_edges(const mesh *surface, int step)
{
    int32_t count = 3 * surface->triangle_count;
    edge_lists edges = {memory_new((size_t)surface->vertex_count + 2, sizeof(int32_t)),
                        memory_new((size_t)count, sizeof(int32_t))};
    for (int32_t i = 0; i < count; i++)
        edges.first[surface->triangles[i / 3][i % 3] + 2]++;
    for (int32_t i = 0; i < surface->vertex_count; i++)
        edges.first[i + 2] += edges.first[i + 1];
    for (int32_t i = 0; i < count; i++)
        edges.to[edges.first[surface->triangles[i / 3][i % 3] + 1]++] =
            surface->triangles[i / 3][(i + step) % 3];
    return edges;
}

typedef struct edge_faults {
    int32_t count;
    int32_t vertex; /* on the first of them */
} edge_faults;

/* In a closed mesh each edge is crossed as often one way as the other. An odd surplus is the rim of
 * a hole, and an even one lies between faces that are wound against each other. */
static void find_faults(const mesh *surface, edge_faults *open, edge_faults *flipped)
{
    edge_lists out = list_edges(surface, 1), back = list_edges(surface, 2);
    int32_t *surplus = memory_new((size_t)surface->vertex_count, sizeof *surplus);
    for (int32_t from = 0; from < surface->vertex_count; from++) {
        int32_t first = out.first[from], end = out.first[from + 1];
        for (int32_t i = first; i < end; i++)
            surplus[out.to[i]]++, surplus[back.to[i]]--;
        for (int32_t i = first; i < end; i++) {
            edge_faults *faults = surplus[out.to[i]] % 2 ? open : flipped;
            if (surplus[out.to[i]] > 0 && faults->count++ == 0)
                faults->vertex = from;
            surplus[out.to[i]] = 0;
        }
        for (int32_t i = first; i < end; i++)
            surplus[back.to[i]] = 0;
    }
    free(surplus);
    free(out.first), free(out.to), free(back.first), free(back.to);
}

void audit_mesh(loader *in, file_place at, const mesh *surface)
{
    if (!in->linting)
        return;
    edge_faults open = {0}, flipped = {0};
    find_faults(surface, &open, &flipped);
    const float *hole = surface->vertices[open.vertex], *seam = surface->vertices[flipped.vertex];
    if (open.count > 0)
        AUDIT(in, at,
              "the mesh is open: %d edges have a face on one side only, one at [%g, %g, %g]",
              open.count, hole[0], hole[1], hole[2]);
    if (flipped.count > 0)
        AUDIT(in, at,
              "the mesh has flipped faces, one at [%g, %g, %g]; make all its normals point outward",
              seam[0], seam[1], seam[2]);
    if (open.count + flipped.count == 0 && shape_measure(surface).volume_m3 < 0)
        AUDIT(in, at,
              "the mesh is inside out: every face is flipped; make its normals point outward");
}

void audit_object(loader *in, const object_def *object, const object_nodes *nodes)
{
    for (int32_t i = 0; in->linting && !object->is_soldier && i < object->component_count; i++) {
        const component_def *component = &object->components[i];
        const part_def *part = &object->parts[component->part];
        if (!mesh_contains(&part->surface, component->at))
            AUDIT(in, node_place(nodes->components[i], "at"), "this component is outside its part");
    }
}

void audit_on_map(loader *in, file_place at, const char *what, dvec3 point)
{
    const terrain *land = &in->defs->land;
    if (in->has_terrain && !terrain_contains(land, point.x, point.y))
        AUDIT(in, at, "this %s is off the map, which reaches %g m each way from the origin", what,
              land->size_m / 2);
}
