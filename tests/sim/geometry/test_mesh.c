#include "tests/harness/shapes.h"
#include "tests/harness/test.h"

static random_stream seeded(int64_t test)
{
    return random_for(11, 0, test, RANDOM_SCRIPT);
}

static void corners_of(const mesh *surface, int32_t triangle, dvec3 corners[3])
{
    for (int i = 0; i < 3; i++)
        corners[i] = mesh_corner(surface, triangle, i);
}

static mesh_hit brute_force(const mesh *surface, dvec3 from, dvec3 to, mesh_sides sides)
{
    mesh_hit first = {INFINITY};
    for (int32_t i = 0; i < surface->triangle_count; i++) {
        dvec3 corners[3];
        corners_of(surface, i, corners);
        double fraction = shapes_crossing(corners, from, to);
        if (fraction >= first.fraction)
            continue;
        bool from_inside = v3_dot(mesh_normal(surface, i), v3_sub(to, from)) > 0;
        if (sides & (from_inside ? MESH_BACK : MESH_FRONT))
            first = (mesh_hit){fraction, i, .from_inside = from_inside};
    }
    return first;
}

static double distance_to(const mesh *surface, dvec3 point)
{
    double least_m = INFINITY;
    for (int32_t i = 0; i < surface->triangle_count; i++) {
        dvec3 corners[3];
        corners_of(surface, i, corners);
        least_m = lesser(least_m, shapes_distance(corners, point));
    }
    return least_m;
}

TEST(rays_agree_with_trying_every_triangle)
{
    arena pool = {0};
    random_stream stream = seeded(1);
    int hits = 0;
    for (int32_t rings = 2; rings <= 16; rings *= 2) {
        mesh lump = shapes_lump(&stream, rings, &pool);
        for (int i = 0; i < 3000; i++) {
            dvec3 from = shapes_point(&stream, v3(5, 5, 5)),
                  to = shapes_point(&stream, v3(4, 4, 4));
            to.x = i % 5 == 0 ? from.x : to.x;
            to.z = i % 7 == 0 ? from.z : to.z;
            mesh_sides sides = (mesh_sides)(1 + i % 3);
            mesh_hit hit, expected = brute_force(&lump, from, to, sides);
            require(mesh_raycast(&lump, from, to, sides, &hit) == (expected.fraction <= 1));
            if (expected.fraction > 1)
                continue;
            hits++;
            assert_int_equal(hit.triangle, expected.triangle);
            assert_int_equal(hit.from_inside, expected.from_inside);
            assert_near(hit.fraction, expected.fraction, 1e-10);
        }
    }
    assert_in_range(hits, 2000, 10000);
    arena_free(&pool);
}

TEST(no_ray_slips_through_an_edge_or_vertex_from_near_or_far)
{
    arena pool = {0};
    random_stream stream = seeded(2);
    const mesh shapes[] = {shapes_lump(&stream, 12, &pool), shapes_box(v3(4, 6, 0.02), &pool)};
    for (int i = 0; i < 200000; i++) {
        const mesh *surface = &shapes[i % 2];
        int32_t triangle = random_below(&stream, surface->triangle_count);
        dvec3 aim = v3_lerp(mesh_corner(surface, triangle, i % 3),
                            mesh_corner(surface, triangle, (i + 1) % 3),
                            greater(random_between(&stream, -1, 1), 0));
        dvec3 far = v3_scale(aim, i % 5 == 0 ? 1e5 : 1.5);
        mesh_hit in, out;
        require(mesh_raycast(surface, far, V3_ZERO, MESH_FRONT, &in));
        require(mesh_raycast(surface, V3_ZERO, far, MESH_BACK, &out));
        assert_near(v3_distance(v3_lerp(far, V3_ZERO, in.fraction), aim), 0, 1e-6);
        assert_near(v3_distance(v3_scale(far, out.fraction), aim), 0, 1e-6);
    }
    arena_free(&pool);
}

TEST(a_tie_goes_to_the_lowest_triangle)
{
    arena pool = {0};
    mesh box = shapes_box(v3(2, 2, 2), &pool);
    mesh_hit hit;
    require(mesh_raycast(&box, v3(5, 0, 0), v3(-3, 0, 0), MESH_BOTH, &hit));
    assert_int_equal(hit.triangle, 2);
    assert_near(hit.fraction, 0.5, 0);
    assert_near(hit.normal.x, 1, 0);
    arena_free(&pool);
}

TEST(a_segment_meets_what_lies_at_its_ends_and_nothing_beyond)
{
    arena pool = {0};
    mesh box = shapes_box(v3(2, 2, 2), &pool);
    mesh_hit hit;
    assert_true(mesh_raycast(&box, v3(3, 0.25, 0.5), v3(1, 0.25, 0.5), MESH_FRONT, &hit));
    assert_true(mesh_raycast(&box, v3(1, 0.25, 0.5), v3(0, 0.25, 0.5), MESH_FRONT, &hit));
    assert_false(mesh_raycast(&box, v3(3, 0, 0), v3(1 + 1e-9, 0, 0), MESH_BOTH, &hit));
    assert_false(mesh_raycast(&box, v3(1 - 1e-9, 0, 0), V3_ZERO, MESH_BOTH, &hit));
    assert_false(mesh_raycast(&box, v3(1, 0, 0), v3(1, 0, 0), MESH_BOTH, &hit));
    assert_false(mesh_raycast(&box, v3(NAN, 0, 0), V3_ZERO, MESH_BOTH, &hit));
    arena_free(&pool);
}

