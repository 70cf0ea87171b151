// Places a vertex, and passes on its distances for the fog unless NO_FOG_DISTANCES is defined.

#include <minecraft:dynamictransforms.glsl>
#include <minecraft:projection.glsl>
#ifdef PEARL_SUN_SHADOWS
#include <pearl/sun_vertex.glsl>
#endif

#ifndef NO_FOG_DISTANCES
#include <minecraft:fog.glsl>

layout(location = 0) out float sphericalVertexDistance;
layout(location = 1) out float cylindricalVertexDistance;
#endif

void place_vertex(vec3 position) {
    // Glints are drawn where the depth is equal, so this must round as packs' shaders do: matrices first.
    gl_Position = ProjMat * ModelViewMat * vec4(position, 1.0);
#ifndef NO_FOG_DISTANCES
    sphericalVertexDistance = fog_spherical_distance(position);
    cylindricalVertexDistance = fog_cylindrical_distance(position);
#endif
}
