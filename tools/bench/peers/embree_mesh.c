#include "tools/bench/peers/embree_mesh.h"

#include <stdlib.h>
#include <string.h>

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

struct embree_mesh {
    RTCDevice device;
    RTCScene scene;
};

embree_mesh *embree_mesh_create(const mesh *surface)
{
    embree_mesh *peer = memory_new(1, sizeof *peer);
    peer->device = rtcNewDevice("threads=1");
    peer->scene = rtcNewScene(peer->device);
    rtcSetSceneFlags(peer->scene, RTC_SCENE_FLAG_ROBUST);
    rtcSetSceneBuildQuality(peer->scene, RTC_BUILD_QUALITY_HIGH);

    RTCGeometry geometry = rtcNewGeometry(peer->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    size_t vertices = (size_t)surface->vertex_count, triangles = (size_t)surface->triangle_count;
    memcpy(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                   sizeof *surface->vertices, vertices),
           surface->vertices, vertices * sizeof *surface->vertices);
    memcpy(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                   sizeof *surface->triangles, triangles),
           surface->triangles, triangles * sizeof *surface->triangles);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(peer->scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(peer->scene);
    return peer;
}

void embree_mesh_destroy(embree_mesh *peer)
{
    rtcReleaseScene(peer->scene);
    rtcReleaseDevice(peer->device);
    free(peer);
}

double embree_mesh_cast(const void *peer, const bench_ray *ray)
{
    RTCScene scene = ((const embree_mesh *)peer)->scene;
    struct RTCRayHit query;
    query.ray = (struct RTCRay){.org_x = ray->from[0],
                                .org_y = ray->from[1],
                                .org_z = ray->from[2],
                                .dir_x = ray->to[0] - ray->from[0],
                                .dir_y = ray->to[1] - ray->from[1],
                                .dir_z = ray->to[2] - ray->from[2],
                                .tfar = 1,
                                .mask = ~0U};
    query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(scene, &query, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, &query);
#endif
    return query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? -1 : query.ray.tfar;
}
