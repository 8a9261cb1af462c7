/* Groups a mesh's triangles into flat faces. */
#pragma once

#include "sim/geometry/mesh.h"

/* Gives each triangle the number of its face, counting from 0 in the order of first triangles.
 * Edges are matched by where they lie, so vertices need not be shared. */
void faces_number(const mesh *surface, int32_t *faces);
