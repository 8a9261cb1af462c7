#include "tools/bench/peers/ode_mesh.h"

#include <ode/ode.h>
#include <stdlib.h>

struct ode_mesh {
    dTriMeshDataID data;
    dGeomID surface, ray;
};

ode_mesh *ode_mesh_create(const mesh *surface)
{
    dInitODE2(0);
    dAllocateODEDataForThread(dAllocateMaskAll);
    ode_mesh *peer = memory_new(1, sizeof *peer);
    peer->data = dGeomTriMeshDataCreate();
    dGeomTriMeshDataBuildSingle(peer->data, surface->vertices, sizeof *surface->vertices,
                                surface->vertex_count, surface->triangles,
                                3 * surface->triangle_count, sizeof *surface->triangles);
    peer->surface = dCreateTriMesh(NULL, peer->data, NULL, NULL, NULL);
    peer->ray = dCreateRay(NULL, 1);
    dGeomRaySetClosestHit(peer->ray, 1);
    dGeomRaySetBackfaceCull(peer->ray, 1);
    return peer;
}

void ode_mesh_destroy(ode_mesh *peer)
{
    dGeomDestroy(peer->ray);
    dGeomDestroy(peer->surface);
    dGeomTriMeshDataDestroy(peer->data);
    free(peer);
    dCloseODE();
}

double ode_mesh_cast(const void *peer, const bench_ray *ray)
{
    const ode_mesh *ode = peer;
    dvec3 from = v3_of_floats(ray->from), change = v3_sub(v3_of_floats(ray->to), from);
    double length_m = v3_length(change);
    dGeomRaySet(ode->ray, from.x, from.y, from.z, change.x, change.y, change.z);
    dGeomRaySetLength(ode->ray, length_m);
    dContactGeom contact;
    return dCollide(ode->surface, ode->ray, 1, &contact, sizeof contact) ? contact.depth / length_m
                                                                         : -1;
}
