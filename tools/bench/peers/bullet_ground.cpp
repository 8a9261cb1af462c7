#include "tools/bench/peers/bullet_ground.h"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <btBulletCollisionCommon.h>

#include <algorithm>
#include <vector>

struct bullet_ground {
    std::vector<float> heights_m;
    btHeightfieldTerrainShape *shape;
    btCollisionObject object;
};

bullet_ground *bullet_ground_create(const float *heights_m, int cells, double size_m)
{
    const int side = cells + 1, up_axis = 2;
    const bool split_from_low_corner = true;
    auto *ground = new bullet_ground{{heights_m, heights_m + side * side}};
    auto [low, high] = std::minmax_element(ground->heights_m.begin(), ground->heights_m.end());
    ground->shape = new btHeightfieldTerrainShape(side, side, ground->heights_m.data(), *low, *high,
                                                  up_axis, split_from_low_corner);
    auto cell_m = static_cast<btScalar>(size_m / cells);
    ground->shape->setLocalScaling({cell_m, cell_m, 1});
    ground->shape->buildAccelerator();
    ground->object.setCollisionShape(ground->shape);

    /* Bullet centers the shape on the middle of its heights. */
    ground->object.setWorldTransform(
        btTransform(btQuaternion::getIdentity(), {0, 0, (*low + *high) / 2}));
    return ground;
}

void bullet_ground_destroy(bullet_ground *ground)
{
    delete ground->shape;
    delete ground;
}

btCollisionObject *bullet_ground_object(bullet_ground *ground)
{
    return &ground->object;
}

double bullet_ground_cast(const bullet_ground *ground, const float from[3], const float to[3])
{
    btVector3 start(from[0], from[1], from[2]), end(to[0], to[1], to[2]);
    btCollisionWorld::ClosestRayResultCallback result(start, end);
    btCollisionWorld::rayTestSingle(btTransform(btQuaternion::getIdentity(), start),
                                    btTransform(btQuaternion::getIdentity(), end),
                                    const_cast<btCollisionObject *>(&ground->object), ground->shape,
                                    ground->object.getWorldTransform(), result);
    return result.hasHit() ? result.m_closestHitFraction : -1;
}