TEST(a_mesh_of_nothing_or_of_one_triangle_many_times_is_harmless)
{
    arena pool = {0};
    mesh none = {0}, heap = shapes_box(v3(2, 2, 2), &pool);
    mesh_finish(&none, &pool);
    mesh_hit hit;
    assert_false(mesh_raycast(&none, v3(1, 0, 0), v3(-1, 0, 0), MESH_BOTH, &hit));
    assert_false(mesh_contains(&none, V3_ZERO));

    heap.triangle_count = 5000;
    heap.triangles = arena_new(&pool, 5000, sizeof *heap.triangles);
    for (int32_t i = 100; i < 5000; i++) {
        heap.triangles[i][1] = 1;
        heap.triangles[i][2] = 2;
    }
    mesh_finish(&heap, &pool);
    require(mesh_raycast(&heap, v3(-0.5, -0.5, 3), v3(-0.5, -0.5, -3), MESH_FRONT, &hit));
    assert_int_equal(hit.triangle, 100);
    arena_free(&pool);
}

TEST(a_sphere_stops_at_the_first_place_that_it_touches)
{
    arena pool = {0};
    random_stream stream = seeded(3);
    mesh lump = shapes_lump(&stream, 5, &pool);
    int hits = 0;
    for (int i = 0; i < 400; i++) {
        double radius_m = random_between(&stream, 0.02, 1);
        dvec3 from = v3_scale(random_direction(&stream, V3_UP, -1, 1), 4.1);
        dvec3 to = shapes_point(&stream, v3(4, 4, 4));
        mesh_hit hit;
        if (mesh_sweep_sphere(&lump, from, to, radius_m, &hit)) {
            hits++;
            to = v3_lerp(from, to, hit.fraction);
            assert_near(distance_to(&lump, to), radius_m, 1e-9);
            assert_near(distance_to(&lump, v3_add_scaled(to, hit.normal, -radius_m)), 0, 1e-9);
        }
        for (int step = 0; step < 40; step++)
            assert_true(distance_to(&lump, v3_lerp(from, to, step / 40.0)) > radius_m);
    }
    assert_in_range(hits, 100, 380);
    arena_free(&pool);
}

TEST(a_resting_sphere_rolls_or_lifts_off_but_does_not_sink)
{
    arena pool = {0};
    mesh box = shapes_box(v3(4, 4, 2), &pool);
    mesh_hit hit;
    dvec3 rest = v3(-1, 0.5, 1.25);
    assert_false(mesh_sweep_sphere(&box, rest, v3(1, -0.5, 1.25), 0.25, &hit));
    assert_false(mesh_sweep_sphere(&box, rest, v3(-1, 0.5, 2), 0.3, &hit));
    require(mesh_sweep_sphere(&box, rest, v3(-1, 0.5, 1.2), 0.3, &hit));
    assert_near(hit.fraction, 0, 0);
    assert_near(hit.normal.z, 1, 1e-12);
    arena_free(&pool);
}

TEST(a_point_is_inside_where_the_center_can_see_it)
{
    arena pool = {0};
    random_stream stream = seeded(4);
    mesh lump = shapes_lump(&stream, 6, &pool);
    for (int i = 0; i < 3000; i++) {
        dvec3 point = shapes_point(&stream, v3(3, 3, 3));
        assert_int_equal(mesh_contains(&lump, point),
                         brute_force(&lump, V3_ZERO, point, MESH_BOTH).fraction > 1);
    }
    arena_free(&pool);
}

TEST(a_box_has_six_faces_whether_or_not_it_shares_vertices)
{
    arena pool = {0};
    mesh box = shapes_box(v3(1, 2, 3), &pool), loose = {.vertex_count = 36, .triangle_count = 12};
    loose.vertices = arena_new(&pool, 36, sizeof *loose.vertices);
    loose.triangles = arena_new(&pool, 12, sizeof *loose.triangles);
    for (int32_t i = 0; i < 36; i++) {
        loose.triangles[i / 3][i % 3] = i;
        for (int axis = 0; axis < 3; axis++)
            loose.vertices[i][axis] = box.vertices[box.triangles[i / 3][i % 3]][axis];
    }
    mesh_finish(&loose, &pool);
    for (int32_t i = 0; i < 12; i++) {
        assert_int_equal(box.faces[i], i / 2);
        assert_int_equal(loose.faces[i], i / 2);
    }
    assert_near(box.radius_m, sqrt(14) / 2, 1e-12);
    assert_near(box.high.y, 1, 0);
    arena_free(&pool);
}

static mesh lump_with_simd(const char *setting, arena *pool)
{
    random_stream stream = seeded(5);
    setenv("GLACIS_SIMD", setting, 1);
    mesh lump = shapes_lump(&stream, 12, pool);
    unsetenv("GLACIS_SIMD");
    return lump;
}

TEST(the_vector_kernel_and_its_twin_give_the_same_bits)
{
    arena pool = {0};
    random_stream stream = seeded(6);
    mesh wide = lump_with_simd("on", &pool), plain = lump_with_simd("off", &pool);
    for (int i = 0; i < 30000; i++) {
        dvec3 from = shapes_point(&stream, v3(5, 5, 5));
        dvec3 to = i % 2 ? shapes_point(&stream, v3(3, 3, 3))
                         : mesh_corner(&wide, random_below(&stream, wide.triangle_count), 0);
        mesh_hit a = {0}, b = {0};
        assert_int_equal(mesh_raycast(&wide, from, to, MESH_BOTH, &a),
                         mesh_raycast(&plain, from, to, MESH_BOTH, &b));
        assert_int_equal(a.triangle, b.triangle);
        assert_memory_equal(&a.fraction, &b.fraction, sizeof a.fraction);
    }
    arena_free(&pool);
}
