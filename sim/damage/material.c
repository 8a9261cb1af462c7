#include "sim/damage/material.h"

/* What a chord asks of a round, whatever its speed. */
typedef struct obstacle {
    double crush_n, crush_m;
    double plug_m, plug_kg, plug_j;
} obstacle;

static obstacle obstacle_of(const material_def *material, const penetrator *round, double chord_m)
{
    double area_m2 = penetrator_area_m2(round);
    double crush_pa = material->compressive_pa * material->confinement;
    double fail_pa = lesser(material->shear_pa, material->tensile_pa);
    double plug_m = chord_m;
    if (crush_pa > 0 && fail_pa > 0)
        plug_m = lesser(chord_m, crush_pa * round->diameter_m / (4 * fail_pa));
    return (obstacle){
        .crush_n = crush_pa * area_m2,
        .crush_m = chord_m - plug_m,
        .plug_m = plug_m,
        .plug_kg = material->density_kg_m3 * area_m2 * plug_m,
        .plug_j = fail_pa * PI * round->diameter_m * square(plug_m) / 2,
    };
}

material_result material_penetrate(const material_def *material, const penetrator *round,
                                   double speed_m_s, double chord_m)
{
    obstacle way = obstacle_of(material, round, chord_m);
    double energy_j = round->mass_kg * square(speed_m_s) / 2;
    if (energy_j < way.crush_n * way.crush_m)
        return (material_result){.depth_m = energy_j / way.crush_n};
    energy_j -= way.crush_n * way.crush_m;

    double joined_kg = round->mass_kg + way.plug_kg;
    energy_j *= round->mass_kg / joined_kg;
    if (energy_j >= way.plug_j)
        return (material_result){sqrt(2 * (energy_j - way.plug_j) / joined_kg), chord_m};

    /* The force that holds the plug falls in step with the length that is still attached. */
    double moved_m = way.plug_m * (1 - sqrt(1 - energy_j / way.plug_j));
    return (material_result){.depth_m = way.crush_m + moved_m};
}

double material_limit_speed(const material_def *material, const penetrator *round, double chord_m)
{
    obstacle way = obstacle_of(material, round, chord_m);
    double energy_j =
        way.crush_n * way.crush_m + way.plug_j * (round->mass_kg + way.plug_kg) / round->mass_kg;
    return sqrt(2 * energy_j / round->mass_kg);
}

/* The density law of Birkhoff, MacDougall, Pugh and Taylor (1948). */
double material_jet_mm(const material_def *material, double chord_m)
{
    return 1000 * chord_m * sqrt(material->density_kg_m3 / STEEL_DENSITY_KG_M3);
}
